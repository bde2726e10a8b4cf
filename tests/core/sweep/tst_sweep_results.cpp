#include "core/sweep/sweep_results.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

class TestSweepView : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void aTableSavedAgainGivesTheSameMap_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto add = [](const char *name, const char *text) { QTest::newRow(name) << QByteArray(text); };
        add("clean", "rank,run,rate,agreement,error\n1,1,2,0.75,\n2,2,2,0.25,\n3,3,10,0.125,\n");
        add("nameless column", "rank,run,,rate,agreement\n1,1,a,2,0.75\n2,2,b,2,0.25\n3,3,c,10,0.125\n");
        add("index", ",rank,run,rate,agreement\n0,1,1,2,0.75\n1,2,2,2,0.25\n2,3,3,10,0.125\n");
        add("notes", "rank,run,rate,agreement,note\n1,1,2,0.75,7\n2,2,2,0.25\n3,3,10,0.125,low\n");
        add("semicolons", "rank;run;rate;agreement;;\r\n1;1;2;0,75;;\r\n2;2;2;0,25;;\r\n3;3;10;0,125;;\r\n;;;;;\r\n");
        add("title and total", "Rates\nrank,run,rate,agreement\n1,1,2,0.75\n2,2,2,0.25\n3,3,10,0.125\nTotal,,,1.125\n");
        add("not finite", "rank,run,rate,agreement\n1,1,2,0.5\n2,2,10,0.125\n,3,2,nan\n,4,10,inf\n");
    }

    void aTableSavedAgainGivesTheSameMap()
    {
        QFETCH(const QByteArray, text);
        const SweepResults results = resultsIn(text.toStdString());
        QCOMPARE(join(results.options, " "), "rate");
        QCOMPARE(join(results.scores, " "), "agreement");
        const Chart chart = heatMap(results, "rate", "", "agreement");
        QCOMPARE(join(chart.categories, " "), "2 10");
        QCOMPARE(chart.series.at(0).points.at(0).y, 0.5);
        QCOMPARE(chart.series.at(0).points.at(1).y, 0.125);
    }

    void manyNumbersFormRangesBesideRunsThatLackTheOption()
    {
        std::string text = "rank,run,rate,agreement\n1,1,,0.5\n";
        for (int rate = 1; rate <= 12; ++rate)
            text += concat("1,2,", rate, ",0.25\n");
        QCOMPARE(join(heatMap(resultsIn(text), "rate", "", "agreement").categories, ", "),
                 "1 to 2, 3 to 4, 5 to 6, 7 to 8, 9 to 10, 11 to 12, any");
    }

    void whatCannotBeDrawnIsRefused()
    {
        VERIFY_REFUSED(
            resultsIn("rank,r9,,r9,0.2,,,1,p_01,tra,valiror\n5ed,\n,1,0.2,r,ate,srunr,aterroe,seed,va,0.2,o"),
            "no results of a sweep");
        VERIFY_REFUSED(resultsIn("rank,run,rate,rate,agreement\n1,1,2,3,0.5\n"), "two columns are named");
        VERIFY_REFUSED(resultsIn("rank,run,rate,agreement,error\n,1,2,,diverged\n"), "no run with a score");
        std::string text = "rank,run,method,agreement\n";
        for (int run = 1; run <= 1001; ++run)
            text += concat("1,", run, ",m", run, ",0.5\n");
        VERIFY_REFUSED(resultsIn(text), "more than 1,000 different texts");
    }

private:
    static SweepResults resultsIn(const std::string &text)
    {
        return readSweepResults(scratchFile("results.csv", text));
    }
};

QTEST_APPLESS_MAIN(TestSweepView)
#include "tst_sweep_results.moc"

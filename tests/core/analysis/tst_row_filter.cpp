#include "core/analysis/row_filter.h"
#include "core/analysis/transfer_chart.h"
#include "tests/support/support.h"

using namespace alignscope;

namespace {

Column columnOf(const std::vector<std::string> &texts)
{
    RawColumn raw{"kind"};
    for (const std::string &text : texts)
        raw.cells.push_back({text, Cell::Type::Text});
    return Column(std::move(raw));
}

Indices rowsMeeting(const Column &column, std::string_view text)
{
    Indices rows;
    for (Index row = 0; row < column.rows(); ++row) {
        if (ColumnCondition::parse(text).value().holds(column, row))
            rows.push_back(row);
    }
    return rows;
}

} // namespace

class TestRowFilter : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void textIsComparedWholeAndWithoutCase()
    {
        const Column column = columnOf({"H1", "H10", "", "a=b", "h1"});
        QCOMPARE(rowsMeeting(column, " kind = h1 "), (Indices{0, 4}));
        QCOMPARE(rowsMeeting(column, "kind!=H1"), (Indices{1, 2, 3}));
        QCOMPARE(rowsMeeting(column, "kind="), Indices{2});
        QCOMPARE(rowsMeeting(column, "kind=a=b"), Indices{3});
        QCOMPARE(rowsMeeting(column, "kind>0"), Indices());
    }

    void numbersAreComparedByValue()
    {
        const Column column = columnOf({"9", "10.0", "NA", "-2", "9007199254740993"});
        QCOMPARE(rowsMeeting(column, "kind==10"), Indices{1});
        QCOMPARE(rowsMeeting(column, "kind<10"), (Indices{0, 3}));
        QCOMPARE(rowsMeeting(column, "kind<=10"), (Indices{0, 1, 3}));
        QCOMPARE(rowsMeeting(column, "kind>=1e1"), (Indices{1, 4}));
        QCOMPARE(rowsMeeting(column, "kind=9007199254740992"), Indices());
    }

    void aTextIsConditionsOnlyIfEveryPartIsOne()
    {
        QCOMPARE(parseConditions("cell type=H1; depth>3;").size(), 2U);
        QCOMPARE(parseConditions("cell type=H1; depth>3").front().columnName(), "cell type");
        for (const char *text : {"", "house", "=", "a=1; house"})
            QVERIFY(parseConditions(text).empty());
    }

    void withoutOwnValuesATransferIsChartedByConfidence()
    {
        const Transfer transfer{columnOf({"a", "b", "a", "a"}), {0.4, 0.5, 0.8, 1}};
        const Chart chart = transferChart(transfer, *test::plantedProblem({.rows = 4}).source);
        QCOMPARE(chart.series.at(0).name, "a");
        std::vector<double> counts;
        for (const Chart::Series &series : chart.series) {
            for (const Chart::Point &point : series.points)
                counts.push_back(point.y);
        }
        QCOMPARE(counts, (std::vector<double>{1, 0, 2, 0, 1, 0}));
    }
};

QTEST_APPLESS_MAIN(TestRowFilter)
#include "tst_row_filter.moc"

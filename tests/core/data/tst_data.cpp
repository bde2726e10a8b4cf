#include "core/data/random.h"
#include "core/data/synthetic.h"
#include "tests/support/support.h"

#include <set>

using namespace alignscope;
using namespace alignscope::test;

namespace {

EmbeddingSet labelled(const std::vector<std::string> &labels)
{
    return EmbeddingSet({labels, Matrix::Ones(std::ssize(labels), 2), "set", "", {}});
}

} // namespace

class TestData : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void unusableAndRepeatedRowsAreLeftOutWithWarnings()
    {
        Matrix rows(5, 2);
        rows << 1, 2, 0, 0, 3, 4, NAN, 1, 5, 6;
        const EmbeddingSet set({{"a", "zero", "a", "nan", "b"}, rows, "x", "", {}});
        QCOMPARE(set.labels(), (std::vector<std::string>{"a", "b"}));
        QCOMPARE(set.vectors()(0, 0), 1.0F);
        QCOMPARE(set.vectors()(1, 0), 5.0F);
        QCOMPARE(set.warnings().size(), 2U);
        VERIFY_MENTIONS(set.warnings()[0], "\"zero\" (row 2), \"nan\" (row 4)");
        VERIFY_REFUSED(EmbeddingSet({{"a"}, Matrix::Zero(1, 2), "x", "", {}}), "no usable vectors");
    }

    void anExactLabelWinsOverAFoldedOne()
    {
        const EmbeddingSet set = labelled({"Polish", "polish", "café"});
        QCOMPARE(set.find("polish"), 1);
        QCOMPARE(set.find("POLISH"), 0);
        QCOMPARE(set.find("CAFE\u0301"), 2);
        QVERIFY(!set.find("tea"));
    }

    void lookingPairsUpCountsWhatIsMissing()
    {
        const EmbeddingSet source = labelled({"dog", "cat"});
        const EmbeddingSet target = labelled({"chat", "chien"});
        const Lexicon found = lookUp({{{"dog", "chien"}, {"Dog", "chien"}, {"cow", "vache"}}, "p", {}}, source, target);
        QCOMPARE(found.pairs, (RowPairs{{0, 1}}));
        QCOMPARE(found.unmatchedSources, 1);
        VERIFY_REFUSED(lookUp({{{"chien", "dog"}}, "p", {}}, source, target), "columns swapped");
    }

    void textIsSafeToPrint()
    {
        QCOMPARE(displayText("a\x1b[2J\xff"), "a\uFFFD[2J\uFFFD");
        QCOMPARE(counted(1234567, "row"), "1,234,567 rows");
        QCOMPARE(progressText(0.25, 30), "25%, about 1 min 30 s left");
    }

    void samplesAreDistinctAndSeeded()
    {
        const Indices drawn = Random(3).sample(50, 20);
        QCOMPARE(std::set(drawn.begin(), drawn.end()).size(), 20U);
        QCOMPARE(drawn, Random(3).sample(50, 20));
        QVERIFY(drawn != Random(4).sample(50, 20));
        QCOMPARE(Random(3).sample(5, 20).size(), 5U);
    }

    void turnsRunClockwise()
    {
        const Matrix up = Eigen::RowVector2f(0, 1);
        VERIFY_BELOW((up * planeTurn(90) - Eigen::RowVector2f(1, 0)).norm(), 1e-6);
        VERIFY_NEAR(turnAngle(planeTurn(-105)), 255, 1e-4);
        VERIFY_NEAR(turnAngle(planeTurn(40, true)), 40, 1e-4);
    }
};

QTEST_APPLESS_MAIN(TestData)
#include "tst_data.moc"

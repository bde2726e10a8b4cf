#include "core/data/random.h"
#include "core/data/synthetic.h"
#include "tests/support/support.h"

#include <set>

using namespace alignscope;
using namespace alignscope::test;

namespace {

EmbeddingSet labelled(const std::vector<std::string> &labels, LabelRules rules = {})
{
    VectorTable table{labels, Matrix::Ones(std::ssize(labels), 2), "set", "", {}};
    table.labelRules = rules;
    return EmbeddingSet(table);
}

RawColumn textColumn(const std::vector<std::string> &texts)
{
    RawColumn column{"name"};
    for (const std::string &text : texts)
        column.cells.push_back({text, Cell::Type::Text});
    return column;
}

} // namespace

class TestData : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void aCellListGivesBackWhatItWasGiven()
    {
        Random random(1);
        CellList cells;
        std::vector<Cell> plain;
        for (Index step = 0; step < 200'000; ++step) {
            // Gaps and cuts, among values that repeat and values that need codes of three bytes.
            if (random.below(50) == 0) {
                plain.resize(std::max<Index>(0, std::ssize(plain) + random.below(60) - 20));
                cells.resize(plain.size());
            }
            plain.push_back({std::to_string(step % 2 == 0 ? step : random.below(5)), Cell::Type::Text});
            cells.push_back(plain.back());
        }
        QCOMPARE(cells.size(), plain.size());
        for (size_t row = 0; row < plain.size(); ++row)
            QVERIFY(cells[row] == plain[row]);
        QCOMPARE_LT(cells.values().size(), 100'010U);
        const CellList some = cells.gathered({7, -1, 0});
        QVERIFY(some[0] == plain[7] && some[1] == Cell() && some[2] == plain[0]);
    }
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

    void borrowedVectorsAreCopiedOnlyToLeaveRowsOut()
    {
        const auto rows = std::make_shared<Matrix>(3, 2);
        *rows << 1, 2, 3, 4, 5, 6;
        const BorrowedVectors borrowed{{rows, rows->data()}, 3, 2};
        const VectorTable table{{"a", "b", "c"}, {}, "x", "", {}};
        QVERIFY(EmbeddingSet(table, borrowed).vectors().data() == rows->data());

        rows->row(1).setZero();
        const EmbeddingSet set(table, borrowed);
        QCOMPARE(set.labels(), (std::vector<std::string>{"a", "c"}));
        QCOMPARE(set.rows(), 2);
        QCOMPARE(set.vectors()(1, 1), 6.0F);
        QVERIFY(*rows == (Matrix(3, 2) << 1, 2, 0, 0, 5, 6).finished());
    }

    void inATableRowsKeepTheirColumnsAndTheirNumbers()
    {
        VectorTable table{{"a", "nan", "a", "b"}, Matrix::Ones(4, 2), "x", "", {}};
        table.vectors(1, 0) = NAN;
        table.columns = {textColumn({"w", "x", "y", "z"})};
        table.labelRules.keepsRepeats = true;
        const EmbeddingSet set(table);
        QCOMPARE(set.labels(), (std::vector<std::string>{"a", "a", "b"}));
        QCOMPARE(set.find("a"), 0);
        QCOMPARE(set.column("name")->text(1), "y");
        QCOMPARE(set.column("label")->text(2), "b");
        QCOMPARE(set.rowInFile(2), 3);
        QCOMPARE(identicalLabels(set, set), (RowPairs{{0, 0}, {2, 2}}));
    }

    void aColumnsValuesDecideItsKindAndItsGroups()
    {
        const Column classes(textColumn({"cat", "dog", "dog", "", " cat", "dog", "eel"}));
        QCOMPARE(classes.kind(), Column::Kind::Category);
        QCOMPARE(classes.grouped(2).names, (std::vector<std::string>{"dog", "(other)", "(missing)"}));
        QCOMPARE(classes.grouped(9).groupOfRow, (std::vector<std::int32_t>{1, 0, 0, 3, 1, 0, 2}));
        QCOMPARE(Column(textColumn({"10", "9", "10", "9", "10"})).grouped(9).names,
                 (std::vector<std::string>{"9", "10"}));
        QCOMPARE(Column(textColumn({"a", "b", "1"})).kind(), Column::Kind::Text);

        const Column depths(textColumn({"4", "0.5", "NA", "2", "3"}));
        QCOMPARE(depths.kind(), Column::Kind::Number);
        QCOMPARE(depths.grouped(2).names, (std::vector<std::string>{"0.5 to 2", "3 to 4", "(missing)"}));
        QCOMPARE(depths.grouped(2).groupOfRow, (std::vector<std::int32_t>{1, 0, 2, 0, 1}));
    }

    void wordsAreToldFromKeys()
    {
        QVERIFY(labelled({"the", ",", "río", "北京"}).holdsWords());
        QVERIFY(!labelled({"0", "1", "2"}).holdsWords());
        QVERIFY(!labelled({"AAACATACAACC", "AAACATTGAGCT"}).holdsWords());
        QVERIFY(!labelled({"a cat sat", "it rains"}).holdsWords());
    }

    void aPlainWordNamesTheTokenThatStartsAWord()
    {
        const EmbeddingSet bert = labelled({"ate", "##ate", "house", "río"});
        const EmbeddingSet gpt = labelled({"house", "ate", "Ġate", "Ġhouse", "ĠrÃŃo", "ing"});
        QCOMPARE(gpt.find("house"), 3);
        QCOMPARE(gpt.find("RÍO"), 4);
        QCOMPARE(gpt.find("ing"), 5);
        QCOMPARE(labelled({"house", "▁house"}).find("house"), 1);
        QCOMPARE(identicalLabels(bert, gpt), (RowPairs{{0, 2}, {1, 1}, {2, 3}, {3, 4}}));
        const std::vector<LabelPair> pairs{{"house", "house"}, {"##ate", "ate"}, {"ate", "Ġate"}};
        QCOMPARE(lookUp({pairs, "p", {}}, bert, gpt).pairs, (RowPairs{{2, 3}, {1, 1}, {0, 2}}));
        QVERIFY(lookUp({pairs, "p", {}}, bert, gpt).warnings.empty());
        QCOMPARE(lookUp({pairs, "p", {}, true}, bert, gpt).pairs[0], (RowPair{2, 0}));
        QCOMPARE(labelled(gpt.labels(), {.rawTokens = true}).find("house"), 0);
    }

    void lowerCaseKeepsTheFirstSpelling()
    {
        const EmbeddingSet cased = labelled({"Paris", "the", "paris", "ÉTÉ"});
        VERIFY_MENTIONS(lookUp({{{"paris", "the"}}, "p", {}}, cased, cased).warnings.at(0), "--lower-case");
        const EmbeddingSet lower = labelled(cased.labels(), {.lowerCase = true});
        QCOMPARE(lower.labels(), (std::vector<std::string>{"paris", "the", "été"}));
        QVERIFY(lookUp({{{"paris", "the"}}, "p", {}}, lower, lower).warnings.empty());
        QCOMPARE(labelled({"ĠThe", "Ġthe", "ĠÃī"}, {.lowerCase = true}).labels(),
                 (std::vector<std::string>{"Ġthe", "ĠÃ©"}));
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
        VERIFY_REFUSED(lookUp({{{"a", "b"}}, "p", {}}, source, target),
                       "\"a\" → \"b\", and the first labels are \"dog\" and \"chat\"");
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

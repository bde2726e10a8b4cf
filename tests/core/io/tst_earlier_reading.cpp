#include "core/io/stored/earlier_reading.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

/// For a workspace on that table, with a map of that width, or none for 0, and with pairs that name these labels.
FileChoices choicesFor(const Path &table, Index width, const std::vector<std::string> &labels = {})
{
    Workspace workspace;
    workspace.inputs.files = {table, table};
    for (const std::string &label : labels)
        workspace.givenPairs.push_back({label, label});
    if (width > 0) {
        const auto run = std::make_shared<RunRecord>();
        run->result.mapping.sourceWidth = width;
        workspace.runs = {run};
    }
    return choicesAsEarlierRead(workspace, Side::Source);
}

} // namespace

class TestEarlierReading : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void theColumnsAreThoseThatTheMapsWereFittedOn()
    {
        const Path table =
            scratchFile("cells.csv", ",PC_1,PC_2,PC_3,PC_4,PC_5,UMAP_1,UMAP_2\n0,.1,.2,.3,.4,.5,.6,.7\n");
        for (const auto &[width, columns] : std::map<Index, std::string>{{0, ""}, {5, ""}, {7, "PC_1:UMAP_2"}, {6, ""}})
            QCOMPARE(choicesFor(table, width).vectorColumn, columns);
    }

    void ofTwoReadingsTheLastIsTakenAlsoWithoutAMap()
    {
        const Path table = scratchFile("two.csv", "id,a1,a2,a3,a4,kind,b1,b2,b3,b4\nr,.1,.2,.3,.4,x,.5,.6,.7,.8\n");
        VERIFY_REFUSED(readVectors(table), "could be");
        QCOMPARE(choicesFor(table, 4).vectorColumn, "b1:b4");
        QCOMPARE(choicesFor(table, 0).vectorColumn, "b1:b4");
    }

    void theLabelsAreThoseThatThePairsName()
    {
        const Path batch = scratchFile("batch.jsonl",
                                       R"({"id":"req_a","custom_id":"cat","v":[0.5,1,2,3,4]})"
                                       "\n"
                                       R"({"id":"req_b","custom_id":"dog","v":[1.5,1,2,3,4]})"
                                       "\n");
        QCOMPARE(choicesFor(batch, 5, {"req_a", "req_b"}).labelColumn, "id");
        QCOMPARE(choicesFor(batch, 5, {"cat", "req_b"}).labelColumn, "");
        QCOMPARE(choicesFor(batch, 5).labelColumn, "");
    }

    void idsAfterTheValuesGaveNoLabels()
    {
        const Path after = scratchFile("after.csv", "x1,x2,id\n.1,.2,1\n.3,.4,2\n.5,.6,3\n");
        QCOMPARE(choicesFor(after, 2, {"1", "2"}).labelColumn, "none");
        QCOMPARE(readVectors(after, {.labelColumn = "none"}).labels, (std::vector<std::string>{"0", "1", "2"}));
        const Path before = scratchFile("before.csv", "id,x1,x2\n1,.1,.2\n2,.3,.4\n3,.5,.6\n");
        QCOMPARE(choicesFor(before, 2, {"1", "2"}).labelColumn, "");
    }

    /// It is square, so that the map's width cannot tell.
    void aMatrixOfMatlabLiesAsItIsStored()
    {
        const Workspace saved = readWorkspace(fixtures() / "workspace-v2-matlab.alignscope");
        QVERIFY(saved.hasEarlierReading);
        const FileChoices choices = choicesAsEarlierRead(saved, Side::Source);
        QCOMPARE(choices.tensor, "X.T");
        const Path &path = saved.inputs.files.source;
        QVERIFY(readVectors(path, {.tensor = choices.tensor}).vectors == readVectors(path).vectors.transpose());
    }

    void metadataWithOtherLabelsGoByOrder()
    {
        DatasetFiles files = readWorkspace(fixtures() / "workspace-v2.alignscope").inputs.files;
        files.target = scratchFile("words.vec", "cat 0.5 1\ndog 1.5 2\n");
        FileChoices &choices = files.choices.target;
        choices = {.metadata = scratchFile("other.csv", "name,kind\nchat,a\nchien,b\n"),
                   .metadataByOrder = choices.metadataByOrder};
        QCOMPARE(readVectors(files.target, files.readingOf(Side::Target)).columns.back().cells[1].text, "b");
        choices.metadataByOrder = false;
        VERIFY_REFUSED(readVectors(files.target, files.readingOf(Side::Target)), "has none of the rows' labels");
    }

private:
    static Path fixtures() { return repository() / "tests/fixtures"; }
};

QTEST_APPLESS_MAIN(TestEarlierReading)
#include "tst_earlier_reading.moc"

#include "core/align/fit.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/analysis/plane_landscape.h"
#include "core/analysis/shared_axes.h"
#include "core/compute/decompose.h"
#include "core/data/random.h"
#include "core/io/lists/pair_file.h"
#include "core/workflow/corrected_dictionary.h"
#include "core/workflow/repeat_command.h"
#include "core/workflow/scoring.h"
#include "tests/support/support.h"

#include <span>

using namespace alignscope;
using namespace alignscope::test;

class TestDataset : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void anExportedDictionaryVouchesForAcceptedPairs()
    {
        using Standing = DictionaryEntry::Standing;
        const EmbeddingSetPtr set = loadEmbeddings(scratchFile("x.vec", "a 1 0\nb 0 1\n"));
        writeCorrectedDictionary(scratch("words.csv"),
                                 {{{0, 1, 0.5, 0.25, 0.125}, Standing::Accepted},
                                  {{1, 1, 0.5, 0.25, 0.75}, Standing::Rejected},
                                  {{1, 0, 0.5, 0.25, 0.125}, Standing::Induced}},
                                 {set, set, {}});
        QCOMPARE(bytesOf(scratch("words.csv")),
                 "source,target,score,cosine,confidence,status\na,b,0.5,0.25,1,accepted\nb,a,0.5,0.25,0.125,induced\n");
        QCOMPARE(readPairs(scratch("words.csv")).pairs, (std::vector<LabelPair>{{"a", "b"}, {"b", "a"}}));
    }

    void twoFilesOfOneNameAreToldApart()
    {
        using Names = BySide<std::string>;
        QVERIFY((DatasetFiles{"/a/en.vec", "/a/fr.vec"}.shortNames() == Names{"en.vec", "fr.vec"}));
        QVERIFY((DatasetFiles{"/1990/x/w.npy", "/2020/x/w.npy"}.shortNames() == Names{"1990/x/w.npy", "2020/x/w.npy"}));
        const DatasetFiles oneFile{
            .source = "t.csv", .target = "./t.csv", .choices = {{.vectorColumn = "old"}, {.vectorColumn = "new"}}};
        QVERIFY((oneFile.shortNames() == Names{"t.csv (old)", "t.csv (new)"}));
    }

    void theCommandOfARunKeepsTheChoicesOfReading()
    {
        DatasetFiles files{"/a.csv", "/b.npy"};
        files.setReading(Side::Source, {.labelColumn = "doc id", .vectorColumn = "-1:9"});
        files.setReading(Side::Target, {.labels = "/b.txt", .metadata = "/b.csv", .lowerCase = true});
        const auto tokens =
            std::make_shared<const EmbeddingSet>(VectorTable{{"ate", "Ġate"}, Matrix::Ones(2, 2), "", "", {}});
        RunRecord run;
        run.lineage = {{"auto", {}, {{{"ate", "ate"}, {"Ġate", "ate"}}, {}}}};
        const std::string command = repeatCommand(files, {tokens, tokens, {}}, run);
        VERIFY_MENTIONS(command,
                        "--lower-case --source-label-column 'doc id' --source-vector-column=-1:9 --target-labels "
                        "/b.txt --target-metadata /b.csv");
        VERIFY_MENTIONS(command, "--accept='\"ate\",\"ate\"' --accept='Ġate,ate'");
        QCOMPARE(lookUp(parsePair("\"ate\",\"ate\""), *tokens, *tokens).pairs, (RowPairs{{0, 0}}));
    }

    void generatedDataHaveTheirNoiseFloor()
    {
        const auto dataset = std::make_shared<const Dataset>(
            generateDataset({syntheticOptions(), {{"points", 3000}, {"known-pairs", 3000}}, "test"}));
        VERIFY_NEAR(baselineScores(dataset).error.value_or(0), 0.1, 0.005);
    }

    void generatedDataKeepOneLinearMapUnderTheMainMethods()
    {
        const Dataset dataset = generateDataset({syntheticOptions(), {{"points", 200}, {"dimensions", 5}}, "test"});
        for (const Method &method : std::span(methods()).first(7)) {
            const Recipe recipe = withTargetUntouched(planRecipe(method.name, dataset.problem.size()));
            const Mapping mapping = fit(dataset.problem, recipe).mapping;
            QVERIFY2(mapping.source.size() == 1 && mapping.target.empty(), method.name.c_str());
        }
    }

    void theSharedAxesHoldStillWhenTheSharedSpaceTurns()
    {
        const Problem problem = plantedProblem({.pairs = 30});
        Mapping mapping = fit(problem, planRecipe("procrustes", problem.size())).mapping;
        SharedAxes axes(problem, mapping);
        const CloudFrame before = axes.project(mapping);
        const Transform turn = Transform::linear(nearestOrthogonal(Random(1).normalMatrix(12, 12)));
        mapping.source.push_back(turn);
        mapping.target.push_back(turn);
        const CloudFrame after = axes.project(mapping);
        VERIFY_BELOW(relativeError(after.sides.source, before.sides.source), 0.02);
        VERIFY_BELOW(relativeError(after.sides.target, before.sides.target), 0.02);
    }

    void aRightMapSitsAtTheBottomOfItsLandscape()
    {
        const Problem problem = plantedProblem({.pairs = 30});
        const Mapping mapping = fit(problem, planRecipe("procrustes", problem.size())).mapping;
        const Branch branch = planeLandscape(problem, mapping, 0, 2).turned;
        QCOMPARE(branch.mmd.minCoeff(), branch.mmd[0]);
        QCOMPARE(branch.paired.minCoeff(), branch.paired[0]);
        VERIFY_REFUSED(planeLandscape(problem, mapping, 0, 12), "from 1 to 12");
    }
};

QTEST_APPLESS_MAIN(TestDataset)
#include "tst_dataset.moc"

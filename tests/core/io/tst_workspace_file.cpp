#include "core/io/stored/workspace_file.h"
#include "core/io/streams/json.h"
#include "core/io/vectors/safetensors.h"
#include "core/sweep/sweep_file.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

class TestWorkspaceFile : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void versionOneStillOpens()
    {
        const Workspace saved = readWorkspace(fixtures() / "workspace-v1.alignscope");
        QVERIFY(std::filesystem::equivalent(saved.inputs.files.source, fixtures() / "source.vec"));
        QCOMPARE(saved.corrections.rejected, (std::vector<LabelPair>{{"caf\xe9", "b"}}));
        QCOMPARE(saved.runs.size(), 2U);
        QVERIFY(saved.inputs.files.reading.rawTokens);
        QCOMPARE(saved.runs.back()->lineage.size(), 2U);
        QCOMPARE(saved.runs.back()->log.training.front().samples.size(), 3U);
        QCOMPARE(saved.view.at("picture"), "diagnostics");

        writeWorkspace(scratch("copy"), saved);
        const Workspace copy = readWorkspace(scratch("copy"));
        QVERIFY(copy.runs.back()->result.mapping == saved.runs.back()->result.mapping);
        QVERIFY(copy.runs.back()->lineage == saved.runs.back()->lineage);
        QCOMPARE(readSweepSpec(fixtures() / "sweep-v1.json").runs.size(), 12U);
    }

    void theCaptionsOfVersionOneBecomeKeys()
    {
        TensorFile file = readSafetensors(fixtures() / "workspace-v1.alignscope", "a workspace");
        Json description = parseJson(file.metadata["workspace"]);
        description["view"] = {{"picture", "Landscape"},
                               {"clouds.arrangement", "Side by side"},
                               {"clouds.colours", "Right or wrong"},
                               {"search.side", "1"},
                               {"search", "Side"}};
        description["inputs"]["tensors"] = {"first", "second"};
        file.metadata["workspace"] = jsonText(description);
        writeSafetensors(scratch("captions"), file);
        const ViewState keys{{"picture", "landscape"},
                             {"clouds.arrangement", "side-by-side"},
                             {"clouds.colours", "correctness"},
                             {"search.side", "target"},
                             {"search", "Side"}};
        const Workspace migrated = readWorkspace(scratch("captions"));
        QVERIFY(migrated.view == keys);
        QVERIFY(migrated.inputs.files.choices == (BySide<FileChoices>{{"first"}, {"second"}}));
    }

    void versionTwoStillOpens()
    {
        const Workspace saved = readWorkspace(fixtures() / "workspace-v2.alignscope");
        const DatasetFiles &files = saved.inputs.files;
        QCOMPARE(files.choices.source.labelColumn, "id");
        QCOMPARE(files.choices.source.vectorColumn, "x:z");
        QVERIFY(std::filesystem::equivalent(files.choices.target.metadata, fixtures() / "records.csv"));
        QVERIFY(files.reading.lowerCase && !files.reading.rawTokens);
        QCOMPARE(saved.inputs.hashes.at(InputRole::TargetMetadata), saved.inputs.hashes.at(InputRole::Source));
        QCOMPARE(saved.view.at("clouds.colours"), "column:kind");
        QCOMPARE(saved.runs.size(), 1U);

        writeWorkspace(scratch("copy"), saved);
        const Workspace copy = readWorkspace(scratch("copy"));
        QVERIFY(copy.inputs.files == files && copy.inputs.hashes == saved.inputs.hashes && copy.view == saved.view);
    }

    void versionThreeNamesHowItsFilesAreRead()
    {
        Workspace saved = readWorkspace(fixtures() / "workspace-v3.alignscope");
        QVERIFY(!saved.hasEarlierReading);
        QCOMPARE(saved.inputs.files.choices.source.tensor, "X.T");
        QCOMPARE(saved.runs.size(), 1U);

        saved.inputs.files.choices.target.metadata = fixtures() / "records.csv";
        writeWorkspace(scratch("copy"), saved);
        QVERIFY(!readWorkspace(scratch("copy")).inputs.files.choices.target.metadataByOrder);
    }

    void damagedAndLaterOnesAreRefused()
    {
        TensorFile file = readSafetensors(fixtures() / "workspace-v1.alignscope", "a workspace");
        const auto refusal = [&] {
            writeSafetensors(scratch("odd"), file);
            return errorOf([] { readWorkspace(scratch("odd")); });
        };
        file.tensors.erase("run2_training_0");
        VERIFY_MENTIONS(refusal(), "a curve is missing");
        file.metadata["workspace"] = "{\"inputs\": 3}";
        VERIFY_MENTIONS(refusal(), "is a damaged workspace");
        file.metadata["format_version"] = "4";
        VERIFY_MENTIONS(refusal(), "use a newer one");
        VERIFY_REFUSED(readWorkspace(fixtures() / "map-v1.safetensors"), "not an Alignscope workspace");
    }

private:
    static Path fixtures() { return repository() / "tests/fixtures"; }
};

QTEST_APPLESS_MAIN(TestWorkspaceFile)
#include "tst_workspace_file.moc"

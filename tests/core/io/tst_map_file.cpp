#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/io/stored/map_file.h"
#include "core/io/stored/recipe_file.h"
#include "core/io/vectors/safetensors.h"
#include "core/io/vectors/vector_files.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

class TestMapFile : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aMapReadsBackWithItsRecipe()
    {
        const Problem problem = plantedProblem({.rows = 150, .targetWidth = 9, .pairs = 5});
        const FitResult result = fit(problem, planRecipe("auto", problem.size()), 3);
        writeMap(scratch("map"), result);
        const SavedMap saved = readMap(scratch("map"));
        QVERIFY(saved.mapping == result.mapping);
        QVERIFY(fit(problem, saved.recipe, saved.seed).mapping == result.mapping);
    }

    void versionOneStillOpens()
    {
        const Path fixtures = repository() / "tests/fixtures";
        const SavedMap saved = readMap(fixtures / "map-v1.safetensors");
        VERIFY_BELOW(relativeError(transformed(readVectors(fixtures / "source.vec").vectors, saved.mapping.forward),
                                   readVectors(fixtures / "mapped-v1.vec").vectors),
                     1e-5);
        QVERIFY(completed(saved.recipe).stages == readRecipe(fixtures / "recipe-v1.json").stages);
    }

    void damagedAndLaterMapsAreRefused()
    {
        const Path fixture = repository() / "tests/fixtures/map-v1.safetensors";
        const std::string whole = bytesOf(fixture);
        for (const size_t length : {size_t{0}, size_t{5}, size_t{200}, whole.size() - 1})
            VERIFY_REFUSED(readMap(scratchFile("cut", std::string_view(whole).substr(0, length))), "cut: ");
        TensorFile file = readSafetensors(fixture, "a map");
        file.tensors["forward_1"] = Matrix::Ones(1, 77);
        writeSafetensors(scratch("odd"), file);
        VERIFY_REFUSED(readMap(scratch("odd")), "do not fit");
        file.metadata["format_version"] = std::to_string(mapFormatVersion + 1);
        writeSafetensors(scratch("odd"), file);
        VERIFY_REFUSED(readMap(scratch("odd")), "use a newer one");
    }

    void faultsInARecipeAreNamed()
    {
        VERIFY_REFUSED(readRecipe(scratchFile("r.json", "{\n\"stages\": [,]}")), "line 2");
        VERIFY_REFUSED(readRecipe(scratchFile("r.json", R"({"stages": [{"stage": "refine", "rounds": -1}]})")),
                       "rounds must be");
        VERIFY_REFUSED(readRecipe(scratchFile("r.json", R"({"format_version": 2, "stages": []})")), "version 2");
    }
};

QTEST_APPLESS_MAIN(TestMapFile)
#include "tst_map_file.moc"

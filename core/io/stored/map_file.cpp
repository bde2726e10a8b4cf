#include "core/io/stored/map_file.h"

#include "core/data/text.h"
#include "core/io/stored/mapping_tensors.h"
#include "core/io/stored/recipe_file.h"
#include "core/io/stored/space_record_file.h"
#include "core/io/stored/verdict_json.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/foreign_files.h"
#include "core/io/vectors/npy.h"
#include "core/io/vectors/safetensors.h"

namespace alignscope {
namespace {

constexpr std::string_view mapFormatName = "alignscope-map";

/// A map of an earlier release has only the outcome.
Verdict verdictIn(const TensorFile &file)
{
    const auto text = [&](const std::string &key, const char *fallback) {
        return file.metadata.contains(key) ? file.field(key) : std::string(fallback);
    };
    Json findings{{"grain", text("grain", "")}, {"features", text("features", "")}};
    for (const char *key : {"modes", "questions", "explained", "candidates"})
        findings[key] = parseJson(text(key, "null"));
    return withFindings({Verdict::outcomeNamed(file.field("verdict")), text("reason", "")}, findings);
}

} // namespace

void writeMap(const Path &path, const FitResult &result)
{
    TensorFile file;
    file.metadata = {
        {"format", std::string(mapFormatName)},
        {"format_version", std::to_string(mapFormatVersion)},
        {"recipe", recipeText(result.recipe)},
        {"seed", std::to_string(result.seed)},
        {"verdict", result.verdict.name()},
        {"orientation",
         "Rows times matrix: x holds one vector a row, and the other names are this file's tensors. unit(x) divides "
         "each row by its length. formula takes source vectors into the target's own space and formula_reverse the "
         "other way; formula_source and formula_target take each side into the shared space."},
    };
    const Json findings = findingsOf(result.verdict);
    for (const auto &[key, value] : findings.items())
        file.metadata[key] = value.is_string() ? value.get<std::string>() : jsonText(value);
    file.metadata["reason"] = result.verdict.reason;
    addMapping(file, "", result.mapping);
    addSpaceRecords(file, "", result.fittedOn);
    writeSafetensors(path, file);
}

SavedMap readMap(const Path &path)
{
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
        const InputFile other(path);
        if (looksLikeNpy(other.head()))
            throw fileError(path,
                            "is not an Alignscope map. If it is a bare matrix, alignscope-cli import makes one of it");
        if (!looksLikeSafetensors(other.head())
            && (other.head().starts_with('\x80') || other.head().find("data.pkl") < 256))
            throw pickleError(path);
    }
    const TensorFile file = readOwnFormat(path, mapFormatName, mapFormatVersion, "an Alignscope map");
    try {
        SavedMap saved{mappingIn(file, ""), parseRecipe(file.field("recipe")),
                       parseCount(file.field("seed")).value_or(0), verdictIn(file), file.field("formula")};
        saved.fittedOn = spaceRecordsIn(file, "", saved.mapping);
        return saved;
    } catch (const Error &error) {
        throw fileError(path, concat("is a damaged map: ", error.what()));
    }
}

bool looksLikeMap(const Path &path)
{
    return isOwnFormat(path, mapFormatName);
}

} // namespace alignscope

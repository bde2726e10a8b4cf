#include "core/io/map_file.h"

#include "core/data/text.h"
#include "core/io/fields.h"
#include "core/io/recipe_file.h"
#include "core/io/safetensors.h"

#include <algorithm>

namespace alignscope {
namespace {

constexpr std::string_view formatName = "alignscope-map";

/// In the order of Transform::Kind.
constexpr std::array<std::string_view, 4> stepNames{"unit", "scale", "shift", "linear"};

constexpr std::array<std::pair<std::string_view, Chain Mapping::*>, 4> chains{{{"source", &Mapping::source},
                                                                               {"target", &Mapping::target},
                                                                               {"forward", &Mapping::forward},
                                                                               {"reverse", &Mapping::reverse}}};

/// The step as a NumPy expression of what came before it.
std::string withStep(const std::string &formula, Transform::Kind kind, const std::string &tensor)
{
    const size_t plus = formula.rfind('+');
    const bool endsInSum = plus != std::string::npos && formula.find(')', plus) == std::string::npos;
    const std::string factor = endsInSum ? concat('(', formula, ')') : formula;
    switch (kind) {
    case Transform::Kind::Scale:
        return concat(factor, " * ", tensor);
    case Transform::Kind::Shift:
        return concat(formula, " + ", tensor);
    case Transform::Kind::Linear:
        return concat(factor, " @ ", tensor);
    case Transform::Kind::Unit:
        break;
    }
    return concat("unit(", formula, ')');
}

void addChain(TensorFile &file, std::string_view name, const Chain &chain)
{
    std::string formula = "x";
    std::vector<std::string> steps;
    for (const Transform &step : chain) {
        const std::string tensor = concat(name, '_', steps.size());
        if (step.kind != Transform::Kind::Unit)
            file.tensors[tensor] = step.values;
        formula = withStep(formula, step.kind, tensor);
        steps.emplace_back(stepNames[static_cast<size_t>(step.kind)]);
    }
    file.metadata[concat("steps_", name)] = join(steps, " ");
    file.metadata[name == "forward" ? "formula" : concat("formula_", name)] = formula;
}

const std::string &field(const TensorFile &file, const std::string &key)
{
    const auto found = file.metadata.find(key);
    if (found == file.metadata.end())
        throw Error("its metadata lack " + key);
    return found->second;
}

Chain chainIn(const TensorFile &file, std::string_view name)
{
    std::vector<std::string_view> steps;
    splitAtBlanks(field(file, concat("steps_", name)), steps);
    Chain chain;
    for (const std::string_view step : steps) {
        const auto *const kind = std::find(stepNames.begin(), stepNames.end(), step);
        if (kind == stepNames.end())
            throw Error(concat("it has a step ", inQuotes(step), " that this Alignscope does not know"));
        Transform transform{static_cast<Transform::Kind>(kind - stepNames.begin()), {}};
        if (transform.kind != Transform::Kind::Unit) {
            const std::string tensor = concat(name, '_', chain.size());
            const auto found = file.tensors.find(tensor);
            if (found == file.tensors.end() || !found->second.allFinite())
                throw Error(concat("the tensor ", tensor, " is missing or not finite"));
            transform.values = found->second;
        }
        chain.push_back(std::move(transform));
    }
    return chain;
}

Mapping mappingIn(const TensorFile &file)
{
    Mapping mapping;
    const Index source = mapping.sourceWidth = parseCount(field(file, "source_dimensions")).value_or(0);
    const Index target = mapping.targetWidth = parseCount(field(file, "target_dimensions")).value_or(0);
    for (const auto &[name, member] : chains)
        mapping.*member = chainIn(file, name);
    const Index shared = outputWidth(mapping.source, source);
    if (source == 0 || target == 0 || shared == 0 || outputWidth(mapping.target, target) != shared
        || outputWidth(mapping.forward, source) != target || outputWidth(mapping.reverse, target) != source)
        throw Error("the shapes of its tensors do not fit each other");
    return mapping;
}

} // namespace

void writeMap(const Path &path, const FitResult &result)
{
    TensorFile file;
    file.metadata = {
        {"format", std::string(formatName)},
        {"format_version", std::to_string(mapFormatVersion)},
        {"recipe", recipeText(result.recipe)},
        {"seed", std::to_string(result.seed)},
        {"verdict", result.verdict.name()},
        {"source_dimensions", std::to_string(result.mapping.sourceWidth)},
        {"target_dimensions", std::to_string(result.mapping.targetWidth)},
        {"orientation",
         "Rows times matrix: x holds one vector a row, and the other names are this file's tensors. unit(x) divides "
         "each row by its length. formula takes source vectors into the target's own space and formula_reverse the "
         "other way; formula_source and formula_target take each side into the shared space."},
    };
    for (const auto &[name, member] : chains)
        addChain(file, name, result.mapping.*member);
    writeSafetensors(path, file);
}

SavedMap readMap(const Path &path)
{
    TensorFile file = readSafetensors(path, "an Alignscope map");
    if (file.metadata["format"] != formatName)
        throw fileError(path, "is a safetensors file, but not an Alignscope map");
    if (const std::string &version = file.metadata["format_version"]; parseCount(version) != mapFormatVersion) {
        throw fileError(path,
                        concat("has format version ", inQuotes(version), ", but this Alignscope reads version ",
                               mapFormatVersion, ": use a newer one"));
    }
    try {
        return {mappingIn(file), parseRecipe(field(file, "recipe")), parseCount(field(file, "seed")).value_or(0),
                field(file, "verdict"), field(file, "formula")};
    } catch (const Error &error) {
        throw fileError(path, concat("is a damaged map: ", error.what()));
    }
}

bool looksLikeMap(const Path &path)
{
    // Looking into a pipe would use it up.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        return false;
    const InputFile file(path);
    return file.head().size() > 8 && file.head().substr(6, 3) == std::string_view("\0\0{", 3);
}

} // namespace alignscope

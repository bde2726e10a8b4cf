#include "core/io/stored/mapping_tensors.h"

#include "core/data/text.h"
#include "core/io/streams/fields.h"

#include <algorithm>
#include <array>

namespace alignscope {
namespace {

/// In the order of Transform::Kind.
constexpr std::array<std::string_view, 9> stepNames{"unit",  "scale",    "shift",  "linear", "relu",
                                                    "power", "gaussian", "forest", "field"};

constexpr std::array<std::pair<std::string_view, Chain Mapping::*>, 4> chains{{{"source", &Mapping::source},
                                                                               {"target", &Mapping::target},
                                                                               {"forward", &Mapping::forward},
                                                                               {"reverse", &Mapping::reverse}}};

bool hasValues(Transform::Kind kind)
{
    return kind != Transform::Kind::Unit && kind != Transform::Kind::Relu;
}

/// The step as a NumPy expression of what came before it.
std::string withStep(const std::string &formula, const Transform &step, const std::string &tensor)
{
    const size_t plus = formula.rfind('+');
    const bool endsInSum = plus != std::string::npos && formula.find(')', plus) == std::string::npos;
    const std::string factor = endsInSum ? concat('(', formula, ')') : formula;
    switch (step.kind) {
    case Transform::Kind::Scale:
        return concat(factor, " * ", tensor);
    case Transform::Kind::Shift:
        return concat(formula, " + ", tensor);
    case Transform::Kind::Linear:
        return concat(factor, " @ ", tensor);
    case Transform::Kind::Relu:
        return concat('(', formula, ").clip(0)");
    case Transform::Kind::Power:
        return concat('(', formula, ") ** ", tensor);
    case Transform::Kind::Gaussian:
        return concat("gaussian(", formula, ", ", tensor, ')');
    case Transform::Kind::Forest:
        return concat("forest(", formula, ", ", tensor, ')');
    case Transform::Kind::Field: {
        const Index cells = step.values.rows() / 2;
        // The softmax is spelled out, so that a formula needs no function beyond the documented ones.
        const std::string scores =
            concat(factor, " @ ", tensor, "[:", cells, ", :-1].T + ", tensor, "[:", cells, ", -1]");
        return concat('(', formula,
                      " + (lambda e: e / e.sum(1)[:, None])((lambda s: 2.718281828459045 ** (s - s.max(1)[:, None]))(",
                      scores, ")) @ ", tensor, '[', cells, ":, :-1])");
    }
    case Transform::Kind::Unit:
        break;
    }
    return concat("unit(", formula, ')');
}

} // namespace

void addChain(TensorFile &file, const std::string &prefix, std::string_view name, const Chain &chain)
{
    std::string formula = "x";
    std::vector<std::string> steps;
    for (const Transform &step : chain) {
        const std::string tensor = concat(prefix, name, '_', steps.size());
        if (hasValues(step.kind))
            file.tensors[tensor] = step.values;
        formula = withStep(formula, step, tensor);
        steps.emplace_back(stepNames[static_cast<size_t>(step.kind)]);
    }
    file.metadata[concat(prefix, "steps_", name)] = join(steps, " ");
    file.metadata[prefix + (name == "forward" ? "formula" : concat("formula_", name))] = formula;
}

Chain chainIn(const TensorFile &file, const std::string &prefix, std::string_view name)
{
    std::vector<std::string_view> steps;
    splitAtBlanks(file.field(concat(prefix, "steps_", name)), steps);
    Chain chain;
    for (const std::string_view step : steps) {
        const auto *const kind = std::find(stepNames.begin(), stepNames.end(), step);
        if (kind == stepNames.end())
            throw Error(concat("it has a step ", inQuotes(step), " that this Alignscope does not know"));
        Transform transform{static_cast<Transform::Kind>(kind - stepNames.begin()), {}};
        if (hasValues(transform.kind)) {
            const std::string tensor = concat(prefix, name, '_', chain.size());
            const auto found = file.tensors.find(tensor);
            if (found == file.tensors.end() || !found->second.allFinite())
                throw Error(concat("the tensor ", tensor, " is missing or not finite"));
            transform.values = found->second;
        }
        chain.push_back(std::move(transform));
    }
    return chain;
}

void addMapping(TensorFile &file, const std::string &prefix, const Mapping &mapping)
{
    file.metadata[prefix + "source_dimensions"] = std::to_string(mapping.sourceWidth);
    file.metadata[prefix + "target_dimensions"] = std::to_string(mapping.targetWidth);
    for (const auto &[name, member] : chains)
        addChain(file, prefix, name, mapping.*member);
}

Mapping mappingIn(const TensorFile &file, const std::string &prefix)
{
    Mapping mapping;
    const Index source = mapping.sourceWidth = parseCount(file.field(prefix + "source_dimensions")).value_or(0);
    const Index target = mapping.targetWidth = parseCount(file.field(prefix + "target_dimensions")).value_or(0);
    for (const auto &[name, member] : chains)
        mapping.*member = chainIn(file, prefix, name);

    const Index shared = outputWidth(mapping.source, source);
    if (source == 0 || target == 0 || shared == 0 || outputWidth(mapping.target, target) != shared
        || outputWidth(mapping.forward, source) != target || outputWidth(mapping.reverse, target) != source)
        throw Error("the shapes of its tensors do not fit each other");
    return mapping;
}

} // namespace alignscope

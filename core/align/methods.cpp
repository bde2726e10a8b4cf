#include "core/align/methods.h"

#include "core/align/auto_recipe.h"
#include "core/align/recipes.h"

#include <algorithm>

namespace alignscope {
namespace {

Stages mmdNet(const ProblemSize &)
{
    return {{"normalise"},
            {"least-squares", {{"ridge", 0.1}}},
            {"match", {{"optimiser", "rmsprop"}, {"steps", 1000}}, {{"paired"}, {"mmd"}}}};
}

Stages mmdOrthogonal(const ProblemSize &)
{
    // Which seed and which kernel lead MMD to the right mode differs from one pair of sets to the next.
    StageSpec race{"race"};
    for (const auto &[rows, scale] : {std::pair{2000, 0.75}, {4000, 0.75}, {1000, 0.75}, {4000, 1.0}}) {
        const ChannelSpec mmd{
            "mmd", {{"scale-factor", scale}, {"kernel-width", 0.1}, {"kernel-count", 2}, {"mmd-rows", 5000}}};
        race.branches.push_back({{"seed", {{"seed-rows", rows}}},
                                 {"match", {{"map", "orthogonal"}, {"steps", 800}, {"patience", 8}}, {mmd}}});
    }
    return {{"normalise"}, {"compress"}, race, {"lift"}, {"refine"}, {"finish"}};
}

Stages selfLearning(const ProblemSize &)
{
    return {
        {"normalise"},
        {"seed"},
        {"refine", {{"rounds", 300}, {"refine-rows", 4000}, {"first-keep", 0.15}, {"keep", 0.5}, {"refine-on", "all"}}},
        {"refine"},
        {"finish", {{"stress", 0.5}, {"finish-whitening", 0}}}};
}

Stages hamilton2018(const ProblemSize &)
{
    return {{"normalise", {{"normalise", "none"}}},
            {"least-squares"},
            {"match",
             {{"optimiser", "rmsprop"}, {"schedule", "constant"}, {"epochs", 250}, {"alpha", 1e-5}, {"rate", 1e-3}},
             {{"paired", {{"pair-loss", "summed-norm"}, {"pair-batch", 200}}}, {"mmd", {{"batch", 200}}}}}};
}

Stages yang2018(const ProblemSize &)
{
    return {{"normalise"},
            {"compress"},
            {"seed", {{"seed-rows", 4000}}},
            {"match",
             {{"map", "orthogonal"},
              {"beta", 0.01},
              {"tangent", false},
              {"rate", 3e-4},
              {"schedule", "halving"},
              {"epochs", 10},
              {"patience", 2}},
             {{"mmd", {{"batch", 1280}, {"kernel-count", 10}, {"kernel-width", 2}, {"estimator", "biased"}}}}},
            {"lift"},
            {"refine"}};
}

} // namespace

const std::vector<Method> &methods()
{
    static const std::vector<Method> all{
        {"auto",
         "Races several starts in few dimensions, then widens the best. It needs no pairs, and uses any that it gets.",
         autoStages},
        {"least-squares", "Linear regression on the pairs. It needs many.",
         [](const ProblemSize &) { return Stages{{"normalise"}, {"least-squares"}}; }},
        {"procrustes", "The rotation that fits the pairs best.",
         [](const ProblemSize &) { return Stages{{"normalise"}, {"procrustes"}}; }},
        {"mmd-net", "Starts from a few pairs, then trains a linear map on them and on MMD together (Hamilton).",
         mmdNet},
        {"mmd-orthogonal", "Needs no pairs: seeds from structure, turns the source to lower MMD, then refines (Yang).",
         mmdOrthogonal},
        {"self-learning",
         "Needs no pairs: seeds from structure, then matches and fits in turn, with dropout (Artetxe).", selfLearning},
        {"hamilton-2018", "mmd-net with the settings of Hamilton's paper.", hamilton2018},
        {"yang-2018", "mmd-orthogonal with the settings of Yang's paper.", yang2018},
    };
    return all;
}

Recipe planRecipe(std::string_view method, const ProblemSize &size, const OptionValues &options)
{
    methodOption().checked(std::string(method));
    const auto chosen = std::find_if(methods().begin(), methods().end(),
                                     [&](const Method &candidate) { return candidate.name == method; });
    Recipe recipe{chosen->name, chosen->stages(size)};
    if (size.resumed)
        recipe = resumed(std::move(recipe));
    // An option is no mistake just because this problem lets the method skip its stage.
    const Recipe usual{chosen->name, chosen->stages({})};
    OptionValues applicable = options;
    std::erase_if(applicable, [&](const auto &option) {
        return !hasOption(recipe, option.first) && hasOption(usual, option.first);
    });
    return withOptions(std::move(recipe), applicable);
}

OptionSpec methodOption()
{
    std::vector<std::string> names;
    for (const Method &method : methods())
        names.push_back(method.name);
    return OptionSpec::choice("method", "Method", std::move(names), "How to learn the map.");
}

OptionSpec seedOption()
{
    return OptionSpec::integer("seed", "Random seed", 0, 0, 4294967295.0,
                               "The same seed gives the same map, in both programs and on any number of threads.");
}

} // namespace alignscope

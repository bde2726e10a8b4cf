#include "core/align/methods.h"

#include "core/align/auto_recipe.h"
#include "core/align/paper_methods.h"
#include "core/align/recipes.h"
#include "core/align/stages/stages.h"

#include <algorithm>

namespace alignscope {
namespace {

Stages mmdNet(const ProblemSize &)
{
    return inOrder(stage::Normalise{}, stage::LeastSquares{.ridge = 0.1}, mmdNetMatch());
}

Stages mmdOrthogonal(const ProblemSize &)
{
    // Which seed and which kernel lead MMD to the right mode differs from one pair of sets to the next.
    stage::Race race;
    for (const auto &[rows, scale] : {std::pair{2000, 0.75}, {4000, 0.75}, {1000, 0.75}, {4000, 1.0}}) {
        const channel::Mmd mmd{.scaleFactor = scale, .kernel = {.decades = 0.1, .gaussians = 2}, .rows = 5000};
        race.branches.push_back(inOrder(
            stage::Seed{.rows = rows},
            stage::Match{
                .steps = 800, .map = stage::Match::Map::Orthogonal, .patience = 8, .channels = {channelSpec(mmd)}}));
    }
    return inOrder(stage::Normalise{}, stage::Compress{}, race, stage::Lift{}, stage::Refine{}, stage::Finish{});
}

Stages selfLearning(const ProblemSize &)
{
    const stage::Refine withDropout{
        .rounds = 300, .rows = 4000, .keep = 0.5, .firstKeep = 0.15, .matches = stage::Refine::Matches::All};
    return inOrder(stage::Normalise{}, stage::Seed{}, stageSpec(withDropout, "search"),
                   stageSpec(stage::Refine{}, "sharpen"), stage::Finish{.stress = 0.5, .whitening = 0});
}

std::vector<Method> mainMethods()
{
    return {
        {"auto",
         "Tries maps from the simplest up, and keeps the first that is as good as the best. It needs no pairs, and "
         "uses any that it gets.",
         autoStages, autoRunOptions},
        {"least-squares", "Linear regression on the pairs. It needs many.",
         [](const ProblemSize &) { return inOrder(stage::Normalise{}, stage::LeastSquares{}); }},
        {"procrustes", "The rotation that fits the pairs best.",
         [](const ProblemSize &) { return inOrder(stage::Normalise{}, stage::Procrustes{}); }},
        {"mmd-net", "Starts from a few pairs, then trains a linear map on them and on MMD together (Hamilton).",
         mmdNet},
        {"mmd-orthogonal", "Needs no pairs: seeds from structure, turns the source to lower MMD, then refines (Yang).",
         mmdOrthogonal},
        {"self-learning",
         "Needs no pairs: seeds from structure, then matches and fits in turn, with dropout (Artetxe).", selfLearning},
    };
}

} // namespace

const std::vector<Method> &methods()
{
    static const std::vector<Method> all = [] {
        std::vector<Method> list = mainMethods();
        for (const std::vector<Method> &more : {hamiltonMethods(), yangMethods()})
            list.insert(list.end(), more.begin(), more.end());
        return list;
    }();
    return all;
}

Recipe planRecipe(std::string_view method, const ProblemSize &size, const OptionValues &options)
{
    methodOption().checked(std::string(method));
    const auto chosen = std::find_if(methods().begin(), methods().end(),
                                     [&](const Method &candidate) { return candidate.name == method; });
    Recipe recipe{chosen->name, chosen->stages(size), chosen->runOptions ? chosen->runOptions(size) : OptionValues()};
    if (size.resumed)
        recipe = resumed(std::move(recipe));
    // An option is no mistake just because this problem lets the method skip its stage.
    std::vector<Recipe> others;
    for (const ProblemSize &other : {ProblemSize(), ProblemSize{.width = 4096, .pairs = 4096},
                                     ProblemSize{.rows = 500, .width = 60, .pairs = 60, .traits = {.grouped = true}},
                                     ProblemSize{.pairs = 60, .traits = {.features = Traits::Features::Same}}})
        others.push_back({chosen->name, chosen->stages(other)});
    OptionValues applicable = options;
    std::erase_if(applicable, [&](const auto &option) {
        const auto hasIt = [&](const Recipe &other) { return hasOption(other, option.first); };
        return !hasIt(recipe) && std::ranges::any_of(others, hasIt);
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

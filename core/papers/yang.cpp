#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/align/stages/match.h"
#include "core/data/text.h"
#include "core/papers/experiments.h"
#include "core/retrieve/spaces.h"
#include "core/workflow/similarity.h"

#include <algorithm>
#include <array>
#include <set>

namespace alignscope {
namespace {

struct Row
{
    const char *name;
    const char *method;
    bool supervised;
};

constexpr std::array<Row, 10> rows{{{"Mikolov et al. 2013", "mikolov-2013", true},
                                    {"Xing et al. 2015", "xing-2015", true},
                                    {"Shigeto et al. 2015", "shigeto-2015", true},
                                    {"Zhang et al. 2016", "zhang-2016", true},
                                    {"Artetxe et al. 2016", "artetxe-2016", true},
                                    {"Artetxe et al. 2017", "artetxe-2017", true},
                                    {"Zhang et al. 2017, no pairs", "adversarial", false},
                                    {"Conneau et al. 2017, no pairs", "conneau-2017", false},
                                    {"Xu et al. 2018, no pairs", "sinkhorn", false},
                                    {"Yang et al. 2018, no pairs", "yang-2018", false}}};

Chart table(const std::string &title, const std::string &measure, std::vector<std::string> columns)
{
    return {title,
            "",
            measure,
            Chart::Scale::Linear,
            measure == "Precision@1" ? Chart::Scale::Percent : Chart::Scale::Linear,
            {},
            std::move(columns),
            true};
}

/// In full, as many rows as the paper's vocabularies have.
Recipe recipeOf(const Lab &lab, const std::string &method, const Problem &problem, const OptionValues &options = {})
{
    Recipe recipe = planRecipe(method, problem.size(), options);
    if (lab.settings().full)
        return withOptions(recipe, {{"training-rows", 200000}});
    // The short form gives each match stage about as much work at any width.
    const Index width = problem.size().width;
    for (StageSpec &spec : recipe.stages) {
        if (!isStage<stage::Match>(spec))
            continue;
        auto match = settingsOf<stage::Match>(spec);
        match.steps = std::min(match.steps, 200'000'000 / (width * width + 7500));
        match.epochs = match.epochs > 0 ? 3 : 0;
        spec = stageSpec(match, spec.label);
    }
    return recipe;
}

Mapping trainRow(Lab &lab, const Row &row, const Problem &given)
{
    const Problem problem = problemFor({row.method, {{"first-pairs", row.supervised ? 5000 : 0}}}, given);
    return lab.train(problem, recipeOf(lab, row.method, problem));
}

void yangTable1(Lab &lab)
{
    const Dataset &data = lab.words();
    const Problem reversed{data.problem.target, data.problem.source, swapped(data.problem.pairs)};
    lab.expect(2 * rows.size());
    Chart &chart = lab.charts.emplace_back(table("Bilingual lexicon induction, by nearest neighbour", "Precision@1",
                                                 {"Source to target", "Target to source"}));
    for (const Row &row : rows) {
        chart.named(row.name).points.push_back({0, lab.score(trainRow(lab, row, data.problem)).overall.at1});
        lab.show();
        const SearchSpace space = searchSpace(trainRow(lab, row, reversed), *reversed.source, *reversed.target);
        chart.named(row.name).points.push_back(
            {1, evaluate(space, swapped(data.test), Retrieval::Nearest).overall.at1});
        lab.show();
    }
}

void table2(Lab &lab)
{
    if (lab.settings().scores.empty())
        throw OptionError("yang-table-2 needs a list of similarity scores, and the sample has none");
    const Problem &problem = lab.words().problem;
    ScoredPairs ratings = readScores(lab.settings().scores, lab.settings().files.reading.encoding);
    const bool turned = ratedPairsFound(swapped(ratings), problem) > 2 * ratedPairsFound(ratings, problem);
    if (turned)
        ratings = swapped(std::move(ratings));
    lab.expect(rows.size());
    Chart &chart =
        lab.charts.emplace_back(table(concat("Word similarity, on ", counted(ratedPairsFound(ratings, problem), "pair"),
                                             turned ? " (columns swapped)" : ""),
                                      "Correlation", {"Pearson", "Spearman"}));
    for (const Row &row : rows) {
        const Similarity result = similarity(ratings, problem, trainRow(lab, row, problem));
        chart.named(row.name).points = {{0, result.pearson}, {1, result.spearman}};
        lab.show();
    }
}

Problem unpaired(Lab &lab)
{
    return {lab.words().problem.source, lab.words().problem.target, {}};
}

void table3(Lab &lab)
{
    const Problem problem = unpaired(lab);
    const std::array<std::pair<const char *, std::string_view>, 4> ablations{
        {{"Full model", ""}, {"Without MMD", "match"}, {"Without refinement", "refine"}, {"Without the seed", "seed"}}};
    const std::array<const char *, 2> methods{"yang-2018", "yang-2018-network"};
    std::set<Index> widths;
    for (const Index width : {5, 10, 25, 50, 100, 300})
        widths.insert(std::min({width, problem.size().width, lab.settings().full ? width : 50}));
    lab.expect(methods.size() * (ablations.size() + widths.size()));
    lab.charts = {table("Ablations, by how the sides are compressed", "Precision@1", {"PCA", "Network"}),
                  {"The compressed width", "Width", "Precision@1", Chart::Scale::Linear, Chart::Scale::Percent}};

    for (size_t column = 0; column < methods.size(); ++column) {
        for (const auto &ablation : ablations) {
            Recipe recipe = recipeOf(lab, methods[column], problem,
                                     {{"seed-from", ablation.second == "seed" ? "random" : "structure"}});
            std::erase_if(recipe.stages, [&](const StageSpec &stage) {
                return stage.type == ablation.second && stage.type != "seed";
            });
            lab.charts[0]
                .named(ablation.first)
                .points.push_back({static_cast<double>(column), lab.score(lab.train(problem, recipe)).overall.at1});
            lab.show();
        }
    }
    for (size_t column = 0; column < methods.size(); ++column) {
        for (const Index width : widths) {
            const Recipe recipe =
                recipeOf(lab, methods[column], problem, {{column == 0 ? "compress-width" : "compressor-width", width}});
            lab.charts[1]
                .named(lab.charts[0].categories[column], Chart::Style::Marked)
                .points.push_back({static_cast<double>(width), lab.score(lab.train(problem, recipe)).overall.at1});
            lab.show();
        }
    }
}

void yangFigure1(Lab &lab)
{
    const Problem problem = unpaired(lab);
    const SearchSpace space =
        searchSpace(lab.train(problem, recipeOf(lab, "yang-2018", problem)), *problem.source, *problem.target);
    const Indices edges = frequencyEdges(problem.source->rows());
    const Index firstRare = problem.source->rows() > 20000 ? 20000 : edges[edges.size() - 2];
    Chart &chart = lab.charts.emplace_back(
        Chart{"Common against rare words",
              "Rank by frequency",
              "Precision",
              Chart::Scale::Linear,
              Chart::Scale::Percent,
              {},
              {"Common: " + binName(0, firstRare), "Rare: " + binName(firstRare, edges.back())}});
    for (const bool rare : {false, true}) {
        Lexicon test = lab.words().test;
        std::erase_if(test.pairs, [&](const RowPair &pair) { return (pair.source >= firstRare) != rare; });
        const Precision found = evaluate(space, test, Retrieval::Nearest).overall;
        for (const auto &[name, value] : {std::pair{"P@1", found.at1}, {"P@5", found.at5}, {"P@10", found.at10}}) {
            if (found.queries > 0)
                chart.named(name, Chart::Style::Bars).points.push_back({rare ? 1.0 : 0.0, value});
        }
    }
    lab.show();
}

} // namespace

std::vector<Experiment> yangExperiments()
{
    return {{"yang-table-1", "Lexicon induction in both directions, beside six baselines with pairs and three without.",
             yangTable1},
            {"yang-table-2", "The same methods on word similarity. It needs a list of scores.", table2},
            {"yang-table-3",
             "The method without MMD, without refinement and without its seed, and by compressed width.", table3},
            {"yang-figure-1", "Common against rare words.", yangFigure1}};
}

} // namespace alignscope

#include "core/align/methods.h"
#include "core/data/synthetic.h"
#include "core/data/text.h"
#include "core/papers/experiments.h"
#include "core/retrieve/spaces.h"
#include "core/toy/toy_landscape.h"

#include <algorithm>
#include <array>
#include <set>

namespace alignscope {
namespace {

using Scale = Chart::Scale;
using Style = Chart::Style;

void hamiltonFigure1(Lab &lab)
{
    const Toy toy = makeToy({{"seed", static_cast<std::int64_t>(lab.settings().seed)}});
    lab.charts = {{"X, uniform on the unit square", "x₁", "x₂"},
                  {"Y = X turned by 255°, with noise", "y₁", "y₂"},
                  {"Losses, each scaled to run from 0 to 1", "Angle, degrees clockwise"}};
    lab.charts[0].equalScales = lab.charts[1].equalScales = true;
    const std::array<const char *, 4> quarters{"Lower left", "Lower right", "Upper left", "Upper right"};
    for (Index row = 0; row < toy.source.rows(); ++row) {
        const char *quarter = quarters[(toy.source(row, 0) > 0 ? 1 : 0) + (toy.source(row, 1) > 0 ? 2 : 0)];
        lab.charts[0].named(quarter, Style::Dots).points.push_back({toy.source(row, 0), toy.source(row, 1)});
        lab.charts[1].named(quarter, Style::Dots).points.push_back({toy.target(row, 0), toy.target(row, 1)});
    }
    const Branch losses = toyLandscape(toy).turned;
    for (const auto &[name, curve] :
         {std::pair{"MMD²", stretched(losses.mmd)}, {"Squared error of one pair", stretched(losses.paired)}}) {
        for (Index i = 0; i < curve.size(); ++i)
            lab.charts[2].named(name).points.push_back({angleAt(curve, i), curve[i]});
    }
    lab.charts[2].named("True angle", Style::Dashed).points = {{255, 0}, {255, 1}};
    lab.show();
}

/// One of the paper's synthetic sets, with half as many pairs again as dimensions.
class Synthetic
{
public:
    Synthetic(Lab &lab, Index dimensions, const char *source)
        : m_lab(lab), m_data(generateDataset({syntheticOptions(),
                                              {{"dimensions", dimensions},
                                               {"source", source},
                                               {"known-pairs", dimensions * 3 / 2},
                                               {"points", lab.settings().full ? 100000 : 20000},
                                               {"data-seed", static_cast<std::int64_t>(lab.settings().seed)}},
                                              "generated data"}))
    {
    }

    /// The held-out error of the paper's recipe. As there, it goes without the tenth of the pairs that validation
    /// takes.
    double error(OptionValues options) const
    {
        Problem problem = m_data.problem;
        problem.pairs.resize(problem.pairs.size() * 9 / 10);
        options.insert({{"scale", 10.0},
                        {"training-rows", problem.source->rows()},
                        {"epochs",
                         m_lab.settings().full            ? 250
                             : problem.size().width > 100 ? 10
                                                          : 25}});
        return m_data.heldOut->error(m_lab.train(problem, planRecipe("hamilton-2018", problem.size(), options)));
    }

    /// Least squares on all the pairs, and on every row, drawn across that range.
    void addLevels(Chart &chart, double from, double to) const
    {
        Problem problem = m_data.problem;
        for (const char *name : {"Least squares", "Every row paired"}) {
            const double level =
                m_data.heldOut->error(m_lab.train(problem, planRecipe("mikolov-2013", problem.size())));
            chart.named(name, Style::Dashed).points = {{from, level}, {to, level}};
            problem.pairs = leadingPairs(problem.source->rows());
        }
    }

private:
    Lab &m_lab;
    Dataset m_data;
};

constexpr std::array alphas{1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1};
constexpr std::array scales{1e-3, 1e-2, 1e-1, 1.0, 10.0, 1e2, 1e3, 1e4};

/// The paper's batches and, in full, its epochs.
OptionValues onWords(const Lab &lab, OptionValues options = {})
{
    options.insert({{"batch", 200}, {"pair-batch", 200}, {"steps", 600}});
    if (lab.settings().full)
        options.insert({{"epochs", 250}, {"training-rows", 200000}});
    return options;
}

Chart errorChart(const std::string &title, const std::string &setting)
{
    return {title, setting, "Squared error", Scale::Logarithmic, Scale::Logarithmic};
}

void overAlpha(Lab &lab, Chart &chart, const Synthetic &data)
{
    chart.named("With MMD", Style::Marked);
    data.addLevels(chart, alphas.front(), alphas.back());
    for (const double alpha : alphas) {
        chart.named("With MMD").points.push_back({alpha, data.error({{"alpha", alpha}})});
        lab.show();
    }
}

void figure2(Lab &lab)
{
    constexpr std::array widths{4.0, 2.0, 0.0};
    lab.expect(2 * alphas.size() + (1 + widths.size()) * scales.size());
    lab.charts = {{"Words among the first 5,000", "Kernel scale, s", "Precision@1", Scale::Logarithmic, Scale::Percent},
                  errorChart("Gaussian, 30 dimensions", "α"),
                  errorChart("Gaussian, 300 dimensions", "α"),
                  errorChart("Kernel scale × width, 30 dimensions", "Kernel scale, s")};

    const auto common = [&](const Mapping &mapping) {
        Lexicon test = lab.words().test;
        std::erase_if(test.pairs, [](const RowPair &pair) { return pair.source >= 5000; });
        return evaluate(searchSpace(mapping, *lab.words().problem.source, *lab.words().problem.target), test,
                        Retrieval::Nearest)
            .overall.at1;
    };
    lab.charts[0].named("With MMD", Style::Marked);
    const double level = common(lab.train("least-squares", 750));
    lab.charts[0].named("Least squares", Style::Dashed).points = {{scales.front(), level}, {scales.back(), level}};
    for (const double scale : scales) {
        lab.charts[0]
            .named("With MMD")
            .points.push_back({scale, common(lab.train("mmd-net", 750, onWords(lab, {{"scale", scale}})))});
        lab.show();
    }

    const Synthetic narrow(lab, 30, "gaussian");
    overAlpha(lab, lab.charts[1], narrow);
    overAlpha(lab, lab.charts[2], Synthetic(lab, 300, "gaussian"));
    for (const double width : widths) {
        for (const double scale : scales) {
            lab.charts[3]
                .named(concat("w = ", width), Style::Marked)
                .points.push_back({scale, narrow.error({{"scale", scale}, {"kernel-width", width}})});
            lab.show();
        }
    }
    narrow.addLevels(lab.charts[3], scales.front(), scales.back());
}

void figure3(Lab &lab)
{
    lab.expect(2 * alphas.size());
    lab.charts = {errorChart("Gaussian, 300 dimensions, s = 10", "α"),
                  errorChart("50 clusters in its place (not in the paper)", "α")};
    overAlpha(lab, lab.charts[0], Synthetic(lab, 300, "gaussian"));
    overAlpha(lab, lab.charts[1], Synthetic(lab, 300, "clusters"));
}

void addBins(Chart &chart, const std::string &name, const Evaluation &evaluation)
{
    chart.categories.clear();
    for (const auto &[from, to, precision] : evaluation.bins) {
        if (precision.queries > 0)
            chart.named(name, Style::Marked)
                .points.push_back({static_cast<double>(chart.categories.size()), precision.at1});
        chart.categories.push_back(binName(from, to));
    }
}

Chart binChart(Index pairs)
{
    return {counted(pairs, "pair"), "Rank by frequency", "Precision@1", Scale::Linear, Scale::Percent};
}

void figure4(Lab &lab)
{
    const Index available = std::ssize(lab.words().problem.pairs);
    const std::set<Index, std::greater<>> counts{std::min<Index>(5000, available), std::min<Index>(750, available)};
    lab.expect(2 * counts.size());
    for (const Index pairs : counts) {
        lab.charts.push_back(binChart(pairs));
        for (const std::string name : {"Linear", "Linear + MMD"}) {
            const Mapping mapping =
                name == "Linear" ? lab.train("least-squares", pairs) : lab.train("mmd-validated", pairs, onWords(lab));
            addBins(lab.charts.back(), name, lab.score(mapping));
            addBins(lab.charts.back(), name + ", GC", lab.score(mapping, Retrieval::Gc));
            lab.show();
        }
    }
}

void hamiltonTable1(Lab &lab)
{
    const Problem &problem = lab.words().problem;
    // The paper keeps 270 components of 300.
    const OptionValues::value_type source{"pca-source", std::max<Index>(1, problem.source->dimensions() * 9 / 10)};
    const OptionValues::value_type target{"pca-target", std::max<Index>(1, problem.target->dimensions() * 9 / 10)};
    const std::vector<std::pair<std::string, RunSpec>> rows{
        {"Linear", {"least-squares"}},
        {"Linear + PCA S", {"least-squares", {source}}},
        {"Linear + PCA T", {"least-squares", {target}}},
        {"Linear + PCA S + T", {"least-squares", {source, target}}},
        {"Ridge (not in the paper)", {"ridge"}},
        {"Random forest", {"random-forest"}},
        {"KR, degree 2", {"kernel-ridge", {{"kernel", "polynomial"}, {"degree", 2}}}},
        {"KR, degree 3", {"kernel-ridge", {{"kernel", "polynomial"}, {"degree", 3}}}},
        {"KR, Gaussian", {"kernel-ridge"}},
        {"Linear + MMD", {"mmd-validated", onWords(lab)}}};
    const Index pairs = std::min<Index>(750, std::ssize(problem.pairs));
    lab.expect(rows.size());
    Chart &chart = lab.charts.emplace_back(binChart(pairs));
    chart.tabular = true;
    for (const auto &[name, spec] : rows) {
        const Evaluation evaluation = lab.score(lab.train(spec.method, pairs, spec.options));
        addBins(chart, name, evaluation);
        chart.named(name).points.push_back({static_cast<double>(chart.categories.size()), evaluation.overall.at1});
        chart.categories.emplace_back("All");
        lab.show();
    }
}

} // namespace

std::vector<Experiment> hamiltonExperiments()
{
    return {{"hamilton-figure-1", "The turned square: MMD has four modes, and one noisy pair picks among them.",
             hamiltonFigure1},
            {"hamilton-figure-2", "The kernel scale on words, α on generated data, and scale × width (section 5.1).",
             figure2},
            {"hamilton-figure-3", "α on generated data of 300 dimensions.", figure3},
            {"hamilton-figure-4", "Linear maps with and without MMD, by word frequency, from 5,000 and 750 pairs.",
             figure4},
            {"hamilton-table-1", "MMD against PCA, kernel ridge and a random forest, from 750 pairs.", hamiltonTable1}};
}

} // namespace alignscope

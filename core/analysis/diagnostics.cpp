#include "core/analysis/diagnostics.h"

#include "core/compute/decompose.h"
#include "core/compute/rows.h"
#include "core/data/random.h"
#include "core/data/text.h"
#include "core/retrieve/matching.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <set>

namespace alignscope {
namespace {

constexpr Index sampledRows = 5000;
constexpr BySide<const char *> sideTitles{"Source", "Target"};

void addFalling(Chart &chart, const std::string &name, const Vector &values)
{
    Chart::Series &series = chart.named(name);
    for (Index i = 0; i < values.size() && values[i] > 1e-7F * values[0]; ++i)
        series.points.push_back({static_cast<double>(i + 1), values[i]});
}

/// Of the linear map that comes nearest to what the chain does after its normalisation. Empty if it does nothing more.
Vector singularValues(const MatrixView &rows, const Chain &chain)
{
    const auto firstMixing = std::find_if(chain.begin(), chain.end(),
                                          [](const Transform &step) { return step.kind >= Transform::Kind::Linear; });
    if (firstMixing == chain.end())
        return {};
    return svd(leastSquares(centred(transformed(rows, {chain.begin(), firstMixing})),
                            centred(transformed(rows, chain))))
        .values;
}

Chart hubnessChart(const SpaceView &space)
{
    Chart chart{"Hubness", "Among the 10 nearest at least so often", "Rows", Chart::Scale::Linear,
                Chart::Scale::Logarithmic};
    const Hubness hubness = hubnessOf(space);
    for (const Side side : bothSides) {
        const Eigen::ArrayXd offsets = hubness[side].cast<double>() - hubness[side].cast<double>().mean();
        const double skew = offsets.cube().mean() / std::max(std::pow(offsets.square().mean(), 1.5), 1e-12);
        Chart::Series &series =
            chart.named(concat(sideTitles[side], ", skew ", std::fixed, std::setprecision(1), skew));
        for (const int times : std::set<int>(hubness[side].begin(), hubness[side].end()))
            series.points.push_back(
                {static_cast<double>(times), static_cast<double>((hubness[side] >= times).count())});
    }
    return chart;
}

Chart cosineChart(const SpaceView &space)
{
    constexpr int bins = 80;
    Chart chart{"Matched against random pairs", "Cosine", "Share of pairs", Chart::Scale::Linear,
                Chart::Scale::Percent};
    const auto add = [&](const char *name, const RowPairs &pairs) {
        std::vector<Chart::Point> &points = chart.named(name).points;
        for (int bin = 0; bin < bins; ++bin)
            points.push_back({(2 * bin + 1.0) / bins - 1});
        for (const auto &[source, target] : pairs) {
            const double cosine = space.sources.row(source).dot(space.targets.row(target));
            points[std::clamp<long>(std::lround((cosine + 1) / 2 * bins - 0.5), 0, bins - 1)].y +=
                1 / static_cast<double>(pairs.size());
        }
    };
    add("Mutual matches", Matching(space.sources, space.targets).mutual());
    Random random(0);
    RowPairs strangers(studiedRows);
    for (RowPair &pair : strangers)
        pair = {random.below(space.sources.rows()), random.below(space.targets.rows())};
    add("Random pairs", strangers);
    return chart;
}

} // namespace

Hubness hubnessOf(const SpaceView &space)
{
    const TwoWayNeighbours nearest = topKBothWays(space.sources, space.targets, cslsNeighbours);
    Hubness counts{Eigen::ArrayXi::Zero(space.sources.rows()), Eigen::ArrayXi::Zero(space.targets.rows())};
    for (const std::int32_t row : nearest.backward.rows.reshaped())
        ++counts.source[row];
    for (const std::int32_t row : nearest.forward.rows.reshaped())
        ++counts.target[row];
    return counts;
}

std::vector<Chart> diagnose(const Problem &problem, const Mapping &mapping, const SpaceView &space)
{
    Chart spectra{"Spectra", "Principal component", "Share of variance", Chart::Scale::Linear,
                  Chart::Scale::Logarithmic};
    Chart singular{"The map's singular values", "Rank", "Singular value"};
    for (const Side side : bothSides) {
        const MatrixView rows = leading(problem.set(side).vectors(), sampledRows);
        const Vector variances = principalAxes(centred(rows / rows.cwiseAbs().maxCoeff())).values;
        addFalling(spectra, sideTitles[side], variances / variances.sum());
        if (const Vector values = singularValues(rows, side == Side::Source ? mapping.source : mapping.target);
            values.size() > 0)
            addFalling(singular, sideTitles[side], values);
    }
    return {spectra, singular, hubnessChart(space), cosineChart(space)};
}

} // namespace alignscope

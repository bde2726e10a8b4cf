#include "core/align/survey.h"

#include "core/align/outsized.h"
#include "core/align/prepare.h"
#include "core/align/same_features.h"
#include "core/compute/decompose.h"
#include "core/compute/k_means.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/judge/candidate.h"

#include <set>

namespace alignscope {
namespace {

constexpr size_t fewestPairsToTest = 20;

/// Evenly spaced among the rows that a fit uses, each vector once, and none that is wild.
Indices surveyedRows(const EmbeddingSet &set)
{
    Indices rows = evenlySpaced(isSortedByContent(set) ? set.rows() : std::min<Index>(set.rows(), 20000),
                                set.dimensions() > 1024 ? 500 : 1000);
    const WildRows wild(set.vectors(), rows);
    const Matrix probe = fixedNoise(1, set.dimensions());
    std::set<float> seen;
    std::erase_if(rows, [&](Index row) {
        return wild.contains(set.vectors().row(row)) || !seen.insert(set.vectors().row(row).dot(probe.row(0))).second;
    });
    return rows;
}

/// At a scale that squares do not overflow, the same for both sides.
BySide<Matrix> onOneScale(const BySide<Matrix> &rows)
{
    const float largest = std::max(rows.source.cwiseAbs().maxCoeff(), rows.target.cwiseAbs().maxCoeff());
    return {rows.source / largest, rows.target / largest};
}

BySide<Matrix> somePairs(const Problem &problem)
{
    RowPairs pairs;
    for (const Index place : evenlySpaced(std::ssize(problem.pairs), 600))
        pairs.push_back(problem.pairs[place]);
    const WildRows ofSource(problem.source->vectors(), sourceRows(pairs));
    const WildRows ofTarget(problem.target->vectors(), targetRows(pairs));
    std::erase_if(pairs, [&](const RowPair &pair) {
        return ofSource.contains(problem.source->vectors().row(pair.source))
            || ofTarget.contains(problem.target->vectors().row(pair.target));
    });
    return {gather(problem.source->vectors(), sourceRows(pairs)), gather(problem.target->vectors(), targetRows(pairs))};
}

/// What no rotation, shift or change of scale alters in a cloud.
struct Build
{
    explicit Build(const Matrix &sample)
    {
        const Matrix rows = centred(sample) / static_cast<float>(std::sqrt(std::max(spreadOf(sample), 1e-30)));
        const Vector values = principalAxes(rows, std::min<Index>({16, rows.rows(), rows.cols()})).values;
        variances.head(values.size()) = values;
        Vector all = rows.rowwise().norm();
        std::sort(all.begin(), all.end());
        for (Index place = 0; place < radii.size(); ++place)
            radii[place] = all[(2 * place + 1) * all.size() / (2 * radii.size())];
    }

    /// The number of directions of equal variance that would be as concentrated (the participation ratio).
    double dimensions() const { return 1 / std::max(variances.squaredNorm(), 1e-6F); }

    Vector variances = Vector::Zero(16); ///< As shares of the whole.
    Vector radii = Vector::Zero(20); ///< Quantiles of the distance from the centre.
};

bool looksRigid(const BySide<Matrix> &samples)
{
    const auto [narrower, wider] = std::minmax({samples.source.cols(), samples.target.cols()});
    if (wider > 64)
        return false;
    // Scaling such rows to length 1 would leave little of them.
    if (narrower <= fewDimensions)
        return true;
    const Build source(samples.source);
    const Build target(samples.target);
    return (wider <= 10 || std::max(source.dimensions(), target.dimensions()) < 3.5)
        && (source.variances - target.variances).cwiseAbs().sum() < 0.15F
        && (source.radii - target.radii).cwiseAbs().mean() < 0.06F;
}

bool looksGrouped(const Matrix &sample)
{
    // Clusters explain their own share of a few rows, however those lie.
    Random random(0);
    const Index count = std::clamp<Index>(sample.rows() / 20, 1, 32);
    const Matrix rows = unitRows(centred(unitRows(sample)));
    return sample.cols() <= 20 || varianceBetween(kMeans(rows, count, random), rows) > 0.4;
}

/// The cosines among the rows, without what each row has in common with all others, at length 1.
Matrix cosinePattern(const Matrix &rows)
{
    Matrix cosines = gramOfRows(unitRows(centred(unitRows(rows))));
    const auto n = static_cast<float>(rows.rows());
    cosines.diagonal().setZero();
    const Vector means = cosines.rowwise().sum() / (n - 2);
    cosines.colwise() -= means;
    cosines.rowwise() -= means.transpose();
    cosines.array() += means.sum() / (n - 1);
    cosines.diagonal().setZero();
    return cosines / std::max(cosines.norm(), 1e-12F);
}

/// Among true pairs, rows that are alike on one side are alike on the other, whatever the map (Mantel's test).
Traits::Pairs consistencyOf(const Problem &problem, const BySide<Chain> &shrinkings)
{
    if (problem.pairs.size() < fewestPairsToTest)
        return Traits::Pairs::Sound;
    const BySide<Matrix> pairs = somePairs(problem);
    const double correlation = cosinePattern(transformed(pairs.source, shrinkings.source))
                                   .cwiseProduct(cosinePattern(transformed(pairs.target, shrinkings.target)))
                                   .sum();
    const auto n = static_cast<double>(pairs.source.rows());
    const double byChance = 1 / std::sqrt(n * (n - 3) / 2);
    if (correlation < std::max(0.015, (n < 100 ? 2.5 : 3.5) * byChance))
        return Traits::Pairs::Random;
    return correlation < 0.1 ? Traits::Pairs::Weak : Traits::Pairs::Sound;
}

Traits::Features featuresOf(const Problem &problem, const BySide<Matrix> &samples, Traits::Pairs pairs)
{
    using Features = Traits::Features;
    if (samples.source.cols() != samples.target.cols() || std::min(samples.source.rows(), samples.target.rows()) < 10)
        return Features::Different;
    if (problem.pairs.size() >= fewestPairsToTest && pairs != Traits::Pairs::Random)
        return pairsShowSameFeatures(onOneScale(somePairs(problem))) ? Features::Likely : Features::Different;
    return featuresByRows(onOneScale(samples));
}

} // namespace

ProblemSize surveyed(const Problem &problem)
{
    const WorkScope unstoppable(std::stop_token{});
    ProblemSize size = problem.size();
    Traits &traits = size.traits;
    const BySide<Matrix> asInFiles{gather(problem.source->vectors(), surveyedRows(*problem.source)),
                                   gather(problem.target->vectors(), surveyedRows(*problem.target))};
    BySide<Matrix> samples{asInFiles.source / asInFiles.source.cwiseAbs().maxCoeff(),
                           asInFiles.target / asInFiles.target.cwiseAbs().maxCoeff()};
    const BySide<Outsized> outsized = findOutsized({samples.source, samples.target});
    BySide<Chain> shrinkings;
    for (const Side side : bothSides) {
        if (outsized[side].hidesSignal) {
            traits.outsized = true;
            shrinkings[side] = {outsized[side].scaling(-1)};
            samples[side] = transformed(samples[side], shrinkings[side]);
        }
        traits.tokens = traits.tokens || problem.set(side).tokenStyle() != TokenStyle::None;
    }
    traits.rigid = looksRigid(samples);
    traits.grouped = traits.rigid || looksGrouped(samples.source) || looksGrouped(samples.target);
    traits.pairs = consistencyOf(problem, shrinkings);
    traits.features = featuresOf(problem, asInFiles, traits.pairs);
    return size;
}

} // namespace alignscope

#include "core/align/judging/held_out.h"

#include "core/align/one_sided.h"
#include "core/align/run.h"
#include "core/compute/rows.h"
#include "core/compute/top_k.h"
#include "core/retrieve/partner_ranks.h"
#include "core/retrieve/precision.h"
#include "core/retrieve/spaces.h"

#include <set>

namespace alignscope {
namespace {

constexpr Index enoughHeldOut = 300;

/// With its forward map, but not the reverse one.
Mapping refitted(const State &state, const RowPairs &fittedPairs, const RowPairs &fold, Random &random)
{
    if (state.refit.empty()) {
        const Chain forward = forwardFittedTo(state, withoutRowsOf(fittedPairs, fold));
        const Chain &normalisation = state.target.normalisation;
        return {0, 0, followedBy(forward, normalisation), normalisation, forward, {}};
    }
    State start = state;
    start.pairs = withoutRowsOf(state.pairs, fold);
    start.validation = fold;
    const WorkScope &outer = WorkScope::current();
    StepWatcher pulse([&](const StepReport &) { outer.checkpoint(); });
    Run run(std::move(start), random.below(1 << 30), pulse, 1);
    run.execute(state.refit);
    if (!run.state.targetMap.empty())
        return completeMappingQuickly(run.state);
    Mapping mapping = run.state.mapping();
    mapping.forward = run.state.trainedForward();
    return mapping;
}

/// Ten folds where they cost little, and otherwise one or two larger ones.
std::vector<RowPairs> affordableFolds(const State &state, Index fittedPairs, Random &random)
{
    const Index pairs = std::ssize(state.pairs);
    Shape shape = shapeOf(state);
    const double cost = state.refit.empty() ? fittingCost(fittedPairs, shape.fullWidth) : totalCost(state.refit, shape);
    const bool cheap = cost < 4e9;
    if (pairs < (cheap ? 8 : fewestPairsToExplain))
        return {};
    const Index all = state.refit.empty() ? fittedPairs : pairs;
    const Index size = std::clamp<Index>(all / (cheap ? 10 : 5), 1, std::min(enoughHeldOut, pairs));
    const Index wanted = blockCount(std::min(pairs, enoughHeldOut), size);
    return foldsOf(state.pairs, std::min<Index>(wanted, cheap ? 10 : pairs >= 200 && size < 100 ? 2 : 1), size, random);
}

/// The mean squared distance of each mapped source row from its partner.
double meanError(const State &state, const Chain &forward, const RowPairs &pairs)
{
    return (transformed(state.source.asInFile(sourceRows(pairs)), forward) - state.target.asInFile(targetRows(pairs)))
        .cast<double>()
        .rowwise()
        .squaredNorm()
        .mean();
}

/// The sum, over the queries, of what HeldOutPairs::closeness is the mean of.
double summedCloseness(const Matrix &queries, const Matrix &partners, const Matrix &targets)
{
    const RowVector mean = meanRow(targets);
    const Matrix about = unitRows(targets.rowwise() - mean);
    const Neighbours nearest = topK(gather(about, evenlySpaced(about.rows(), 50)), about, 11);
    return unitRows(queries.rowwise() - mean).cwiseProduct(unitRows(partners.rowwise() - mean)).sum()
        / std::max(nearest.scores.rightCols(nearest.scores.cols() - 1).mean(), 1e-3F);
}

} // namespace

double HeldOutPairs::significance() const
{
    return (0.5 - shares.mean()) * std::sqrt(12 * static_cast<double>(shares.size()));
}

std::vector<RowPairs> foldsOf(const RowPairs &pairs, Index count, Index size, Random &random)
{
    const Indices sources = testQueries({pairs, 0, 0, {}});
    const Indices order = random.sample(std::ssize(sources), count * size);
    std::unordered_map<Index, Index> foldOfSource;
    for (Index place = 0; place < std::ssize(order); ++place)
        foldOfSource[sources[order[place]]] = place % count;
    std::vector<RowPairs> folds(std::min(count, std::ssize(order)));
    for (const RowPair &pair : pairs) {
        if (const auto found = foldOfSource.find(pair.source); found != foldOfSource.end())
            folds[found->second].push_back(pair);
    }
    return folds;
}

RowPairs withoutRowsOf(const RowPairs &pairs, const RowPairs &fold)
{
    BySide<std::set<Index>> rows;
    for (const RowPair &pair : fold) {
        rows.source.insert(pair.source);
        rows.target.insert(pair.target);
    }
    RowPairs rest = pairs;
    std::erase_if(rest, [&](const RowPair &pair) { return rows.source.contains(pair.source); });
    RowPairs apart = rest;
    std::erase_if(apart, [&](const RowPair &pair) { return rows.target.contains(pair.target); });
    return apart.empty() ? rest : apart;
}

std::optional<HeldOutPairs> holdOutPairs(const State &state, const Chain &forward, const RowPairs &fittedPairs,
                                         Random &random)
{
    const std::vector<RowPairs> folds = affordableFolds(state, std::ssize(fittedPairs), random);
    const auto leavesNone = [&](const RowPairs &fold) {
        return withoutRowsOf(state.refit.empty() ? fittedPairs : state.pairs, fold).empty();
    };
    if (folds.empty() || std::any_of(folds.begin(), folds.end(), leavesNone))
        return std::nullopt;
    const Matrix fileTargets =
        state.target.asInFile(evenlySpaced(state.target.top(4000).rows(), state.isWide() ? 1000 : 4000));

    HeldOutPairs result;
    std::vector<float> shares;
    double optimism = 0;
    for (const RowPairs &fold : folds) {
        const Mapping mapping = refitted(state, fittedPairs, fold, random);
        const Matrix queries = directions(state.source.asInFile(sourceRows(fold)), mapping.source);
        const Matrix partners = directions(state.target.asInFile(targetRows(fold)), mapping.target);
        const Matrix targets = directions(fileTargets, mapping.target);
        const Vector ofFold = sharesNearer(queries, partners, targets);
        shares.insert(shares.end(), ofFold.begin(), ofFold.end());
        result.closeness += summedCloseness(queries, partners, targets);
        optimism += static_cast<double>(fold.size())
            * (meanError(state, mapping.forward, fold) - meanError(state, forward, fold));
    }
    const auto count = static_cast<double>(shares.size());
    result.shares = Eigen::Map<const Vector>(shares.data(), std::ssize(shares));
    const auto tenth = 10 / static_cast<float>(state.target.trainingRows);
    result.amongTen = (result.shares.array() < tenth).cast<double>().mean();
    result.closeness /= count;

    // The error on all pairs is known well, and the folds need only tell how much it flatters.
    RowPairs sample;
    for (const Index place : evenlySpaced(std::ssize(state.pairs), state.isWide() ? enoughHeldOut : 2000))
        sample.push_back(state.pairs[place]);
    const double error = meanError(state, forward, sample) + optimism / count;
    result.explained = std::min(1.0, 1 - error / std::max(spreadOf(state.target.asInFile(targetRows(sample))), 1e-30));
    return result;
}

} // namespace alignscope

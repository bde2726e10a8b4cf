#include "core/align/trial.h"

#include "core/align/one_sided.h"
#include "core/align/stages/stages.h"
#include "core/compute/rows.h"
#include "core/learn/field.h"

namespace alignscope {
namespace {

/// Work that takes a few hundredths of a second.
constexpr double cheapCost = 4e9;

bool trainsOnOwnMatches(const StageSpec &spec)
{
    return isStage<stage::Refine>(spec) || roleOf(spec) == StageRole::Finishes;
}

bool searches(const StageSpec &spec)
{
    return trainsOnOwnMatches(spec) || isStage<stage::Race>(spec) || isStage<stage::Match>(spec)
        || (isStage<stage::FindModes>(spec) && settingsOf<stage::FindModes>(spec).starts > 0);
}

/// What it takes to bring more pairs into a map that rests on its own matches.
StageSpec lastRoundOf(const StageSpec &spec)
{
    if (!isStage<stage::Refine>(spec))
        return spec;
    auto refine = settingsOf<stage::Refine>(spec);
    refine.rounds = std::min<Index>(refine.rounds, 1);
    return stageSpec(refine, spec.label);
}

Index rowsToLeaveOut(Index trainingRows)
{
    return std::clamp<Index>(trainingRows / 4, 1, 500);
}

double meanError(const Candidate &candidate, const Chain &forward, const RowPairs &pairs)
{
    return (transformed(candidate.asInFile(Side::Source, sourceRows(pairs)), forward)
            - candidate.asInFile(Side::Target, targetRows(pairs)))
        .cast<double>()
        .rowwise()
        .squaredNorm()
        .mean();
}

} // namespace

Trial::Trial(Run &run, Candidate start, Stages stages, const std::vector<RowPairs> &folds, std::string name)
    : m_run(run), m_start(std::move(start)), m_stages(std::move(stages)), m_folds(folds),
      m_kind(kindOf(m_stages, std::move(name)))
{
    Shape shape = shapeOf(m_start);
    // Maps in place are compared on the same folds, whatever they cost.
    m_cheap = m_kind.inPlace || (totalCost(m_stages, shape) < cheapCost && !anyStage(m_stages, isStage<stage::Race>));
}

Assessment Trial::kindOf(const Stages &stages, std::string name)
{
    // Without stages, the candidate is the map that earlier ones have found.
    return {std::move(name),
            anyStage(stages, [](const StageSpec &spec) { return roleOf(spec) == StageRole::MovesInPlace; }),
            stages.empty() || anyStage(stages, searches)};
}

Index Trial::foldsToRun() const
{
    const RowPairs known = m_start.allPairs();
    const auto leavesNone = [&](const RowPairs &fold) {
        return withoutRowsOf(known, m_start.asWorkingRows(fold)).empty();
    };
    if (m_folds.empty() || m_stages.empty() || std::ranges::any_of(m_folds, leavesNone))
        return 0;
    if (m_cheap || (!m_kind.searched && std::ssize(known) < fewestPairsToExplain))
        return std::ssize(m_folds);
    return std::ssize(known) >= fewestPairsToExplain ? 1 : 0;
}

Candidate Trial::made(Candidate start, const Stages &stages, double from, double to)
{
    if (from == to)
        return m_run.aside(std::move(start), stages);
    std::string title = m_kind.searched || m_kind.name.empty() ? "" : CandidateScore{m_kind.name}.title();
    m_run.candidate = std::move(start);
    m_run.execute(stages, from, to, title);
    return m_run.candidate;
}

Assessment Trial::assess(double from, double to)
{
    Assessment result = m_kind;
    const Index count = foldsToRun();
    for (Index fold = 0; fold < count; ++fold) {
        const RowPairs heldOut = m_start.asWorkingRows(m_folds[fold]);
        Candidate start = m_start;
        start.pairs = withoutRowsOf(start.pairs, heldOut);
        start.weakPairs = withoutRowsOf(start.weakPairs, heldOut);
        const auto along = [&](Index done) {
            return from + (to - from) * static_cast<double>(done) / static_cast<double>(count);
        };
        m_partial.push_back(made(std::move(start), m_stages, along(fold), along(fold + 1)));
        (result.pairs ? *result.pairs : result.pairs.emplace()).append(scorePairs(m_partial.back(), heldOut));
    }
    if (count == 0 && m_kind.inPlace) {
        Candidate start = m_start;
        for (const Side side : bothSides)
            start[side].trainingRows -= rowsToLeaveOut(start[side].trainingRows);
        m_partial.push_back(made(std::move(start), m_stages, from, to));
    } else if (count == 0) {
        const Candidate &candidate = whole(from, to);
        RowPairs all;
        for (const RowPairs &fold : m_folds)
            all.insert(all.end(), fold.begin(), fold.end());
        if (!all.empty()) {
            result.pairs = scorePairs(candidate, candidate.asWorkingRows(all));
            result.pairs->heldOut = candidate.allPairs().empty();
        }
    }
    if (m_kind.inPlace)
        result.overlap = overlapOfMeasured();
    result.predictsTarget = measured().map.fitted == Fitted::ByRegression;
    result.modesSearched = measured().rivals.searched;
    return result;
}

Overlap Trial::overlapOfMeasured() const
{
    constexpr Index mostRows = 2000;
    const FieldSpace space({m_start.source.training(), m_start.target.training()});
    BySide<Matrix> heldOut;
    BySide<Matrix> training;
    for (const Side side : bothSides) {
        const MatrixView rows = m_start[side].training();
        const Index count = rowsToLeaveOut(rows.rows());
        const Chain chain = side == Side::Source ? measured().map.forward : Chain();
        heldOut[side] = space.placed(transformed(rows.bottomRows(count), chain));
        training[side] = space.placed(transformed(gather(rows, evenlySpaced(rows.rows() - count, mostRows)), chain));
    }
    return overlapOf({heldOut.source, heldOut.target}, {training.source, training.target}, space.variance);
}

bool Trial::finishesMeasuredMap() const
{
    return !m_cheap && foldsToRun() == 1 && trainsOnOwnMatches(m_stages.back());
}

const Candidate &Trial::whole(double from, double to)
{
    if (m_whole)
        return *m_whole;
    if (!finishesMeasuredMap())
        return m_whole.emplace(made(m_start, m_stages, from, to));
    Candidate start = m_partial.front();
    start.pairs = m_start.pairs;
    start.weakPairs = m_start.weakPairs;
    // So small a share would change nothing. The one-sided maps still take it in.
    if (10 * m_folds.front().size() < m_start.pairs.size())
        return m_whole.emplace(std::move(start));
    return m_whole.emplace(made(std::move(start), {lastRoundOf(m_stages.back())}, from, to));
}

std::optional<double> Trial::explained(const Chain &forward) const
{
    if (std::ssize(m_start.pairs) < fewestPairsToExplain || foldsToRun() == 0)
        return std::nullopt;
    // The error on all pairs is known well, and the folds need only tell how much it flatters.
    double optimism = 0;
    double count = 0;
    for (size_t fold = 0; fold < m_partial.size(); ++fold) {
        const RowPairs pairs = m_start.asWorkingRows(m_folds[fold]);
        const auto weight = static_cast<double>(pairs.size());
        optimism +=
            weight * (meanError(m_start, forwardMap(m_partial[fold]), pairs) - meanError(m_start, forward, pairs));
        count += weight;
    }
    RowPairs sample;
    for (const Index place : evenlySpaced(std::ssize(m_start.pairs), m_start.isWide() ? 300 : 2000))
        sample.push_back(m_start.pairs[place]);
    const double error = meanError(m_start, forward, sample) + optimism / count;
    return std::min(1.0, 1 - error / std::max(spreadOf(m_start.asInFile(Side::Target, targetRows(sample))), 1e-30));
}

} // namespace alignscope

#include "core/align/stages/find_modes.h"

#include "core/align/run.h"
#include "core/align/stages/mmd_climb.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/judge/group_fit.h"
#include "core/judge/rivals.h"
#include "core/judge/twins.h"

#include <algorithm>

namespace alignscope::stage {
namespace {

constexpr Index mostModeWidth = 32;
constexpr Index startsAtOnce = 64;
constexpr size_t mostPeaks = 20;
constexpr int fineSteps = 150;

/// Each side's leading principal components, at a spread of 1.
class SearchSpaceOfModes
{
public:
    explicit SearchSpaceOfModes(const Candidate &candidate) : m_candidate(candidate)
    {
        const auto ownWidth = [&](Side side) { return candidate[side].width() - (candidate[side].lifted ? 1 : 0); };
        const Index width = std::min({mostModeWidth, ownWidth(Side::Source), ownWidth(Side::Target),
                                      candidate.source.trainingRows, candidate.target.trainingRows});
        for (const Side side : bothSides) {
            const MatrixView rows = candidate[side].top(candidate[side].trainingRows).leftCols(ownWidth(side));
            const Spectrum spectrum = principalAxes(rows, width);
            m_axes[side] = Matrix::Zero(candidate[side].width(), width);
            m_axes[side].topRows(ownWidth(side)) = spectrum.vectors;
            const float spread = std::max(spectrum.values.sum(), 1e-30F);
            m_rows[side] = product(*candidate[side].working, m_axes[side]) / std::sqrt(spread);
            m_shares = spectrum.values / spread;
        }
    }

    Index width() const { return m_shares.size(); }

    /// The fewest components that hold this share of the variance, and at least two.
    Index widthFor(float share) const
    {
        Index count = std::min<Index>(2, width());
        while (count < width() && m_shares.head(count).sum() < share)
            ++count;
        return count;
    }

    Clusters clusters(Side side, Index count, Random &random) const
    {
        return kMeans(m_rows[side].topRows(m_candidate[side].trainingRows), count, random);
    }

    /// Sixty pairs weigh as much as the distributions.
    Matrix pull() const
    {
        const RowPairs pairs = m_candidate.allPairs();
        if (pairs.empty())
            return Matrix::Zero(width(), width());
        return productAtB(gather(m_rows.source, sourceRows(pairs)), gather(m_rows.target, targetRows(pairs))) / 60;
    }

    Matrix currentTurn() const
    {
        const Matrix map = m_candidate.map.fitted == Fitted::AsRotation ? m_candidate.map.source.front().values
                                                                        : m_candidate.linearMap();
        return nearestOrthogonal(productAtB(m_axes.source, product(map, m_axes.target)));
    }

    /// Groups differ along the leading components, and the others hold mostly noise. So both sides are compared with
    /// each component scaled by the fourth root of its variance. A rigid cloud keeps its shape.
    Candidate stressed(Candidate candidate) const
    {
        if (candidate.map.fitted == Fitted::AsRotation && !candidate.source.lifted) {
            candidate.map.target = {
                Transform::linear(m_axes.target * m_shares.cwiseMax(0).cwiseSqrt().cwiseSqrt().asDiagonal())};
            candidate.map.source.push_back(candidate.map.target.front());
        }
        return candidate;
    }

    Candidate withTurn(const Matrix &turn) const
    {
        Matrix map = productABt(product(m_axes.source, turn), m_axes.target);
        if (m_candidate.source.lifted)
            map(map.rows() - 1, map.cols() - 1) = 1;
        Candidate candidate = m_candidate;
        candidate.setMap(std::move(map));
        candidate.map.fitted = Fitted::AsRotation;
        return candidate;
    }

private:
    const Candidate &m_candidate;
    BySide<Matrix> m_axes;
    BySide<Matrix> m_rows;
    Vector m_shares;
};

/// A local minimum of MMD.
struct Peak
{
    Matrix turn;
    double mmd = 0;
    Index visits = 1;
};

/// The best of each set of peaks that take the groups to the same places, best first.
std::vector<Peak> distinctPeaks(std::vector<Peak> peaks, const Clusters &groups)
{
    const Matrix points = groups.shares.cwiseSqrt().asDiagonal() * groups.centres;
    // Unrelated maps take a point about twice its squared length apart.
    const float sameWithin = 0.3F * points.squaredNorm();
    std::ranges::stable_sort(peaks, {}, &Peak::mmd);
    std::vector<Peak> distinct;
    for (Peak &peak : peaks) {
        const auto same = std::ranges::find_if(distinct, [&](const Peak &known) {
            return product(points, known.turn - peak.turn).squaredNorm() <= sameWithin;
        });
        if (same == distinct.end())
            distinct.push_back(std::move(peak));
        else
            same->visits += peak.visits;
    }
    return distinct;
}

/// The share of the tries that would find a new peak is about that of the peaks seen once (Good and Turing).
bool rivalsAreLikely(const std::vector<Peak> &peaks)
{
    return std::ranges::any_of(peaks, [&](const Peak &peak) {
        return peak.visits < (&peak == peaks.data() ? 4 : 2) && peak.mmd < 1.5 * peaks.front().mmd;
    });
}

/// Few dimensions have few wrong minima, but the cut may fall differently on the two sides. So starts take turns.
std::vector<Peak> searchPeaks(const SearchSpaceOfModes &space, const Clusters &groups, Index starts, Run &run)
{
    const MmdClimb whole{space.clusters(Side::Source, 64, run.random), space.clusters(Side::Target, 64, run.random),
                         space.pull()};
    std::vector<MmdClimb> climbs;
    for (const float share : {0.6F, 0.8F, 0.9F, 0.97F})
        climbs.push_back(whole.narrowed(space.widthFor(share)));

    std::vector<Peak> peaks;
    for (Index done = 0; done < starts && (done < 2 * startsAtOnce || rivalsAreLikely(peaks)); done += startsAtOnce) {
        const size_t first = peaks.size();
        for (Index start = done; start < std::min(starts, done + startsAtOnce); ++start)
            peaks.push_back({run.random.normalMatrix(space.width(), space.width())});
        parallelFor(static_cast<Index>(peaks.size() - first), [&](Index start, int) {
            const MmdClimb &climb = climbs[start % climbs.size()];
            const Index width = climb.pull.rows();
            Matrix &turn = peaks[first + start].turn;
            // A wide kernel leads all starts to the few maps that line up the principal axes.
            const double variance = start / climbs.size() % 2 == 0 ? 0.5 : groupVariance;
            const Matrix ofLeading = climb.from(nearestOrthogonal(turn.topLeftCorner(width, width)), 20, variance);
            turn *= 0.01F;
            turn.topLeftCorner(width, width) = ofLeading;
            turn = whole.from(turn, 12, groupVariance);
            peaks[first + start].mmd = whole.mmdAt(turn);
        });
        peaks = distinctPeaks(std::move(peaks), groups);
        run.step(0.6 * static_cast<double>(done) / static_cast<double>(starts));
    }
    peaks.resize(std::min(peaks.size(), mostPeaks));
    return peaks;
}

MmdClimb fineClimb(const SearchSpaceOfModes &space, Random &random)
{
    return {space.clusters(Side::Source, 256, random), space.clusters(Side::Target, 256, random), space.pull()};
}

void polish(std::vector<Peak> &peaks, const MmdClimb &fine)
{
    parallelFor(std::ssize(peaks), [&](Index place, int) {
        peaks[place].turn = fine.from(peaks[place].turn, fineSteps, groupVariance);
        peaks[place].mmd = fine.mmdAt(peaks[place].turn);
    });
}

/// Twins settle the matter at a finer grain than MMD, so if any map has them, only those count.
std::vector<Candidate> preferringTwins(const std::vector<Candidate> &maps)
{
    std::vector<Candidate> locked;
    for (const Candidate &one : maps) {
        if (std::optional<Candidate> found = lockedOntoTwins(one)) {
            const auto isSame = [&](const Candidate &known) {
                return known.matching(500).shareAlsoIn(found->matching(500)) > 0.5;
            };
            if (std::ranges::none_of(locked, isSame))
                locked.push_back(std::move(*found));
        }
    }
    return locked.empty() ? maps : locked;
}

} // namespace

Matrix mapOfLeastMmd(Run &run)
{
    const SearchSpaceOfModes space(run.candidate);
    std::vector<Peak> peaks = searchPeaks(space, space.clusters(Side::Source, 16, run.random), FindModes().starts, run);
    polish(peaks, fineClimb(space, run.random));
    return space.withTurn(std::ranges::min(peaks, {}, &Peak::mmd).turn).map.source.front().values;
}

void FindModes::describe(OptionBinder &bind)
{
    bind.number(starts, {"mode-starts", "Starts"}, {0, 1e6},
                "The most random starts. The search ends sooner once each good map has been found again. With 0, it "
                "only improves the current map.");
}

double FindModes::cost(Shape &shape) const
{
    return 1e8 * static_cast<double>(std::min(starts, 4 * startsAtOnce) + 3) + 1e5 * static_cast<double>(shape.rows);
}

void FindModes::run(Run &run) const
{
    const Candidate start = run.candidate;
    const SearchSpaceOfModes space(start);
    const MmdClimb fine = fineClimb(space, run.random);
    const Matrix current = fine.from(space.currentTurn(), fineSteps, groupVariance);
    if (starts == 0) {
        run.candidate = space.stressed(space.withTurn(current));
        return;
    }

    const Clusters groups = space.clusters(Side::Source, 16, run.random);
    std::vector<Peak> peaks = searchPeaks(space, groups, starts, run);
    polish(peaks, fine);
    // A map that the user goes on from keeps its place as long as no other is clearly better.
    peaks.push_back({current, start.data->start ? -1 : fine.mmdAt(current)});
    // Where any rotation will do, all climbs may still end in the few dents that chance has made.
    const double best = groupFit(space.withTurn(std::ranges::min(peaks, {}, &Peak::mmd).turn)).logOdds();
    bool anyTurnFits = true;
    for (int probe = 0; probe < 8; ++probe) {
        Matrix turn = nearestOrthogonal(run.random.normalMatrix(space.width(), space.width()));
        const double behind = best - groupFit(space.withTurn(turn)).logOdds();
        anyTurnFits = anyTurnFits && behind < rivalMargin;
        if (behind < rivalMargin / 2)
            peaks.push_back({std::move(turn), std::numeric_limits<double>::infinity()});
    }
    run.step(0.8);

    std::vector<Candidate> maps;
    for (const Peak &peak : distinctPeaks(std::move(peaks), groups))
        maps.push_back(space.withTurn(peak.turn));
    if (std::max(start.source.width(), start.target.width()) <= narrowWidth)
        maps = preferringTwins(maps);
    run.candidate = space.stressed(likeliestOf(std::move(maps), start.data->start != nullptr));
    std::vector<Candidate> others;
    for (const Candidate &rival : *run.candidate.rivals.others)
        others.push_back(space.stressed(rival));
    run.candidate.rivals = {std::make_shared<const std::vector<Candidate>>(std::move(others)), {}, true, anyTurnFits};
}

} // namespace alignscope::stage

#include "core/judge/evidence.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/top_k.h"
#include "core/judge/group_fit.h"
#include "core/judge/twins.h"

namespace alignscope {
namespace {

// tests/benchmarks/verdicts.py shows how these divide runs of known quality.
constexpr double convincingExcess = 0.18;
constexpr double chanceExcess = 0.09;

/// The gain beyond 1, less of it for crowded rows.
double excessOf(const Evidence &evidence)
{
    return evidence.isRoomy() ? (evidence.gain - 1) * std::min(1.0, evidence.room / 0.25) : 0;
}

/// The leading components, half whitened so that merely lining up the two sides' largest axes earns little.
WorkingSide probeOf(const WorkingSide &side, Index width)
{
    WorkingSide probe;
    probe.trainingRows = std::min(judgedRows, side.trainingRows);
    const Matrix rows = centred(side.full->topRows(probe.trainingRows));
    probe.working =
        std::make_shared<const Matrix>(unitRows(product(rows, scaledAxes(principalAxes(rows, width), -0.25))));
    return probe;
}

/// Returns the mean agreement of the last rounds.
double settle(State &probe, const Matrix &start, Random &random)
{
    constexpr int rounds = 10;
    constexpr int counted = 4;
    probe.setMap(start);
    double sum = 0;

    for (int round = 0; round < rounds; ++round) {
        const Matching matching = probe.matching(judgedRows, 0.4, random);
        sum += round >= rounds - counted ? matching.agreement() : 0;
        probe.setMap(probe.procrustesOn(matching.both()));
    }
    return sum / counted;
}

/// 1 − cosine, from a typical row to its nearest.
double gapToNearest(const Matrix &rows)
{
    return 1 - medianOf(topK(gather(rows, evenlySpaced(rows.rows(), 100)), rows, 2).scores.col(1));
}

} // namespace

bool Evidence::isRoomy() const
{
    return room > 0.06;
}

bool Evidence::hasTwins() const
{
    return twinness >= convincingTwinness;
}

bool Evidence::isNear() const
{
    // Sides can be alike in a way that is not their correspondence, as the two halves of an image are.
    return excessOf(*this) >= convincingExcess * (missesPairs ? 3 : 1);
}

bool Evidence::isConvincing() const
{
    // The more alike two sets are, the more of the matches any good map between them makes.
    return hasTwins() || (isNear() && kept >= 0.25 + 0.35 * std::min(gain - 1, 1.0));
}

bool Evidence::isHopeful() const
{
    return excessOf(*this) >= chanceExcess;
}

Evidence weigh(const State &state, Random &random)
{
    const Index rows = std::min(state.source.trainingRows, state.target.trainingRows);
    if (rows < fewestRowsToJudge)
        return {};
    // A rotation of many components could be fitted to any matches of a few rows.
    const Index width = std::min({mostComponents, rows / 10, state.source.fileWidth, state.target.fileWidth});
    State probe;
    forBothSides([&](Side side) { probe[side] = probeOf(state[side], width); });

    const Matching own = state.matching(judgedRows);
    const double chance = settle(probe, nearestOrthogonal(random.normalMatrix(width, width)), random);
    const double reached = settle(probe, probe.procrustesOn(own.mutual()), random);
    const double gap = std::min(gapToNearest(*probe.source.working), gapToNearest(*probe.target.working));
    Evidence evidence{chance > 1e-6 ? reached / chance : 1, probe.matching(judgedRows).shareAlsoIn(own), 0, gap};
    if (state.pairs.size() >= 20) {
        const RowPairs pairs(state.pairs.begin(), state.pairs.begin() + std::min<Index>(300, std::ssize(state.pairs)));
        evidence.missesPairs = (sharesBeforePartners(state, pairs).array() < 0.01F).cast<double>().mean() < 0.25;
    }
    if (!evidence.isConvincing())
        evidence.twinness = twinness(state);
    return evidence;
}

} // namespace alignscope

#include "core/judge/evidence.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/top_k.h"
#include "core/judge/held_out.h"
#include "core/judge/twins.h"
#include "core/retrieve/spaces.h"

namespace alignscope {
namespace {

// Gains beyond 1 that wrong maps reach now and then, and that they reached in none of the runs that
// tests/benchmarks/verdicts.py calibrates on.
constexpr double chanceExcess = 0.09;
constexpr double convincingExcess = 0.18;
/// Among a few clumps the gain is luck. It counts from the first of these gaps on, and in full from the second.
constexpr double leastGap = 0.06;
constexpr double ampleGap = 0.25;

double excessOf(const Evidence &evidence)
{
    const double gap = evidence.nearestNeighbourGap;
    return gap > leastGap && evidence.beatsShuffledColumns ? (evidence.gain - 1) * std::min(1.0, gap / ampleGap) : 0;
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
double settle(Candidate &probe, const Matrix &start, Random &random)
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

/// Whether the rows of the other side lie nearer to that one than to a copy of it with each column shuffled.
bool beatsShuffledColumns(const Candidate &candidate, Side side, Random &random)
{
    const Mapping mapping = candidate.mapping();
    const BySide<Chain> chains = candidate.map.fitted == Fitted::InPlace
        ? BySide<Chain>{candidate.map.source, candidate.map.target}
        : BySide<Chain>{mapping.source, mapping.target};
    const auto someRows = [&](Side which, Index count) {
        return candidate.asInFile(which, evenlySpaced(candidate[which].top(judgedRows).rows(), count));
    };
    const Matrix queries = directions(someRows(other(side), 500), chains[other(side)]);
    const auto distancesTo = [&](const Matrix &rows) -> Eigen::ArrayXf {
        return (1 - topK(queries, directions(rows, chains[side]), 1).scores.col(0).array()).max(0);
    };
    // With their repeats, which the shuffled copy has too.
    const EmbeddingSet &set = *candidate.data->sides[side].set;
    const Index count = candidate.isWide() ? 1000 : probeRows;
    Matrix rows = set.rows() <= 2 * count ? Matrix(set.vectors()) : someRows(side, count);
    const Eigen::ArrayXf real = distancesTo(rows);
    rows = transposed(rows);
    for (auto column : rows.rowwise())
        column = column(random.sample(rows.cols(), rows.cols())).eval();
    const Eigen::ArrayXf shuffled = distancesTo(transposed(rows));
    const float floor = 0.01F * shuffled.mean() + 1e-7F;
    // The map was fitted to the real rows, which alone is worth a few percent.
    constexpr float fromFitting = 0.03F;
    return standardErrorsAboveZero(((shuffled + floor) / (real + floor)).log() - fromFitting) > 3.5;
}

} // namespace

bool Evidence::hasTwins() const
{
    return twinExcess >= convincingTwinExcess && beatsShuffledColumns;
}

bool Evidence::leadsToRowMatches() const
{
    // Sides can be alike in a way that is not their correspondence, as the two halves of an image are.
    return excessOf(*this) >= convincingExcess * (missesPairs ? 3 : 1);
}

bool Evidence::matchesRows() const
{
    // The more alike two sets are, the more of the matches any good map between them makes.
    return hasTwins() || (leadsToRowMatches() && kept >= 0.25 + 0.35 * std::min(gain - 1, 1.0));
}

bool Evidence::gainExceedsChance() const
{
    return excessOf(*this) >= chanceExcess;
}

Evidence weigh(const Candidate &candidate, Random &random)
{
    const Index rows = std::min(candidate.source.trainingRows, candidate.target.trainingRows);
    if (rows < fewestRowsToJudge)
        return {};
    // A rotation of many components could be fitted to any matches of a few rows.
    const Index width = std::min({mostComponents, rows / 10, candidate.source.fileWidth, candidate.target.fileWidth,
                                  candidate.source.full->cols(), candidate.target.full->cols()});
    Candidate probe;
    forBothSides([&](Side side) { probe[side] = probeOf(candidate[side], width); });

    const Matching own = candidate.matching(judgedRows);
    const double chance = settle(probe, nearestOrthogonal(random.normalMatrix(width, width)), random);
    const double reached = settle(probe, probe.procrustesOn(own.mutual()), random);
    const double gap = std::min(gapToNearest(*probe.source.working), gapToNearest(*probe.target.working));
    Evidence evidence{chance > 1e-6 ? reached / chance : 1, probe.matching(judgedRows).shareAlsoIn(own), 0, gap};
    if (candidate.pairs.size() >= 20)
        evidence.missesPairs =
            (sharesOfKnownPairs(candidate, candidate.pairs).array() < 0.01F).cast<double>().mean() < 0.25;
    evidence.beatsShuffledColumns = beatsShuffledColumns(candidate, Side::Target, random)
        || (candidate.map.fitted == Fitted::InPlace && beatsShuffledColumns(candidate, Side::Source, random));
    if (!evidence.matchesRows())
        evidence.twinExcess = twinExcess(candidate);
    return evidence;
}

} // namespace alignscope

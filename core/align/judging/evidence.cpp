#include "core/align/judging/evidence.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/top_k.h"

namespace alignscope {
namespace {

constexpr Index judgedRows = 4000;
constexpr Index mostComponents = 96;

/// The leading components, half whitened so that merely lining up the two sides' largest axes earns little.
WorkingSide probeOf(const WorkingSide &side, Index width, const Indices &paired)
{
    WorkingSide probe;
    probe.trainingRows = std::min(judgedRows, side.trainingRows);
    Matrix rows(probe.trainingRows + std::ssize(paired), side.fileWidth);
    rows << side.full->topRows(probe.trainingRows), gather(*side.full, paired);
    rows.rowwise() -= meanRow(rows.topRows(probe.trainingRows));
    const Spectrum spectrum = principalAxes(rows.topRows(probe.trainingRows), width);
    probe.working = std::make_shared<const Matrix>(unitRows(product(rows, scaledAxes(spectrum, -0.25))));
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

/// The probe holds the pairs in their order, after its training rows.
Evidence::OfPairs crossValidate(State &probe, const RowPairs &pairs, const Matching &own)
{
    std::array<RowPairs, 2> parts;
    for (Index i = 0; i < std::ssize(pairs); ++i)
        parts[pairs[i].source % 5 == 0 ? 1 : 0].push_back(
            {probe.source.trainingRows + i, probe.target.trainingRows + i});
    const auto &[fitted, heldOut] = parts;
    if (fitted.empty() || heldOut.empty())
        return {};
    probe.setMap(probe.procrustesOn(fitted));
    const Matrix queries = transformed(gather(*probe.source.working, sourceRows(heldOut)), probe.sourceMap);
    const Vector ofPartner = queries.cwiseProduct(gather(*probe.target.working, targetRows(heldOut))).rowwise().sum();
    const Vector tenth = topK(queries, probe.target.top(judgedRows), 10).scores.rightCols(1);
    return {(ofPartner.array() >= tenth.array()).cast<double>().mean(), probe.matching(judgedRows).shareAlsoIn(own)};
}

} // namespace

double judgingCost(const Shape &shape)
{
    const Shape probe{shape.rows, std::min(mostComponents, shape.fullWidth)};
    return 2 * principalAxesCost(std::min(judgedRows, shape.rows), shape.fullWidth, probe.width)
        + matchingCost(shape, judgedRows) + 5 * matchingCost(probe, judgedRows) + 22 * decompositionCost(probe.width);
}

Evidence weigh(const State &state, Random &random)
{
    constexpr size_t fewestPairs = 50;
    constexpr size_t mostPairs = 5000;
    const RowPairs pairs(state.pairs.begin(), state.pairs.begin() + std::min(mostPairs, state.pairs.size()));
    // A rotation of many components could be fitted to any matches of a few rows.
    const Index rows = std::min(state.source.trainingRows, state.target.trainingRows);
    const Index width = std::min({mostComponents, rows / 10, state.source.fileWidth, state.target.fileWidth});
    State probe;
    const BySide<Indices> paired{sourceRows(pairs), targetRows(pairs)};
    forBothSides([&](Side side) { probe[side] = probeOf(state[side], width, paired[side]); });

    const Matching own = state.matching(judgedRows);
    const double chance = settle(probe, nearestOrthogonal(random.normalMatrix(width, width)), random);
    const double reached = settle(probe, probe.procrustesOn(own.mutual()), random);
    Evidence evidence{chance > 1e-6 ? reached / chance : 1, probe.matching(judgedRows).shareAlsoIn(own), {}};
    if (pairs.size() >= fewestPairs)
        evidence.ofPairs = crossValidate(probe, pairs, own);
    return evidence;
}

} // namespace alignscope

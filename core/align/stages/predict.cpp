#include "core/align/stages/predict.h"

#include "core/align/judging/held_out.h"
#include "core/align/recipes.h"
#include "core/align/run.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/triangular.h"
#include "core/retrieve/spaces.h"

#include <set>

namespace alignscope::stage {
namespace {

constexpr Index mostPredictors = 6000;

Chain quadraticRegression(const State &state, RowPairs pairs, double ridge)
{
    pairs.resize(std::min<size_t>(pairs.size(), mostPredictors));
    const Matrix x = gather(*state.source.full, sourceRows(pairs));
    // ((cos + 2) / 3)², which is 1 for a row and itself.
    Chain chain{Transform::linear(transposed(x) / 3),
                Transform::shift(RowVector::Constant(x.rows(), 2.0F / 3)),
                {Transform::Kind::Power, Matrix::Constant(1, 1, 2)}};
    Matrix gram = transformed(x, chain);
    gram.diagonal().array() += static_cast<float>(ridge);
    chain.push_back(Transform::linear(solvePositive(gram, gather(*state.target.full, targetRows(pairs)))));
    return chain;
}

bool beatsRotation(const State &state, const RowPairs &pairs, double ridge, Random &random)
{
    const RowPairs fold = foldsOf(pairs, 1, std::clamp<Index>(std::ssize(pairs) / 5, 1, 200), random).front();
    RowPairs rest = withoutRowsOf(pairs, fold);
    // More pairs favour neither, and this is only a test.
    rest.resize(std::min<size_t>(rest.size(), 2500));
    if (rest.empty())
        return false;
    const auto meanCosine = [&](const Chain &chain) {
        return directions(gather(*state.source.full, sourceRows(fold)), chain)
            .cwiseProduct(gather(*state.target.full, targetRows(fold)))
            .sum();
    };
    const Matrix turn =
        procrustes(gather(*state.source.full, sourceRows(rest)), gather(*state.target.full, targetRows(rest)));
    return meanCosine(quadraticRegression(state, rest, ridge)) > meanCosine({Transform::linear(turn)});
}

/// The user's pairs, and the mutual matches of the rows that have none.
RowPairs pairsToPredictFrom(const State &state)
{
    const RowPairs matches = state.matching(RowSelection().trainingRows).mutual();
    RowPairs known = state.pairs;
    known.insert(known.end(), state.validation.begin(), state.validation.end());
    BySide<std::set<Index>> taken;
    for (const RowPair &pair : known) {
        taken.source.insert(pair.source);
        taken.target.insert(pair.target);
    }
    RowPairs pairs = state.pairs;
    std::ranges::copy_if(matches, std::back_inserter(pairs), [&](const RowPair &match) {
        return !taken.source.contains(match.source) && !taken.target.contains(match.target);
    });
    return pairs;
}

} // namespace

void Predict::describe(OptionBinder &bind)
{
    bind.number(ridge, {"predict-ridge", "Ridge of the prediction"}, {1e-4, 1e6},
                "What is added to the kernel matrix's diagonal, whose entries are 1.");
}

double Predict::cost(Shape &shape) const
{
    const auto n = static_cast<double>(std::min(shape.pairs > 0 ? 2 * shape.pairs : shape.rows, mostPredictors));
    return matchingCost(shape, shape.rows) + n * n * (n + 10 * static_cast<double>(shape.fullWidth));
}

void Predict::run(Run &run) const
{
    State &state = run.state;
    // The kernel is for centred rows of length 1, and matches among groups would only be learnt by heart.
    if (!state.target.isCentredAndUnit() || (state.evidence && !state.evidence->isConvincing()))
        return;
    const RowPairs pairs = pairsToPredictFrom(state);
    const Index fewer = std::min(state.source.trainingRows, state.target.trainingRows);
    // A fit that is repeated without some pairs must stay what it was.
    if (state.fitted != Fitted::ByRegression
        && (10 * std::ssize(pairs) < 7 * fewer || !beatsRotation(state, pairs, ridge, run.random)))
        return;
    Chain map = quadraticRegression(state, pairs, ridge);
    const std::optional<Evidence> evidence = state.evidence;
    state.source.expand();
    state.target.expand();
    state.setMap(std::move(map));
    state.fitted = Fitted::ByRegression;
    state.evidence = evidence;
    state.refit = inOrder(*this);
}

} // namespace alignscope::stage

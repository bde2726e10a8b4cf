#include "core/align/stages/predict.h"

#include "core/align/recipes.h"
#include "core/align/run.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/triangular.h"
#include "core/judge/held_out.h"
#include "core/retrieve/spaces.h"

namespace alignscope::stage {
namespace {

constexpr Index mostPredictors = 6000;

Chain quadraticRegression(const Candidate &candidate, RowPairs pairs, double ridge)
{
    pairs.resize(std::min<size_t>(pairs.size(), mostPredictors));
    const Matrix x = gather(*candidate.source.full, sourceRows(pairs));
    // ((cos + 2) / 3)², which is 1 for a row and itself.
    Chain chain{Transform::linear(transposed(x) / 3),
                Transform::shift(RowVector::Constant(x.rows(), 2.0F / 3)),
                {Transform::Kind::Power, Matrix::Constant(1, 1, 2)}};
    Matrix gram = transformed(x, chain);
    gram.diagonal().array() += static_cast<float>(ridge);
    chain.push_back(Transform::linear(solvePositive(gram, gather(*candidate.target.full, targetRows(pairs)))));
    return chain;
}

bool beatsRotation(const Candidate &candidate, const RowPairs &pairs, double ridge, Random &random)
{
    const RowPairs fold = foldsOf(pairs, 1, std::clamp<Index>(std::ssize(pairs) / 5, 1, 200), random).front();
    RowPairs rest = withoutRowsOf(pairs, fold);
    // More pairs favour neither, and this is only a test.
    rest.resize(std::min<size_t>(rest.size(), 2500));
    if (rest.empty())
        return false;
    const auto meanCosine = [&](const Chain &chain) {
        return directions(gather(*candidate.source.full, sourceRows(fold)), chain)
            .cwiseProduct(gather(*candidate.target.full, targetRows(fold)))
            .sum();
    };
    const Matrix turn =
        procrustes(gather(*candidate.source.full, sourceRows(rest)), gather(*candidate.target.full, targetRows(rest)));
    return meanCosine(quadraticRegression(candidate, rest, ridge)) > meanCosine({Transform::linear(turn)});
}

/// The user's pairs, and the mutual matches of the rows that have none.
RowPairs pairsToPredictFrom(const Candidate &candidate)
{
    const RowPairs matches = candidate.matching(RowSelection().trainingRows).mutual();
    return merged(candidate.pairs, apartFrom(matches, merged(candidate.pairs, candidate.validation)));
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
    Candidate &candidate = run.candidate;
    // The kernel is for centred rows of length 1.
    if (!candidate.target.isCentredAndUnit())
        return;
    const RowPairs pairs = pairsToPredictFrom(candidate);
    const Index fewer = std::min(candidate.source.trainingRows, candidate.target.trainingRows);
    // When more pairs are brought in, the map stays of the kind that was judged.
    if (candidate.map.fitted != Fitted::ByRegression
        && (10 * std::ssize(pairs) < 7 * fewer || !beatsRotation(candidate, pairs, ridge, run.random)))
        return;
    Chain map = quadraticRegression(candidate, pairs, ridge);
    candidate.source.expand();
    candidate.target.expand();
    candidate.map = {std::move(map), {}, Fitted::ByRegression};
}

} // namespace alignscope::stage

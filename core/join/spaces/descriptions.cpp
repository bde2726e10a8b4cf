#include "core/join/spaces/descriptions.h"

#include "core/compute/rows.h"
#include "core/data/random.h"
#include "core/estimate/features.h"
#include "core/estimate/regression.h"

namespace alignscope {
namespace {

/// More rows, or more pairs, would hardly change the choice.
constexpr Index rowsToDescribe = 4000;
constexpr Index pairsToChooseBy = 600;

/// For each of some rows, the share of the variance of `y` that a regression leaves, fitted without that row's third.
/// Rows that follow each other may be near copies, as in a time series, so they are left out in runs.
Matrix heldOutErrors(const Matrix &x, const Matrix &y)
{
    constexpr Index thirds = 3;
    const Indices chosen = evenlySpaced(x.rows(), pairsToChooseBy);
    std::vector errors{Matrix(0, 1)};
    for (Index fold = 0; fold < thirds; ++fold) {
        Indices fitted;
        Indices leftOut;
        for (const Index row : chosen)
            (row * 7 * thirds / x.rows() % thirds == fold ? leftOut : fitted).push_back(row);
        if (fitted.size() > 1 && !leftOut.empty()) {
            const Matrix predicted =
                transformed(gather(x, leftOut), ridgeRegression(gather(x, fitted), gather(y, fitted)));
            errors.emplace_back((predicted - gather(y, leftOut)).rowwise().squaredNorm()
                                / std::max(spreadOf(y), 1e-30));
        }
    }
    return stacked(errors);
}

/// The first, unless the second is clearly better.
Chain betterOf(std::array<Chain, 2> two, const Member &member, const std::vector<Indices> &rows,
               const std::vector<Matrix> &partners)
{
    std::vector gains{Matrix(0, 1)};
    for (size_t place = 0; place < rows.size(); ++place) {
        const Matrix vectors = member.vectorsOf(rows[place]);
        gains.emplace_back(heldOutErrors(transformed(vectors, two[0]), partners[place])
                           - heldOutErrors(transformed(vectors, two[1]), partners[place]));
    }
    return std::move(two.at(standardErrorsAboveZero(stacked(gains).col(0)) > 1.5 ? 1 : 0));
}

} // namespace

Chain bestDescription(const Member &member, bool byKernel, Index count, const std::vector<Indices> &rows,
                      const std::vector<Matrix> &partners, Random random)
{
    // A row that is a kernel's centre stands out. Were it one in every member, that alone would tell its partners.
    const Matrix first = member.vectorsOf(member.firstRows(rowsToDescribe));
    const Matrix sample = gather(first, random.sample(first.rows(), first.rows()));
    const auto describe = byKernel ? kernelComponents : principalComponents;
    return betterOf({describe(sample, count, false), describe(sample, count, true)}, member, rows, partners);
}

Matrix bothSummaries(const Matrix &vectors)
{
    constexpr Index components = 8;
    const Matrix plain = transformed(vectors, principalComponents(vectors, components, false));
    const Matrix standardised = transformed(vectors, principalComponents(vectors, components, true));
    Matrix both(vectors.rows(), plain.cols() + standardised.cols());
    both << plain, standardised;
    return both;
}

void placeByRegression(Member &member, const Indices &rows, const Matrix &partners, Random &random)
{
    const Matrix vectors = member.vectorsOf(rows);
    const Chain description = betterOf({bestDescription(member, false, 300, {rows}, {partners}, random.fork()),
                                        bestDescription(member, true, 128, {rows}, {partners}, random.fork())},
                                       member, {rows}, {partners});
    const Matrix described = transformed(vectors, description);
    Chain regression = ridgeRegression(described, partners);
    // A regression crowds its rows toward the centre, where they would be everyone's neighbours.
    regression[1].values *= static_cast<float>(
        std::sqrt(spreadOf(partners) / std::max(spreadOf(transformed(described, regression)), 1e-30)));
    member.into = followedBy(description, regression);
    member.back = ridgeRegression(partners, vectors);
}

} // namespace alignscope

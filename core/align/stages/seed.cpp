#include "core/align/stages/seed.h"

#include "core/align/run.h"

#include "core/align/stages/cluster_seed.h"
#include "core/align/stages/find_modes.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/sort.h"
#include "core/data/synthetic.h"

namespace alignscope::stage {
namespace {

/// Cuts `count` sorted values into runs that are single values at both ends and widen toward the middle, where sorted
/// similarities are nearly a straight line.
Indices profileEdges(Index count)
{
    Indices edges{0};
    while (edges.back() < count) {
        const Index toEnd = std::min(edges.back(), count - edges.back());
        edges.push_back(std::min(count, edges.back() + 1 + toEnd / 12));
    }
    return edges;
}

/// Describes each row by its sorted similarities to the others, which no rotation changes (Artetxe et al. 2018).
/// Each run of the profile is kept as its sum over √length, which keeps inner products but not a rows × rows matrix.
Matrix similarityProfiles(const MatrixView &rows)
{
    // For X = U·S·Vᵀ, the similarities U·S·Uᵀ are those of the rows of X·V·S^(−1/2).
    const Matrix softened =
        product(rows, scaledAxes(principalAxes(rows, std::min(manyDimensions, rows.rows()), 2), -0.25));
    const Indices edges = profileEdges(rows.rows());
    Matrix profiles(rows.rows(), std::ssize(edges) - 1);
    parallelRows(rows.rows(), 64, [&](Index first, Index count) {
        Matrix similarities = productABt(softened.middleRows(first, count), softened);
        sortEachRow(similarities);
        for (Index run = 0; run < profiles.cols(); ++run) {
            const Index length = edges[run + 1] - edges[run];
            profiles.block(first, run, count, 1) =
                similarities.middleCols(edges[run], length).rowwise().sum() / std::sqrt(static_cast<float>(length));
        }
    });
    return unitRows(centred(unitRows(std::move(profiles))));
}

Matrix fromStructure(const Candidate &candidate, Index rows)
{
    rows = std::min({rows, candidate.source.trainingRows, candidate.target.trainingRows});
    const auto profiles = [&](const WorkingSide &side) {
        const MatrixView top = side.full->topRows(rows);
        return candidate.isWide() && side.axes ? similarityProfiles(product(top, *side.axes)) : similarityProfiles(top);
    };
    return candidate.procrustesOn(
        Matching(profiles(candidate.source), profiles(candidate.target), candidate.rejected).both());
}

} // namespace

void Seed::describe(OptionBinder &bind)
{
    bind.choice(from, {"seed-from", "Start from"}, {"auto", "structure", "clusters", "pairs", "random", "angle", "mmd"},
                "Structure matches rows by their sorted similarities within their own side. Clusters matches k-means "
                "centres, for sides that share no items. MMD searches as the stage modes does. Auto "
                "uses the pairs if there are any, and otherwise structure.")
        .basic();
    bind.number(rows, {"seed-rows", "Rows for the seed"}, {2, 1e5},
                "Compare structure or clusters on this many of the first rows.");
    bind.number(angle, {"seed-angle", "Angle"}, {-360, 360},
                "For a start from an angle: the rotation of the first two coordinates, in degrees clockwise. At 0 the "
                "map begins as the identity.");
    bind.toggle(mirrored, {"seed-mirrored", "Mirrored"},
                "For a start from an angle: negate the second coordinate first.");
}

double Seed::cost(Shape &shape) const
{
    const auto n = static_cast<double>(std::min(shape.rows, rows));
    if (from == From::Clusters)
        return 5e6 * n;
    if (from == From::Mmd)
        return 2 * FindModes().cost(shape);
    const bool structure = from == From::Structure || from == From::Auto;
    const Index width = std::min(shape.fullWidth, manyDimensions);
    const double profiles = n * n * static_cast<double>(4 * width + 1200)
        + 4 * n * static_cast<double>(width * shape.fullWidth) + decompositionCost(width);
    return decompositionCost(shape.width) + (structure ? profiles : 0);
}

void Seed::run(Run &run) const
{
    Candidate &candidate = run.candidate;
    if (from == From::Angle)
        candidate.setMap(planeTurn(angle, mirrored, candidate.source.width(), candidate.target.width()));
    else if (from == From::Clusters)
        candidate.setMap(seedFromClusters(candidate.source.top(rows), candidate.target.top(rows), run.random));
    else if (from == From::Mmd)
        candidate.setMap(mapOfLeastMmd(run));
    else if (from == From::Random)
        candidate.setMap(
            nearestOrthogonal(run.random.normalMatrix(candidate.source.width(), candidate.target.width())));
    else if (from == From::Structure || candidate.allPairs().empty())
        candidate.setMap(fromStructure(candidate, rows));
    else
        candidate.setMap(candidate.procrustesOn(candidate.allPairs()));
}

} // namespace alignscope::stage

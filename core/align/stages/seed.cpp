#include "core/align/stages/stage.h"

#include "core/align/stages/cluster_seed.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/sort.h"
#include "core/data/synthetic.h"

namespace alignscope {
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
    // For X = U·S·Vᵀ, the similarities U·S·Uᵀ are X·(XᵀX)^(−1/2)·Xᵀ.
    const Matrix softened = product(rows, matrixPower(principalAxes(rows), -0.5));
    const Indices edges = profileEdges(rows.rows());
    Matrix profiles(rows.rows(), std::ssize(edges) - 1);
    parallelRows(rows.rows(), 64, [&](Index first, Index count) {
        Matrix similarities(count, rows.rows());
        tileProduct(Form::ABt, softened.middleRows(first, count), rows, similarities);
        sortEachRow(similarities);
        for (Index run = 0; run < profiles.cols(); ++run) {
            const Index length = edges[run + 1] - edges[run];
            profiles.block(first, run, count, 1) =
                similarities.middleCols(edges[run], length).rowwise().sum() / std::sqrt(static_cast<float>(length));
        }
    });
    return unitRows(centred(unitRows(std::move(profiles))));
}

Matrix fromStructure(const State &state, Index rows)
{
    rows = std::min({rows, state.source.trainingRows, state.target.trainingRows});
    const auto profiles = [&](const WorkingSide &side) { return similarityProfiles(side.full->topRows(rows)); };
    return state.procrustesOn(Matching(profiles(state.source), profiles(state.target), state.rejected).both());
}

} // namespace

StageType seedStage()
{
    StageType type;
    type.description = {
        "seed",
        "Seed",
        "Makes a first orthogonal map.",
        {OptionSpec::choice("seed-from", "Start from", {"auto", "structure", "clusters", "pairs", "random", "angle"},
                            "Structure matches rows by their sorted similarities within their own side. Clusters "
                            "matches cluster centres, for sides that share no items. "
                            "Auto uses the pairs if there are any, and otherwise structure.")
             .basic(),
         OptionSpec::integer("seed-rows", "Rows for the seed", 2000, 2, 1e5,
                             "Compare structure or clusters on this many of the first rows."),
         OptionSpec::real("seed-angle", "Angle", 0, -360, 360,
                          "For a start from an angle: the turn of the first two coordinates, in degrees clockwise. At "
                          "0 the map begins as the identity."),
         OptionSpec::toggle("seed-mirrored", "Mirrored", false,
                            "For a start from an angle: negate the second coordinate first.")}};
    type.needsPairs = [](const Options &options) { return options.choice("seed-from") == "pairs"; };
    type.cost = [](const Options &options, const StageSpec &, Shape &shape) {
        const auto rows = static_cast<double>(std::min(shape.rows, options.integer("seed-rows")));
        const bool structure = options.choice("seed-from") == "structure" || options.choice("seed-from") == "auto";
        if (options.choice("seed-from") == "clusters")
            return 5e6 * rows;
        return decompositionCost(shape.width)
            + (structure ? rows * rows * static_cast<double>(4 * shape.fullWidth + 1200) : 0);
    };
    type.run = [](Run &run, const Options &options, const StageSpec &) {
        State &state = run.state;
        const std::string &from = options.choice("seed-from");
        if (from == "angle")
            state.setMap(planeTurn(options.real("seed-angle"), options.isOn("seed-mirrored"), state.source.width(),
                                   state.target.width()));
        else if (from == "clusters")
            state.setMap(seedFromClusters(state.source.top(options.integer("seed-rows")),
                                          state.target.top(options.integer("seed-rows")), run.random));
        else if (from == "random")
            state.setMap(nearestOrthogonal(run.random.normalMatrix(state.source.width(), state.target.width())));
        else if (from == "structure" || state.pairs.empty())
            state.setMap(fromStructure(state, options.integer("seed-rows")));
        else
            state.setMap(state.procrustesOn(state.pairs));
    };
    return type;
}

} // namespace alignscope

#include "core/align/stages/correlate.h"

#include "core/align/run.h"
#include "core/compute/rows.h"
#include "core/estimate/cca.h"
#include "core/estimate/features.h"

namespace alignscope::stage {
namespace {

constexpr Index describedRows = 4000;
/// MMD sees little in further components, and its rounds would cost their cube.
constexpr Index widthForMmd = 48;

Clusters leadingClusters(const WorkingSide &side, Index count, Random &random)
{
    return kMeans(side.top(describedRows).leftCols(std::min(widthForMmd, side.width())), count, random, {.rounds = 6});
}

} // namespace

void Components::describe(OptionBinder &bind)
{
    bind.choice(
        of, {"components-of", "Components of"}, {"columns", "standardised", "kernel", "source-kernel"},
        "The columns as they are, or each brought to one spread, or a Gaussian kernel of those on 400 rows. The "
        "last takes the kernel for the source alone.");
    bind.number(count, {"components", "Components"}, {1, 1e5}, "The most components to keep.");
    bind.number(clusters, {"component-clusters", "Clusters"}, {0, 1e4},
                "Also sum each side up by this many k-means centres, once for all folds.");
}

double Components::cost(Shape &shape) const
{
    shape.width = std::min(count, of == Of::Columns || of == Of::Standardised ? shape.fullWidth : count);
    return (principalAxesCost(std::min(shape.rows, describedRows), shape.fullWidth, count)
            + static_cast<double>(2 * shape.rows * shape.fullWidth * shape.width))
        / 5;
}

void Components::run(Run &run) const
{
    BySide<WorkingSide> sides{run.candidate.source, run.candidate.target};
    std::array draws{run.random.fork(), run.random.fork()};
    forBothSides([&](Side which) {
        WorkingSide &side = sides[which];
        const MatrixView rows = side.top(describedRows);
        const bool byKernel = of == Of::Kernel || (of == Of::KernelOfSource && which == Side::Source);
        side.normalisation =
            byKernel ? kernelComponents(rows, count) : principalComponents(rows, count, of == Of::Standardised);
        side.restoration.reset();
        side.working = side.full = std::make_shared<const Matrix>(transformed(*side.full, side.normalisation));
        if (clusters > 0)
            side.clusters =
                std::make_shared<const Clusters>(leadingClusters(side, clusters, draws.at(static_cast<size_t>(which))));
    });
    run.candidate.source = std::move(sides.source);
    run.candidate.target = std::move(sides.target);
    run.candidate.setIdentity();
}

void Cca::describe(OptionBinder &bind)
{
    bind.number(ridge, {"cca-ridge", "Ridge of CCA"}, {0, 1e6},
                "Added to each variance: this, times the side's total variance, over the number of pairs.");
    bind.number(mmdRounds, {"mmd-rounds", "Rounds of MMD"}, {0, 1e4},
                "Each round couples k-means centres of the two sides by a kernel, and solves CCA for those and the "
                "pairs together, on the first 48 components.");
}

double Cca::cost(Shape &shape) const
{
    const Index width = std::min({shape.width, shape.pairs, mmdRounds > 0 ? widthForMmd : shape.width});
    return static_cast<double>(1 + mmdRounds)
        * (decompositionCost(width) + 6 * static_cast<double>(shape.pairs * shape.width * width));
}

void Cca::run(Run &run) const
{
    Candidate &candidate = run.candidate;
    BySide<Matrix> rows = candidate.rowsOf(candidate.allPairs());
    const auto pairs = static_cast<double>(rows.source.rows());
    // The more pairs, the better the correlations are known, and the more the best directions can be trusted.
    const CcaSettings settings{ridge / pairs, 2 + 2 * pairs / (pairs + 25)};
    BySide<Chain> maps;
    BySide<Clusters> clusters;
    for (const Side side : bothSides) {
        const WorkingSide &working = candidate[side];
        if (mmdRounds > 0) {
            // MMD takes the sides to have the same shares, and then all rows know the centre better than the pairs do.
            const bool known = working.clusters && working.working == working.full;
            clusters[side] = known ? *working.clusters : leadingClusters(working, clustersForMmd, run.random);
            const Index width = clusters[side].centres.cols();
            rows[side] = rows[side].leftCols(width).eval();
            maps[side] = {Transform::linear(Matrix::Identity(working.width(), width))};
        } else {
            maps[side] = {Transform::shift(-meanRow(rows[side]))};
            rows[side] = centred(std::move(rows[side]));
        }
    }
    BySide<Matrix> matrices = mmdRounds > 0 ? ccaWithMmd(rows.source, rows.target, clusters, mmdRounds, settings)
                                            : cca(rows.source, rows.target, settings);
    for (const Side side : bothSides) {
        maps[side] = followedBy(std::move(maps[side]), {Transform::linear(std::move(matrices[side]))});
        // A few directions may be all that correlate, and then a row's length says as much as its direction.
        const Chain lift = lifting(transformed(candidate[side].top(300), maps[side]), 0.7F);
        maps[side] = followedBy(std::move(maps[side]), {lift.begin() + 1, lift.end()});
    }
    candidate.setMap(std::move(maps));
    candidate.map.fitted = Fitted::WithTranslation;
}

} // namespace alignscope::stage

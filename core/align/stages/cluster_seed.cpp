#include "core/align/stages/cluster_seed.h"

#include "core/compute/decompose.h"
#include "core/compute/k_means.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

namespace alignscope {
namespace {

/// Swaps pairs of `b`'s rows and columns for as long as that brings it nearer to `a`. Both are symmetric.
void improveBySwaps(const Matrix &a, Matrix &b, Indices &order)
{
    for (bool improved = true; improved;) {
        improved = false;
        for (Index i = 0; i < a.rows(); ++i) {
            for (Index j = 0; j < i; ++j) {
                const float ofThePair =
                    (a(i, i) - a(j, i)) * (b(j, i) - b(i, i)) + (a(i, j) - a(j, j)) * (b(j, j) - b(i, j));
                if ((a.row(i) - a.row(j)).dot(b.row(j) - b.row(i)) - ofThePair > 1e-5F) {
                    b.row(i).swap(b.row(j));
                    b.col(i).swap(b.col(j));
                    std::swap(order[i], order[j]);
                    improved = true;
                }
            }
        }
    }
}

/// The target's centres, in the order that makes their similarities most like the source's.
Matrix pairedUp(const Matrix &source, const Matrix &target, Random &random)
{
    constexpr int starts = 150;
    const Matrix wanted = productABt(source, source);
    const Matrix given = productABt(target, target);
    Indices best;
    float least = std::numeric_limits<float>::infinity();
    for (int start = 0; start < starts; ++start) {
        Indices order = random.sample(given.rows(), given.rows());
        Matrix ordered = given(order, order);
        improveBySwaps(wanted, ordered, order);
        if (const float distance = (ordered - wanted).squaredNorm(); distance < least) {
            least = distance;
            best = std::move(order);
        }
    }
    return gather(target, best);
}

} // namespace

Matrix seedFromClusters(const MatrixView &source, const MatrixView &target, Random &random)
{
    constexpr Index clusterings = 32;
    constexpr KMeansSettings thorough{.rounds = 20, .spherical = true};
    const Index count = std::min<Index>({20, source.rows(), target.rows()});
    Matrix ofSource(clusterings * count, source.cols());
    Matrix ofTarget(clusterings * count, target.cols());
    std::vector<Random> draws;
    std::generate_n(std::back_inserter(draws), clusterings, [&] { return random.fork(); });
    parallelFor(clusterings, [&](Index index, int) {
        const Matrix from = kMeans(source, count, draws[index], thorough).centres;
        const Matrix to = kMeans(target, count, draws[index], thorough).centres;
        ofSource.middleRows(index * count, count) = from;
        ofTarget.middleRows(index * count, count) = pairedUp(from, to, draws[index]);
    });
    return procrustes(ofSource, ofTarget);
}

} // namespace alignscope

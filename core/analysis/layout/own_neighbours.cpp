#include "core/analysis/layout/own_neighbours.h"

#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/top_k_approximate.h"
#include "core/data/random.h"

#include <algorithm>

namespace alignscope {

Neighbours neighboursAmongThemselves(const MatrixView &rows, Index k)
{
    constexpr Index parts = 6;
    constexpr Index each = approximateNeighbourCount;
    if (rows.rows() < 6000 || rows.cols() < 96)
        return topK(rows, rows, k);

    // A row's neighbours fall evenly into random parts, and one pass over two parts serves both.
    std::array<Indices, parts> members;
    const Indices shuffled = Random(0).sample(rows.rows(), rows.rows());
    for (Index i = 0; i < rows.rows(); ++i)
        members[i % parts].push_back(shuffled[i]);
    decltype(Neighbours::rows) candidates(rows.rows(), parts * each);
    const auto note = [&](const Neighbours &lists, Index from, Index among) {
        for (Index i = 0; i < lists.rows.rows(); ++i) {
            for (Index place = 0; place < each; ++place)
                candidates(members[from][i], among * each + place) =
                    static_cast<std::int32_t>(members[among][lists.rows(i, place)]);
        }
    };
    for (Index a = 0; a < parts; ++a) {
        const Matrix first = gather(rows, members[a]);
        for (Index b = a; b < parts; ++b) {
            const TwoWayNeighbours lists = approximateNeighbours(first, gather(rows, members[b]));
            note(lists.forward, a, b);
            note(lists.backward, b, a);
        }
    }

    Neighbours best{Matrix(rows.rows(), k), decltype(Neighbours::rows)(rows.rows(), k)};
    parallelRows(rows.rows(), 512, [&](Index first, Index count) {
        std::array<std::pair<float, std::int32_t>, parts * each> scored;
        for (Index row = first; row < first + count; ++row) {
            for (Index i = 0; i < candidates.cols(); ++i)
                scored[i] = {-rows.row(row).dot(rows.row(candidates(row, i))), candidates(row, i)};
            std::ranges::sort(scored);
            for (Index i = 0; i < k; ++i) {
                best.scores(row, i) = -scored[i].first;
                best.rows(row, i) = scored[i].second;
            }
        }
    });
    return best;
}

} // namespace alignscope

#pragma once

#include "core/data/matrix.h"

namespace alignscope {

/// t-SNE's sums over all pairs of points in a plane, in O(n log n), by Barnes and Hut's method: a far cell of a k-d
/// tree acts as one point at its centre of mass. Nearby points share one walk through the tree.
class Repulsion
{
public:
    /// With q = 1 / (1 + ‖pᵢ − pⱼ‖²), sets row i of `forces` to Σⱼ q²·(pᵢ − pⱼ), and returns Σ q over all i ≠ j.
    /// `points` is n × 2, with the same n at every call. They should move little between calls, as the tree is only
    /// sorted anew at every few.
    double sum(const Matrix &points, Matrix &forces);

private:
    struct Point
    {
        Eigen::Array2f at;
        Index row;
    };
    struct Cell
    {
        Eigen::Array2f low;
        Eigen::Array2f high;
        Eigen::Array2f centre;
        float squaredDiagonal;
        std::int32_t first; ///< Into m_points.
        std::int32_t count;
    };
    struct Masses;

    void split(size_t cell, bool sorts);
    void collect(size_t cell, const Cell &around, Masses &masses) const;

    std::vector<Point> m_points;
    std::vector<Cell> m_cells; ///< A heap: the root is 1, and the halves of cell i are 2i and 2i + 1.
    Index m_calls = 0;
};

} // namespace alignscope

// The symmetric eigenproblem: Householder reflections make the matrix tridiagonal, and the implicit QL method makes
// that diagonal (Golub and Van Loan, section 8.3). Eigenvalues are worked out in float64, and eigenvectors in float32.

#include "core/compute/decompose.h"
#include "core/compute/eigensolver_loops.h"
#include "core/compute/householder.h"
#include "core/compute/scheduler.h"

#include <algorithm>
#include <numeric>

namespace alignscope {
namespace {

/// A = Q·T·Qᵀ, with Q = Hₙ₋₁ ⋯ H₁.
struct Tridiagonal
{
    std::vector<double> diagonal;
    std::vector<double> offDiagonal; ///< Entry i joins rows i and i + 1. The last is 0.
    Matrix reflections; ///< Hᵢ is row i, and is 0 from entry i on.
};

/// The sweep's product, for the leading `size` rows. Large matrices are shared out in parts of equal area.
Eigen::VectorXd sweptProduct(const SymmetricSweep &sweep, Index size)
{
    const Index parts = std::clamp<Index>(size * size / 100000, 1, 16);
    MatrixD sums = MatrixD::Zero(parts, size);
    const auto edge = [&](Index part) {
        return std::lround(static_cast<double>(size)
                           * std::sqrt(static_cast<double>(part) / static_cast<double>(parts)));
    };
    parallelFor(parts, [&](Index part, int) { sweepSymmetric(sweep, edge(part), edge(part + 1), &sums(part, 0)); });
    for (Index part = 1; part < parts; ++part)
        sums.row(0) += sums.row(part);
    return sums.row(0).transpose();
}

/// From the last row up. Each reflection's update of the rest waits for the next sweep, so that the matrix is read once
/// for each row.
Tridiagonal tridiagonalise(const MatrixView &symmetric)
{
    const Index n = symmetric.rows();
    MatrixD a = symmetric.cast<double>();
    Tridiagonal result{std::vector<double>(n), std::vector<double>(n), Matrix::Zero(n, n)};
    Eigen::VectorXd v = Eigen::VectorXd::Zero(n);
    Eigen::VectorXd w = v;
    for (Index i = n - 1; i >= 0; --i) {
        result.diagonal[i] = a(i, i) - 2 * v[i] * w[i];
        if (i == 0)
            break;
        Eigen::VectorXd u = a.row(i).head(i).transpose() - v[i] * w.head(i) - w[i] * v.head(i);
        const double length = u.norm();
        const double last = u[i - 1];
        result.offDiagonal[i - 1] = last < 0 ? length : -length;
        u[i - 1] -= result.offDiagonal[i - 1];
        u *= length > 1e-150 ? 1 / std::sqrt(length * (length + std::abs(last))) : 0;
        result.reflections.row(i).head(i) = u.transpose().cast<float>();

        w = sweptProduct({a.data(), n, v.data(), w.data(), u.data()}, i);
        w -= (w.dot(u) / 2) * u;
        v = std::move(u);
    }
    return result;
}

/// Rows that begin as the identity and take rotations in batches. They are stored in strips of columns, each of which
/// stays in a cache for a whole batch.
class RotatedRows
{
public:
    explicit RotatedRows(Index size)
        : m_size(size), m_strips(Matrix::Zero(blockCount(size, stripColumns) * size, stripColumns))
    {
        for (Index i = 0; i < size; ++i)
            m_strips(i / stripColumns * size + i, i % stripColumns) = 1;
    }

    void rotate(Index row, double cosine, double sine)
    {
        m_waiting.push_back({static_cast<std::int32_t>(row), static_cast<float>(cosine), static_cast<float>(sine)});
        if (m_waiting.size() >= 1U << 17U)
            applyWaiting();
    }

    Matrix rows(const Indices &which)
    {
        applyWaiting();
        Matrix chosen(std::ssize(which), m_size);
        for (Index first = 0; first < m_size; first += stripColumns) {
            const Index width = std::min(stripColumns, m_size - first);
            for (Index i = 0; i < chosen.rows(); ++i)
                chosen.row(i).segment(first, width) =
                    m_strips.row(first / stripColumns * m_size + which[i]).head(width);
        }
        return chosen;
    }

private:
    void applyWaiting()
    {
        parallelFor(m_strips.rows() / m_size,
                    [&](Index strip, int) { rotateStrip(&m_strips(strip * m_size, 0), m_waiting); });
        m_waiting.clear();
    }

    Index m_size;
    Matrix m_strips;
    std::vector<Rotation> m_waiting;
};

/// One QL step with Wilkinson's shift on the rows from `top` to `bottom`, which chases a bulge upward.
void qlStep(Tridiagonal &t, Index top, Index bottom, RotatedRows &vectors)
{
    std::vector<double> &d = t.diagonal;
    std::vector<double> &e = t.offDiagonal;
    const double slope = (d[top + 1] - d[top]) / (2 * e[top]);
    double along = d[bottom] - d[top] + e[top] / (slope + std::copysign(std::hypot(slope, 1.0), slope));
    double sine = 1;
    double cosine = 1;
    double moved = 0;
    for (Index i = bottom - 1; i >= top; --i) {
        const double bulge = sine * e[i];
        const double kept = cosine * e[i];
        const double length = std::sqrt(bulge * bulge + along * along);
        e[i + 1] = length;
        sine = length > 0 ? bulge / length : 0;
        cosine = length > 0 ? along / length : 1;
        const double lower = d[i + 1] - moved;
        const double mixed = (d[i] - lower) * sine + 2 * cosine * kept;
        moved = sine * mixed;
        d[i + 1] = lower + moved;
        along = cosine * mixed - kept;
        vectors.rotate(i, cosine, sine);
    }
    d[top] -= moved;
    e[top] = along;
    e[bottom] = 0;
}

void diagonalise(Tridiagonal &t, RotatedRows &vectors)
{
    const Index n = std::ssize(t.diagonal);
    double largest = 0;
    for (Index i = 0; i < n; ++i)
        largest = std::max(largest, std::abs(t.diagonal[i]) + std::abs(t.offDiagonal[i]));
    // Far below the rounding error of the float32 input.
    const double negligible = 1e-11 * largest;
    for (Index top = 0; top < n;) {
        Index bottom = top;
        while (std::abs(t.offDiagonal[bottom]) > negligible)
            ++bottom;
        if (bottom == top)
            ++top;
        else
            qlStep(t, top, bottom, vectors);
    }
}

} // namespace

Spectrum symmetricSpectrum(const MatrixView &symmetric, Index count)
{
    requireFinite(symmetric);
    const Index n = symmetric.rows();
    Tridiagonal t = tridiagonalise(symmetric);
    RotatedRows rotated(n);
    diagonalise(t, rotated);

    Indices order(n);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return t.diagonal[a] > t.diagonal[b]; });
    order.resize(std::min(n, count));
    Matrix vectors = rotated.rows(order);
    constexpr Index panel = 64;
    for (Index first = 0; first < n; first += panel) {
        const Index end = std::min(first + panel, n);
        reflectRows(vectors.leftCols(end), t.reflections.block(first, 0, end - first, end),
                    ReflectionOrder::FirstToLast);
    }
    Vector values(vectors.rows());
    for (Index i = 0; i < values.size(); ++i)
        values[i] = static_cast<float>(t.diagonal[order[i]]);
    return Spectrum::fromRows(std::move(values), std::move(vectors));
}

} // namespace alignscope

#include "core/analysis/rotation_sums.h"

#include "core/compute/scheduler.h"

#include <algorithm>
#include <complex>
#include <numbers>
#include <utility>

namespace alignscope {
namespace {

using Complex = std::complex<double>;
constexpr double turn = 2 * std::numbers::pi;
/// Beyond this many σ a Gaussian is below 4e-6, and counts as zero.
constexpr double reach = 5;

struct Polar
{
    double radius;
    double angle;
};

/// Sorted by radius.
std::vector<Polar> toPolar(const MatrixView &points)
{
    std::vector<Polar> polar(points.rows());
    for (Index i = 0; i < points.rows(); ++i)
        polar[i] = {points.row(i).cast<double>().norm(), std::atan2(double{points(i, 1)}, double{points(i, 0)})};
    std::sort(polar.begin(), polar.end(), [](const Polar &a, const Polar &b) { return a.radius < b.radius; });
    return polar;
}

/// Σ k(a turned by θ, b) at `angles` angles, from the pairs that come within reach. `sign` is −1 to mirror `a`.
Eigen::ArrayXd sumClosePairs(const std::vector<Polar> &a, const std::vector<Polar> &b, double sigma, Index angles,
                             int sign)
{
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(angles);
    const double step = turn / static_cast<double>(angles);
    auto first = b.begin();
    for (const Polar &from : a) {
        WorkScope::current().checkpoint();
        while (first != b.end() && first->radius < from.radius - reach * sigma)
            ++first;
        // Within reach, d² ≥ 4rs·sin²(δ/2) bounds the angle between the two points.
        const double least = std::sqrt(from.radius * std::max(from.radius - reach * sigma, 0.0));
        const double spread = 2 * least > reach * sigma ? 2 * std::asin(reach * sigma / (2 * least)) : turn / 2;
        for (auto to = first; to != b.end() && to->radius < from.radius + reach * sigma; ++to) {
            // Two whole turns keep the indices positive.
            const double meeting = sign * from.angle - to->angle + 2 * turn;
            const auto begin = static_cast<Index>((meeting - spread) / step) + 1;
            const Index end = std::min(static_cast<Index>((meeting + spread) / step) + 1, begin + angles);
            for (Index i = begin; i < end; ++i) {
                const double chord = std::sin(static_cast<float>((meeting - static_cast<double>(i) * step) / 2));
                const double square =
                    std::pow(from.radius - to->radius, 2) + 4 * from.radius * to->radius * chord * chord;
                sums[i % angles] += std::exp(static_cast<float>(-square / (2 * sigma * sigma)));
            }
        }
    }
    return sums;
}

RotationSums byClosePairs(const std::vector<Polar> &x, const std::vector<Polar> &y, double sigma, Index angles)
{
    return {sumClosePairs(x, y, sigma, angles, 1), sumClosePairs(x, y, sigma, angles, -1),
            sumClosePairs(x, x, sigma, 1, 1)[0], sumClosePairs(y, y, sigma, 1, 1)[0]};
}

/// Evenly spaced radii, with the harmonics that matter at each.
class RadialGrid
{
public:
    static constexpr Index stencil = 6;

    RadialGrid(double radius, double sigma)
        : m_sigma(sigma), m_spacing(std::min(sigma / 3, radius / 8)),
          m_nodes(static_cast<Index>(radius / m_spacing) + stencil)
    {
    }

    Index nodes() const { return m_nodes; }
    double radius(Index node) const { return static_cast<double>(node) * m_spacing; }
    Index band() const { return static_cast<Index>(std::min(reach * m_sigma / m_spacing + 1, 1e6)); }
    /// e⁻ᶻIₘ(z) falls like a Gaussian in m, of deviation √z.
    Index harmonics(Index node) const { return static_cast<Index>(reach * radius(node) / m_sigma) + 8; }

    /// Row a, column m: Σᵢ wₐ(rᵢ)·eⁱᵐᵠ, with w the weights of Lagrange interpolation between the nearest nodes.
    Eigen::Array<Complex, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>
    spread(const std::vector<Polar> &points) const
    {
        decltype(spread(points)) sums;
        sums.setZero(m_nodes, harmonics(m_nodes));
        Eigen::Array<Complex, 1, Eigen::Dynamic> powers(sums.cols());
        for (const Polar &point : points) {
            const Index first = std::max<Index>(0, static_cast<Index>(point.radius / m_spacing) - stencil / 2 + 1);
            const Index count = harmonics(first + stencil);
            const Complex unit = std::polar(1.0, point.angle);
            powers[0] = 1;
            // Doubling the known powers, so that the products do not wait for each other.
            for (Index known = 1; known < count; known *= 2) {
                const Index more = std::min(known, count - known);
                powers.segment(known, more) = powers.head(more) * (powers[known - 1] * unit);
            }
            const double place = point.radius / m_spacing - static_cast<double>(first);
            for (Index node = 0; node < stencil; ++node) {
                double weight = 1;
                for (Index other = 0; other < stencil; ++other)
                    weight *=
                        other == node ? 1 : (place - static_cast<double>(other)) / static_cast<double>(node - other);
                sums.row(first + node).head(count) += weight * powers.head(count);
            }
        }
        return sums;
    }

    /// The Gaussian's harmonics between two radii, each m > 0 doubled to stand for −m too.
    void kernelHarmonics(Index a, Index b, Eigen::ArrayXd &values) const
    {
        const double z = radius(a) * radius(b) / (m_sigma * m_sigma);
        // Miller's method: the recurrence is stable downward, and the harmonics must sum to the value at δ = 0.
        values.resize(harmonics(std::min(a, b)));
        double above = 0;
        double here = 1e-280;
        const double twoOverZ = 2 / std::max(z, 1e-16);
        for (Index m = values.size() - 1; m >= 0; --m) {
            values[m] = here;
            above = std::exchange(here, static_cast<double>(m) * twoOverZ * here + above);
        }
        values[0] /= 2;
        values /= values.sum();
        values *= std::exp(-std::pow((radius(a) - radius(b)) / m_sigma, 2) / 2);
    }

private:
    double m_sigma;
    double m_spacing;
    Index m_nodes;
};

Eigen::ArrayXd evaluateSeries(const Eigen::ArrayXcd &coefficients, Index angles)
{
    std::vector<Complex> roots(angles);
    for (Index i = 0; i < angles; ++i)
        roots[i] = std::polar(1.0, -turn * static_cast<double>(i) / static_cast<double>(angles));
    Eigen::ArrayXd values = Eigen::ArrayXd::Zero(angles);
    for (Index i = 0; i < angles; ++i) {
        for (Index m = 0, root = 0; m < coefficients.size(); ++m, root += root + i < angles ? i : i - angles)
            values[i] += coefficients[m].real() * roots[root].real() - coefficients[m].imag() * roots[root].imag();
    }
    return values;
}

RotationSums byHarmonics(const std::vector<Polar> &x, const std::vector<Polar> &y, const RadialGrid &grid, Index angles)
{
    const auto ofX = grid.spread(x);
    const auto ofY = grid.spread(y);
    Eigen::ArrayXcd turned = Eigen::ArrayXcd::Zero(ofX.cols());
    Eigen::ArrayXcd mirrored = turned;
    RotationSums sums;
    Eigen::ArrayXd kernel;
    Eigen::ArrayXcd fieldX(ofX.cols());
    Eigen::ArrayXcd fieldY(ofX.cols());
    for (Index a = 0; a < grid.nodes(); ++a) {
        WorkScope::current().checkpoint();
        // Each pair of radii once: the nodes from `a` outward, with `a` itself at half weight, are then used both ways.
        const Index count = grid.harmonics(a);
        fieldX.head(count).setZero();
        fieldY.head(count).setZero();
        for (Index b = a; b < std::min(grid.nodes(), a + grid.band() + 1); ++b) {
            grid.kernelHarmonics(a, b, kernel);
            kernel *= b == a ? 0.5 : 1;
            fieldX.head(count) += kernel * ofX.row(b).head(count).transpose();
            fieldY.head(count) += kernel * ofY.row(b).head(count).transpose();
        }
        const auto atX = ofX.row(a).head(count).transpose();
        const auto atY = ofY.row(a).head(count).transpose();
        turned.head(count) += atX * fieldY.head(count).conjugate() + fieldX.head(count) * atY.conjugate();
        mirrored.head(count) += (atX * fieldY.head(count) + fieldX.head(count) * atY).conjugate();
        sums.withinSource += 2 * (atX * fieldX.head(count).conjugate()).sum().real();
        sums.withinTarget += 2 * (atY * fieldY.head(count).conjugate()).sum().real();
    }
    sums.turned = evaluateSeries(turned, angles);
    sums.mirrored = evaluateSeries(mirrored, angles);
    return sums;
}

} // namespace

RotationSums rotationSums(const MatrixView &source, const MatrixView &target, double sigma, Index angles)
{
    const std::vector<Polar> x = toPolar(source);
    const std::vector<Polar> y = toPolar(target);
    const auto m = static_cast<double>(x.size());
    const auto n = static_cast<double>(y.size());
    const double radius = std::max({x.back().radius, y.back().radius, 1e-9});

    // Rough nanoseconds of each way.
    const double fine = radius / sigma;
    const double closePairs = m * n * std::min(1.0, 20 / fine) * (20 + 100 * static_cast<double>(angles) / fine);
    const double harmonics = 800 * fine * fine + 20 * (m + n) * fine;
    RotationSums sums = fine > 20 && (closePairs < harmonics || fine > 1000)
        ? byClosePairs(x, y, sigma, angles)
        : byHarmonics(x, y, RadialGrid(radius, sigma), angles);
    sums.turned /= m * n;
    sums.mirrored /= m * n;
    sums.withinSource /= m * m;
    sums.withinTarget /= n * n;
    return sums;
}

} // namespace alignscope

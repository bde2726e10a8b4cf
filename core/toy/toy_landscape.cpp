#include "core/toy/toy_landscape.h"

#include "core/analysis/rotation_sums.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/synthetic.h"
#include "core/toy/witness.h"

namespace alignscope {
namespace {

/// MMD² is a sum over the kernel's Gaussians, so kernels that share Gaussians share their curves.
class GaussianCurves
{
public:
    GaussianCurves(const Toy &toy, const std::vector<GaussianKernel> &kernels, Index angles, Detail detail)
        : m_angles(angles)
    {
        std::vector<std::pair<double, std::array<Curve, 2> *>> work;
        for (const GaussianKernel &kernel : kernels) {
            for (const double sigma : kernel.sigmas) {
                if (const auto [entry, isNew] = m_curves.try_emplace(key(sigma)); isNew)
                    work.emplace_back(sigma, &entry->second);
            }
        }
        const double narrow = detail == Detail::Coarse ? toy.radius() / 30 : 0;
        parallelFor(std::ssize(work), [&](Index index, int) {
            const double sigma = work[index].first;
            const Index points = sigma < narrow ? std::min<Index>(400, toy.source.rows()) : toy.source.rows();
            const RotationSums sums =
                rotationSums(toy.source.topRows(points), toy.target.topRows(points), sigma, angles);
            // Each point's kernel with itself is 1. On fewer points, the bias must still be that of all.
            const auto n = static_cast<double>(points);
            double within = ((sums.withinSource + sums.withinTarget) * n - 2) / (n - 1);
            if (toy.estimator() == Estimator::Biased)
                within += (2 - within) / static_cast<double>(toy.source.rows());
            *work[index].second = {within - 2 * sums.turned, within - 2 * sums.mirrored};
        });
    }

    Curve mmd(const GaussianKernel &kernel, bool mirror) const
    {
        Curve sum = Curve::Zero(m_angles);
        for (const double sigma : kernel.sigmas)
            sum += m_curves.at(key(sigma))[mirror ? 1 : 0];
        return sum;
    }

private:
    static long key(double sigma) { return std::lround(1e5 * std::log(sigma)); }

    Index m_angles;
    std::map<long, std::array<Curve, 2>> m_curves;
};

Curve pairedCurve(const Toy &toy, Index angles, bool mirror)
{
    Curve curve = Curve::Zero(angles);
    if (toy.pairs == 0)
        return curve;
    const auto x = toy.source.topRows(toy.pairs);
    const auto y = toy.target.topRows(toy.pairs);
    const double lengths = x.cast<double>().squaredNorm() + y.cast<double>().squaredNorm();
    const Matrix cross = productAtB(x, y);
    for (Index i = 0; i < angles; ++i)
        curve[i] = lengths - 2 * cross.cwiseProduct(planeTurn(angleAt(curve, i), mirror)).cast<double>().sum();
    return curve.max(0) / static_cast<double>(toy.pairs);
}

/// How much MMD² would vary with the angle if the target had no orientation: if each of its points kept its radius and
/// took a random direction. The cross term is then a mean of independent samples of the source's field on circles.
double samplingNoise(const Toy &toy, const Curve &mmd, Detail detail)
{
    const KernelField field(toy.source, toy.kernel(), toy.radius(), detail == Detail::Coarse ? 40 : 96);
    std::vector<Eigen::Matrix2f> turns;
    for (int degrees = 0; degrees < 360; degrees += 7)
        turns.emplace_back(planeTurn(degrees));
    const Index probes = std::min<Index>(256, toy.target.rows());
    double variance = 0;
    Eigen::ArrayXd circle(std::ssize(turns));
    for (Index row = 0; row < probes; ++row) {
        for (Index i = 0; i < circle.size(); ++i)
            circle[i] = field.at(Eigen::RowVector2f(toy.target.row(row)) * turns[i]);
        variance += (circle - circle.mean()).square().mean() / static_cast<double>(probes);
    }
    // Gaussians narrower than the field's grid escape it, but they show as jitter from one angle to the next.
    const Index n = mmd.size() - 2;
    const double jitter = std::sqrt((mmd.head(n) - 2 * mmd.segment(1, n) + mmd.tail(n)).square().mean() / 6);
    return std::hypot(2 * std::sqrt(variance / static_cast<double>(toy.target.rows())), jitter);
}

} // namespace

Landscape toyLandscape(const Toy &toy, Detail detail)
{
    const Index angles = detail == Detail::Coarse ? 120 : 360;
    const GaussianKernel kernel = toy.kernel();
    const GaussianCurves curves(toy, {kernel}, angles, detail);
    Landscape landscape;
    landscape.turned = {curves.mmd(kernel, false), pairedCurve(toy, angles, false)};
    landscape.mirrored = {curves.mmd(kernel, true), pairedCurve(toy, angles, true)};
    landscape.hasPairs = toy.pairs > 0;
    landscape.noise = samplingNoise(toy, landscape.turned.mmd, detail);
    return landscape;
}

std::array<LossGrid, 2> scaleGrids(const Toy &toy)
{
    // Rows are about a fifth of a power of ten apart, in a step that fits the kernel's own, so they share Gaussians.
    constexpr double wanted = 0.2;
    const double width = toy.settings.kernelDecades;
    const double spacing = width > 0 ? width / 10 : wanted;
    const double step =
        spacing > wanted ? spacing / std::round(spacing / wanted) : spacing * std::round(wanted / spacing);
    const double middle = std::log10(toy.settings.scale);

    LossGrid empty{"kernel scale", {}, {}};
    std::vector<GaussianKernel> kernels;
    for (long row = std::lround((-3 - middle) / step); row <= std::lround((2 - middle) / step); ++row) {
        empty.settings.push_back(std::pow(10.0, middle + static_cast<double>(row) * step));
        kernels.push_back(GaussianKernel::multiScale(empty.settings.back(), width));
    }
    const GaussianCurves curves(toy, kernels, 120, Detail::Full);
    std::array<LossGrid, 2> grids{empty, empty};
    for (const GaussianKernel &kernel : kernels) {
        grids[0].rows.push_back(curves.mmd(kernel, false));
        grids[1].rows.push_back(curves.mmd(kernel, true));
    }
    return grids;
}

} // namespace alignscope

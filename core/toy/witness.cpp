#include "core/toy/witness.h"

#include "core/compute/product.h"
#include "core/compute/scheduler.h"
#include "core/data/synthetic.h"

#include <algorithm>

namespace alignscope {

KernelField::KernelField(const MatrixView &points, const GaussianKernel &kernel, double halfSide, Index nodes)
    : values(Matrix::Zero(nodes, nodes)), extent(halfSide)
{
    // A Gaussian is a product of one along each axis, so its field on a grid is one matrix product.
    constexpr Index blockRows = 256;
    const RowVector places = RowVector::LinSpaced(nodes, static_cast<float>(-extent), static_cast<float>(extent));
    std::vector<Matrix> fields(kernel.sigmas.size(), values);
    parallelFor(std::ssize(fields), [&](Index gaussian, int) {
        const auto rate = static_cast<float>(-0.5 / std::pow(kernel.sigmas[gaussian], 2));
        for (Index first = 0; first < points.rows(); first += blockRows) {
            const auto along = [&](Index axis) {
                Matrix factors(std::min(blockRows, points.rows() - first), nodes);
                // The floor keeps products clear of subnormal numbers, which are slow.
                for (Index row = 0; row < factors.rows(); ++row)
                    factors.row(row) = ((places.array() - points(first + row, axis)).square() * rate).max(-30.0F).exp();
                return factors;
            };
            fields[gaussian] += productAtB(along(1), along(0));
        }
    });
    for (const Matrix &field : fields)
        values += field / static_cast<float>(points.rows());
}

double KernelField::at(const Eigen::RowVector2f &point) const
{
    const auto last = static_cast<double>(values.rows() - 1);
    const auto place = [&](float coordinate) {
        return std::clamp((coordinate / extent + 1) / 2 * last, 0.0, last - 1e-6);
    };
    const double x = place(point.x());
    const double y = place(point.y());
    const auto column = static_cast<Index>(x);
    const auto row = static_cast<Index>(y);
    const auto inRow = [&](Index index) {
        return std::lerp(double{values(index, column)}, double{values(index, column + 1)}, x - std::floor(x));
    };
    return std::lerp(inRow(row), inRow(row + 1), y - std::floor(y));
}

Witness::Witness(const Toy &toy, Index nodes)
    : source(toy.source, toy.kernel(), witnessExtent(toy), nodes),
      target(toy.target, toy.kernel(), source.extent, nodes)
{
    constexpr Index probes = 400;
    for (int degrees = 0; degrees < 360; degrees += 15) {
        const Eigen::Matrix2f map = planeTurn(degrees);
        for (Index row = 0; row < std::min(probes, toy.source.rows()); ++row) {
            for (const Eigen::RowVector2f &point :
                 {Eigen::RowVector2f(toy.source.row(row)), Eigen::RowVector2f(toy.target.row(row))})
                strongest = std::max(strongest, std::abs(source.at(point * map.transpose()) - target.at(point)));
        }
    }
}

double witnessAt(const Eigen::RowVector2f &point, const MatrixView &mapped, const MatrixView &target,
                 const GaussianKernel &kernel)
{
    const auto meanKernel = [&](const MatrixView &points) {
        double sum = 0;
        for (Index row = 0; row < points.rows(); ++row)
            sum += kernel((points.row(row) - point).squaredNorm());
        return sum / static_cast<double>(points.rows());
    };
    return meanKernel(mapped) - meanKernel(target);
}

} // namespace alignscope

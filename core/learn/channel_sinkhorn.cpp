#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/learn/channel_types.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace alignscope {
namespace {

class SinkhornChannel : public UnpairedChannel
{
public:
    SinkhornChannel(const channel::Sinkhorn &settings, const TrainingData &data)
        : UnpairedChannel(data, settings.rows, settings.batch), m_rounds(settings.rounds),
          m_blur(static_cast<float>(settings.blur * std::max(std::pow(meanLength(centred(targetPool())), 2), 1e-30)))
    {
    }

    Loss loss(const Matrix &outputs) override
    {
        // Taking each row's and each column's least cost away changes no plan, and keeps every row and column above 0.
        Matrix costs = -2 * productABt(outputs, targets());
        costs.rowwise() += RowVector(targets().rowwise().squaredNorm().transpose());
        const Vector ofRows = costs.rowwise().minCoeff();
        costs.colwise() -= ofRows;
        RowVector ofColumns = costs.row(0);
        for (const auto &row : costs.rowwise())
            ofColumns = ofColumns.cwiseMin(row);
        const Matrix kernel = ((costs.rowwise() - ofColumns).array() / -m_blur).max(-60).exp();

        const auto m = static_cast<float>(kernel.rows());
        const auto n = static_cast<float>(kernel.cols());
        Vector u = Vector::Ones(kernel.rows());
        Vector v;
        for (Index round = 0; round < m_rounds; ++round) {
            v = m / (kernel.transpose() * u).array();
            u = n / (kernel * v).array();
        }

        // The plan is u·kernel·v / mn. At the optimum its own change adds nothing to the gradient.
        const double value = (ofRows + outputs.rowwise().squaredNorm()).cast<double>().mean()
            + ofColumns.cast<double>().mean()
            + m_blur * (u.cast<double>().array().log().mean() + v.cast<double>().array().log().mean());
        const Matrix partners = (u / n).asDiagonal() * product(kernel, v.asDiagonal() * targets());
        return {value, (outputs - partners) * (2 / m)};
    }

private:
    Index m_rounds;
    float m_blur;
};

} // namespace

void channel::Sinkhorn::describe(OptionBinder &bind)
{
    bind.number(blur, {"blur", "Blur, ε"}, {1e-3, 100},
                "The weight of the entropic regulariser, as a share of the target's variance.")
        .basic();
    bind.number(rounds, {"sinkhorn-rounds", "Sinkhorn rounds"}, {1, 1e4},
                "The Sinkhorn iterations that find each step's transport plan.");
    bind.number(batch, {"sinkhorn-batch", "Batch"}, {2, 2e4}, "The rows drawn from each side for one step.");
    bind.number(rows, {"sinkhorn-rows", "Rows to draw from"}, {2, 1e9},
                "Draw batches from this many of the first rows.");
}

double channel::Sinkhorn::cost(Index allRows, Index width) const
{
    return std::pow(std::min(allRows, batch), 2) * static_cast<double>(4 * width + 60 * rounds + 300);
}

std::unique_ptr<Channel> channel::Sinkhorn::create(const TrainingData &data, Random & /*random*/) const
{
    return std::make_unique<SinkhornChannel>(*this, data);
}

} // namespace alignscope

#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/learn/channel.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace alignscope {
namespace {

class SinkhornChannel : public UnpairedChannel
{
public:
    SinkhornChannel(const Options &options, const TrainingData &data)
        : UnpairedChannel(data, options.integer("sinkhorn-rows"), options.integer("sinkhorn-batch")),
          m_rounds(options.integer("sinkhorn-rounds")),
          m_blur(static_cast<float>(options.real("blur")
                                    * std::max(std::pow(meanLength(centred(targetPool())), 2), 1e-30)))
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

ChannelType sinkhornChannelType()
{
    ChannelType type;
    type.description = {
        "sinkhorn",
        "Sinkhorn",
        "The cost of moving a batch of mapped rows onto one of target rows, by squared distance and with an entropy "
        "term (Xu et al. 2018).",
        {OptionSpec::real("blur", "Blur, ε", 0.1, 1e-3, 100,
                          "The weight of the entropy, as a share of the target's variance.")
             .basic(),
         OptionSpec::integer("sinkhorn-rounds", "Sinkhorn rounds", 10, 1, 1e4,
                             "The rounds that find each step's plan."),
         OptionSpec::integer("sinkhorn-batch", "Batch", 512, 2, 2e4, "The rows drawn from each side for one step."),
         OptionSpec::integer("sinkhorn-rows", "Rows to draw from", 4000, 2, 1e9,
                             "Draw batches from this many of the first rows.")}};
    type.cost = [](const Options &options, Index rows, Index width) {
        return std::pow(std::min(rows, options.integer("sinkhorn-batch")), 2)
            * static_cast<double>(4 * width + 60 * options.integer("sinkhorn-rounds") + 300);
    };
    type.create = [](const Options &options, const TrainingData &data, Random &) {
        return std::make_unique<SinkhornChannel>(options, data);
    };
    return type;
}

} // namespace alignscope

#include "core/learn/channel_types.h"

#include "core/compute/rows.h"

namespace alignscope {
namespace {

class PairedChannel : public Channel
{
public:
    PairedChannel(const channel::Paired &settings, const TrainingData &data)
        : m_data(data), m_batch(settings.batch), m_squared(settings.distance == channel::Paired::Distance::MeanSquared)
    {
    }

    const Matrix &draw(Random &random) override
    {
        const Indices rows = random.sample(m_data.pairedSource.rows(), m_batch);
        m_inputs = gather(m_data.pairedSource, rows);
        m_targets = gather(m_data.pairedTarget, rows);
        return m_inputs;
    }

    Loss loss(const Matrix &outputs) override
    {
        Matrix errors = outputs - m_targets;
        if (m_squared) {
            const auto rows = static_cast<float>(errors.rows());
            return {errors.cast<double>().squaredNorm() / rows, errors * (2 / rows)};
        }
        // Hamilton's eq. 7. A norm's gradient is the error's direction.
        const double sum = errors.cast<double>().rowwise().norm().sum();
        return {sum, unitRows(std::move(errors))};
    }

    double stepsPerEpoch() const override
    {
        return static_cast<double>(m_data.pairedSource.rows()) / static_cast<double>(m_batch);
    }

private:
    const TrainingData &m_data;
    Index m_batch;
    bool m_squared;
    Matrix m_inputs;
    Matrix m_targets;
};

} // namespace

void channel::Paired::describe(OptionBinder &bind)
{
    bind.choice(distance, {"pair-loss", "Paired loss"}, {"mean-squared", "summed-norm"},
                "The mean squared distance, or the sum of the distances as in Hamilton's paper.");
    bind.number(batch, {"pair-batch", "Pairs a step"}, {1, 1e6}, "The pairs drawn for one step.");
}

double channel::Paired::cost(Index allRows, Index width) const
{
    return static_cast<double>(4 * std::min(allRows, batch) * width * width);
}

std::unique_ptr<Channel> channel::Paired::create(const TrainingData &data, Random & /*random*/) const
{
    return std::make_unique<PairedChannel>(*this, data);
}

} // namespace alignscope

#include "core/learn/channel.h"

#include "core/compute/rows.h"

namespace alignscope {
namespace {

class PairedChannel : public Channel
{
public:
    PairedChannel(const Options &options, const TrainingData &data)
        : m_data(data), m_batch(options.integer("pair-batch")), m_squared(options.choice("pair-loss") == "mean-squared")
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

ChannelType pairedChannelType()
{
    ChannelType type;
    type.description = {
        "paired",
        "Paired",
        "The distance between each mapped source row and its known partner.",
        {OptionSpec::choice("pair-loss", "Paired loss", {"mean-squared", "summed-norm"},
                            "The mean squared distance, or the sum of the distances as in Hamilton's paper."),
         OptionSpec::integer("pair-batch", "Pairs a step", 512, 1, 1e6, "The pairs drawn for one step.")}};
    type.needsPairs = true;
    type.cost = [](const Options &options, Index rows, Index width) {
        return static_cast<double>(4 * std::min(rows, options.integer("pair-batch")) * width * width);
    };
    type.create = [](const Options &options, const TrainingData &data, Random &) {
        return std::make_unique<PairedChannel>(options, data);
    };
    return type;
}

} // namespace alignscope

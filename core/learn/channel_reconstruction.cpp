#include "core/compute/rows.h"
#include "core/learn/channel.h"

#include <memory>

namespace alignscope {
namespace {

class ReconstructionChannel : public Channel
{
public:
    ReconstructionChannel(const MatrixView &rows, Index batch) : m_rows(rows), m_batch(batch) { }

    const Matrix &draw(Random &random) override
    {
        return m_inputs = gather(m_rows, random.sample(m_rows.rows(), m_batch));
    }

    Loss loss(const Matrix &outputs) override
    {
        const Matrix errors = outputs - m_inputs;
        const auto rows = static_cast<float>(errors.rows());
        return {errors.cast<double>().squaredNorm() / rows, errors * (2 / rows)};
    }

    double stepsPerEpoch() const override { return static_cast<double>(m_rows.rows()) / static_cast<double>(m_batch); }

private:
    MatrixView m_rows;
    Index m_batch;
    Matrix m_inputs;
};

} // namespace

ChannelType reconstructionChannelType()
{
    ChannelType type;
    type.description = {
        "reconstruction",
        "Reconstruction",
        "The mean squared distance of a row from itself after the map and the way back. It needs a decoder.",
        {OptionSpec::integer("reconstruction-batch", "Batch", 256, 1, 1e6, "The rows drawn for one step.")}};
    type.roundTrip = true;
    type.cost = [](const Options &options, Index, Index width) {
        return static_cast<double>(12 * options.integer("reconstruction-batch") * width * width);
    };
    type.create = [](const Options &options, const TrainingData &data, Random &) {
        return std::make_unique<ReconstructionChannel>(data.source, options.integer("reconstruction-batch"));
    };
    return type;
}

} // namespace alignscope

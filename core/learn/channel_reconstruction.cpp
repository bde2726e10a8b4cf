#include "core/compute/rows.h"
#include "core/learn/channel_types.h"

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

void channel::Reconstruction::describe(OptionBinder &bind)
{
    bind.number(batch, {"reconstruction-batch", "Batch"}, {1, 1e6}, "The rows drawn for one step.");
}

double channel::Reconstruction::cost(Index /*allRows*/, Index width) const
{
    return static_cast<double>(12 * batch * width * width);
}

std::unique_ptr<Channel> channel::Reconstruction::create(const TrainingData &data, Random & /*random*/) const
{
    return std::make_unique<ReconstructionChannel>(data.source, batch);
}

} // namespace alignscope

#include "core/learn/channel.h"

#include "core/compute/rows.h"

namespace alignscope {

UnpairedChannel::UnpairedChannel(const TrainingData &data, Index rows, Index batch)
    : m_source(leading(data.source, rows)), m_target(leading(data.target, rows)), m_batch(batch)
{
}

const Matrix &UnpairedChannel::draw(Random &random)
{
    m_inputs = gather(m_source, random.sample(m_source.rows(), m_batch));
    m_targets = gather(m_target, random.sample(m_target.rows(), m_batch));
    return m_inputs;
}

double UnpairedChannel::stepsPerEpoch() const
{
    return static_cast<double>(m_source.rows()) / static_cast<double>(m_batch);
}

} // namespace alignscope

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

const std::vector<ChannelType> &channelTypes()
{
    static const std::vector<ChannelType> types = [] {
        std::vector<ChannelType> all{mmdChannelType(),    pairedChannelType(),   adversarialChannelType(),
                                     criticChannelType(), sinkhornChannelType(), reconstructionChannelType()};
        for (ChannelType &type : all) {
            type.description.options.push_back(
                OptionSpec::real(type.description.name + "-weight", "Weight", 1, 0, 1e9,
                                 "A factor on this channel's loss, beside its share of alpha."));
            type.description.options.push_back(
                OptionSpec::choice(type.description.name + "-direction", "Direction", {"forward", "backward"},
                                   "Backward, it feeds target rows to the way back, with the sides' roles exchanged."));
        }
        return all;
    }();
    return types;
}

} // namespace alignscope

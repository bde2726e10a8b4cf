#pragma once

#include "core/align/stages/match.h"
#include "core/judge/candidate.h"

#include <memory>

namespace alignscope {

/// Hamilton's n-channel network for one match stage: the maps that it trains, and the channels that feed them.
class ChannelNetwork
{
public:
    /// Channels that need pairs are left out if there are none. The candidate's rows must outlive it.
    ChannelNetwork(const stage::Match &match, const Candidate &candidate, Random &random);

    const TrainingData &data() const { return m_forward; }
    const TrainableMap &map() const { return *m_map; }
    std::vector<TrainableMap *> maps() const;
    std::vector<WeightedChannel> &channels() { return m_channels; }
    const std::vector<std::string> &titles() const { return m_titles; }

private:
    Pass &wayBack(const stage::Match &match, const Candidate &candidate, Random &random);

    std::unique_ptr<TrainableMap> m_map;
    std::unique_ptr<TrainableMap> m_decoder; ///< At most one of these two exists.
    std::unique_ptr<Pass> m_inverse;
    TrainingData m_forward;
    TrainingData m_backward;
    std::vector<WeightedChannel> m_channels;
    std::vector<std::string> m_titles;
};

} // namespace alignscope

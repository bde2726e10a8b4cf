#include "core/learn/channel.h"

namespace alignscope {

const std::vector<ChannelType> &channelTypes()
{
    static const std::vector<ChannelType> types = [] {
        std::vector<ChannelType> all{mmdChannelType(), pairedChannelType()};
        for (ChannelType &type : all) {
            type.description.options.push_back(
                OptionSpec::real(type.description.name + "-weight", "Weight", 1, 0, 1e9,
                                 "A factor on this channel's loss, beside its share of alpha."));
        }
        return all;
    }();
    return types;
}

} // namespace alignscope

#include "core/learn/channel_types.h"

namespace alignscope {
namespace {

template <typename Settings>
ChannelType channelTypeOf()
{
    const ChannelInfo &info = Settings::info;
    OptionSpecs options = describeOptions<Settings>();
    for (OptionSpec &option : describeOptions(ChannelUse{.kind = info.name}))
        options.push_back(std::move(option));
    return {{std::string(info.name), std::string(info.title), std::string(info.help), std::move(options)},
            info.role,
            [](const Options &own, Index rows, Index width) { return settingsFrom<Settings>(own).cost(rows, width); },
            [](const Options &own, const TrainingData &data, Random &random) {
                return settingsFrom<Settings>(own).create(data, random);
            }};
}

} // namespace

void ChannelUse::describe(OptionBinder &bind)
{
    bind.number(weight, {std::string(kind) + "-weight", "Weight"}, {0, 1e9},
                "A factor on this channel's loss, beside its share of α.");
    bind.choice(direction, {std::string(kind) + "-direction", "Direction"}, {"forward", "backward"},
                "Backward, it trains the way back: from the target to the source.");
}

const std::vector<ChannelType> &channelTypes()
{
    static const std::vector<ChannelType> types{
        channelTypeOf<channel::Mmd>(),    channelTypeOf<channel::Paired>(),   channelTypeOf<channel::Adversarial>(),
        channelTypeOf<channel::Critic>(), channelTypeOf<channel::Sinkhorn>(), channelTypeOf<channel::Reconstruction>()};
    return types;
}

const ChannelType &channelType(std::string_view name)
{
    return typeNamed(channelTypes(), name, "channel");
}

Options optionsOf(const ChannelSpec &spec)
{
    return {channelType(spec.type).description.options, spec.options, "the channel " + spec.type};
}

ChannelUse useOf(const ChannelSpec &spec)
{
    return settingsFrom(optionsOf(spec), ChannelUse{.kind = channelType(spec.type).description.name});
}

bool isPaired(const ChannelSpec &spec)
{
    return channelType(spec.type).role == ChannelRole::Paired;
}

ChannelSpec withUse(ChannelSpec spec, ChannelUse use)
{
    use.kind = spec.type;
    for (const auto &[name, value] : optionValuesOf(use, {.kind = spec.type}))
        spec.options[name] = value;
    return spec;
}

} // namespace alignscope

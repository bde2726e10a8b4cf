#pragma once

#include "core/learn/channel.h"
#include "core/learn/kernel_settings.h"
#include "core/model/recipe.h"

namespace alignscope {

/// What the network needs to know of a kind of channel.
enum class ChannelRole {
    Unpaired, ///< It compares distributions. Such channels share the weight 1 − α.
    Paired, ///< It needs pairs. Such channels share α.
    RoundTrip, ///< Unpaired, and its rows go through the map and back before the loss sees them.
};

struct ChannelInfo
{
    std::string_view name;
    std::string_view title;
    ChannelRole role;
    std::string_view help;
};

/// The settings of each kind of channel. cost() is the work of one step in floating-point operations, for the time
/// estimate, and create() makes the channel for one training.
namespace channel {

struct Mmd
{
    static constexpr ChannelInfo info{
        "mmd", "MMD²", ChannelRole::Unpaired,
        "The squared Maximum Mean Discrepancy between independent batches of mapped source rows and target rows."};

    std::optional<double> scale = {};
    double scaleFactor = 1;
    KernelSettings kernel = {};
    std::optional<Index> compressorWidth = {};
    Estimator estimator = Estimator::Unbiased;
    Index batch = 768;
    std::optional<Index> rows = {};

    void describe(OptionBinder &bind);
    double cost(Index allRows, Index width) const;
    std::unique_ptr<Channel> create(const TrainingData &data, Random &random) const;
};

struct Paired
{
    static constexpr ChannelInfo info{"paired", "Paired", ChannelRole::Paired,
                                      "The distance between each mapped source row and its known partner."};
    enum class Distance { MeanSquared, SummedNorm };

    Distance distance = Distance::MeanSquared;
    Index batch = 512;

    void describe(OptionBinder &bind);
    double cost(Index allRows, Index width) const;
    std::unique_ptr<Channel> create(const TrainingData &data, Random &random) const;
};

/// The network that learns to tell the sides apart, in the next two channels.
struct Discriminator
{
    Index units = 256;
    Index layers = 1;
    double rate = 0.003;
    double noise = 0.3;
    Index batch = 128;
    Index rows = 4000;

    void describe(OptionBinder &bind);
    double cost(Index allRows, Index width) const;
};

struct Adversarial : Discriminator
{
    static constexpr ChannelInfo info{
        "adversarial", "GAN", ChannelRole::Unpaired,
        "The loss of a generative adversarial network (GAN): how well a discriminator tells mapped rows from target "
        "rows (Zhang et al. 2017, Conneau et al. 2017)."};

    std::unique_ptr<Channel> create(const TrainingData &data, Random &random) const;
};

struct Critic : Discriminator
{
    static constexpr ChannelInfo info{
        "critic", "Critic", ChannelRole::Unpaired,
        "MMD with a network in place of the kernel: the difference of its mean outputs on the two sides. The weights "
        "into each of its units have a norm of at most 1."};

    std::unique_ptr<Channel> create(const TrainingData &data, Random &random) const;
};

struct Sinkhorn
{
    static constexpr ChannelInfo info{
        "sinkhorn", "Sinkhorn", ChannelRole::Unpaired,
        "Entropic optimal transport: the cost, by squared distance, of moving a batch of mapped rows onto a batch of "
        "target rows (Xu et al. 2018)."};

    double blur = 0.1;
    Index rounds = 10;
    Index batch = 512;
    Index rows = 4000;

    void describe(OptionBinder &bind);
    double cost(Index allRows, Index width) const;
    std::unique_ptr<Channel> create(const TrainingData &data, Random &random) const;
};

struct Reconstruction
{
    static constexpr ChannelInfo info{
        "reconstruction", "Reconstruction", ChannelRole::RoundTrip,
        "Cycle consistency: the mean squared distance of a row from itself after the map and the way back. It needs a "
        "decoder."};

    Index batch = 256;

    void describe(OptionBinder &bind);
    double cost(Index allRows, Index width) const;
    std::unique_ptr<Channel> create(const TrainingData &data, Random &random) const;
};

} // namespace channel

/// How the network uses a channel of any kind.
struct ChannelUse
{
    enum class Direction { Forward, Backward };

    double weight = 1;
    Direction direction = Direction::Forward;
    std::string_view kind = {}; ///< The channel's name, with which the options' names begin.

    void describe(OptionBinder &bind);
};

/// One of the structs above, for code that meets it by name.
struct ChannelType
{
    Description description;
    ChannelRole role;
    double (*cost)(const Options &, Index allRows, Index width);
    std::unique_ptr<Channel> (*create)(const Options &, const TrainingData &, Random &);
};

const std::vector<ChannelType> &channelTypes();

/// These throw OptionError for an unknown kind or option, or a wrong value.
const ChannelType &channelType(std::string_view name);
Options optionsOf(const ChannelSpec &spec);
ChannelUse useOf(const ChannelSpec &spec);

bool isPaired(const ChannelSpec &spec);
ChannelSpec withUse(ChannelSpec spec, ChannelUse use);

template <typename Settings>
ChannelSpec channelSpec(const Settings &settings, const ChannelUse &use = {})
{
    return withUse({std::string(Settings::info.name), optionValuesOf(settings)}, use);
}

} // namespace alignscope

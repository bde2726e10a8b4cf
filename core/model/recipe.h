#pragma once

#include "core/model/options.h"

namespace alignscope {

/// One loss of the match stage.
struct ChannelSpec
{
    std::string type;
    OptionValues options = {};

    bool operator==(const ChannelSpec &) const = default;
};

struct StageSpec
{
    std::string type;
    OptionValues options = {};
    std::vector<ChannelSpec> channels = {}; ///< Of a stage that trains.
    std::vector<std::vector<StageSpec>> branches = {}; ///< Of a stage that runs sub-recipes.
    std::string label = {}; ///< A name by which an option can be aimed at this stage alone. It may be empty.

    bool operator==(const StageSpec &) const = default;
};

using Stages = std::vector<StageSpec>;

/// How to get from two embedding sets to a Mapping. Options that are left out have their defaults.
struct Recipe
{
    std::string name;
    Stages stages;
    OptionValues options = {}; ///< Those that concern the whole run.

    bool operator==(const Recipe &) const = default;
};

} // namespace alignscope

#pragma once

#include "core/io/streams/files.h"
#include "core/model/options.h"

/// The toy lab's workspace: safetensors without a tensor, with JSON in its metadata.
namespace alignscope {

constexpr int toyWorkspaceFormatVersion = 1;

struct ToyWorkspace
{
    std::string preset; ///< The one that the settings began from. It gives the caption.
    OptionValues settings; ///< Of toyOptions().
    Path shapeFile = {}; ///< Stored relative to the workspace. Empty for a built-in shape.
    double mapAngle = 0;
    bool mirrored = false;
    bool supervised = false;
    bool hidesTruth = false;

    bool operator==(const ToyWorkspace &) const = default;
};

void writeToyWorkspace(const Path &path, const ToyWorkspace &workspace);
/// Throws Error, also for a wrong setting.
ToyWorkspace readToyWorkspace(const Path &path);
bool looksLikeToyWorkspace(const Path &path);

} // namespace alignscope

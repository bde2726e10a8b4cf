#pragma once

#include "core/align/run_record.h"
#include "core/io/stored/dataset_files.h"

#include <array>
#include <map>
#include <optional>

namespace alignscope {

/// The workspace file: safetensors, with the maps and curves as tensors and all else as JSON in its metadata.
/// docs/files.md has the format.
constexpr int workspaceFormatVersion = 2;
constexpr std::string_view workspaceExtension = ".alignscope";

inline bool isWorkspaceName(const Path &path)
{
    return extensionOf(path) == workspaceExtension;
}

/// Where a workspace's data come from.
struct Inputs
{
    DatasetFiles files;
    std::array<std::string, fileRoles.size()> hashes = {}; ///< Of each file's content. Empty for none, and for a pipe.
    std::optional<OptionValues> generated = {}; ///< The settings of generated data, which stand in for the files.
};

/// Settings of the window's views, by name. A choice is stored as a key, never as its caption. Whoever reads them
/// passes over what it does not know.
using ViewState = std::map<std::string, std::string>;

struct Workspace
{
    Inputs inputs;
    std::vector<LabelPair> givenPairs; ///< Those of the pair file, in case it is lost.
    Corrections corrections;
    std::vector<RunPtr> runs;
    int current = 0; ///< The number of a run, or 0.
    ViewState view;
};

/// Paths are stored relative to the file's folder.
void writeWorkspace(const Path &path, const Workspace &workspace);

/// Throws Error unless the file is a whole workspace of a version that we read. It opens none of the inputs.
/// An older version is migrated as it is read.
Workspace readWorkspace(const Path &path);

} // namespace alignscope

#pragma once

#include "core/align/run_record.h"
#include "core/io/stored/dataset_files.h"

#include <array>
#include <map>
#include <optional>

namespace alignscope {

/// The workspace file: safetensors, with the maps and curves as tensors and all else as JSON in its metadata.
/// docs/files.md has the format.
constexpr int workspaceFormatVersion = 3;
constexpr std::string_view workspaceExtension = ".alignscope";

inline bool isWorkspaceName(const Path &path)
{
    return extensionOf(path) == workspaceExtension;
}

/// Each file that a dataset may be read from.
enum class InputRole { Source, Target, Pairs, Test, SourceLabels, SourceMetadata, TargetLabels, TargetMetadata };
inline constexpr std::array allInputRoles{InputRole::Source,       InputRole::Target,        InputRole::Pairs,
                                          InputRole::Test,         InputRole::SourceLabels,  InputRole::SourceMetadata,
                                          InputRole::TargetLabels, InputRole::TargetMetadata};

/// Its key in a workspace, such as "source_metadata".
std::string roleKey(InputRole role);
/// Empty if no such file is used.
Path &fileOf(DatasetFiles &files, InputRole role);
const Path &fileOf(const DatasetFiles &files, InputRole role);

/// Where a workspace's data come from.
struct Inputs
{
    DatasetFiles files;
    std::map<InputRole, std::string> hashes = {}; ///< Of each file's content. A pipe and a folder have none.
    std::optional<OptionValues> generated = {}; ///< The settings of generated data, which stand in for the files.
};

/// Settings of the window's views, by name. A choice is stored as a key, never as its caption. Whoever reads them
/// passes over what it does not know.
using ViewState = std::map<std::string, std::string>;

/// The atlas's layouts, which take long to make again.
struct StoredLayouts
{
    struct Entry
    {
        std::shared_ptr<const BySide<Matrix>> points; ///< For each side, rows × 2.
        bool stopped = false; ///< Before its end.
    };

    std::uint64_t seed = 0;
    std::map<int, Entry> ofRun = {}; ///< By a run's number. Number 0 is the target alone, whose source has no rows.
};

struct Workspace
{
    Inputs inputs;
    std::vector<LabelPair> givenPairs; ///< Those of the pair file, in case it is lost.
    Corrections corrections;
    std::vector<RunPtr> runs;
    int current = 0; ///< The number of a run, or 0.
    ViewState view;
    StoredLayouts layouts = {};
    bool hasEarlierReading = false; ///< Its choices are not yet completed by choicesAsEarlierRead().
};

/// Paths are stored relative to the file's folder.
void writeWorkspace(const Path &path, const Workspace &workspace);

/// Throws Error unless the file is a whole workspace of a version that we read. It opens none of the inputs.
/// An older version is migrated as it is read, but for what takes the inputs: see `hasEarlierReading`.
Workspace readWorkspace(const Path &path);

} // namespace alignscope

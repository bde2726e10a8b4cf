#pragma once

#include "core/align/run_record.h"
#include "core/io/vectors/read_options.h"
#include "core/join/join.h"

#include <map>

/// What the window keeps of a join. docs/join.md has the format.
namespace alignscope {

constexpr int joinWorkspaceFormatVersion = 1;

/// The files of one join, and how they are read.
struct JoinFiles
{
    std::vector<Path> paths;
    ReadOptions reading = {};

    /// With their metadata, and the files that belong to them.
    std::vector<Path> all() const;
    bool operator==(const JoinFiles &) const = default;
};

struct JoinWorkspace
{
    JoinFiles files;
    std::vector<std::string> hashes; ///< Of each file's content.
    std::shared_ptr<const JoinResult> result;
    RunLog log;
    std::map<std::string, std::string> view;
};

void writeJoinWorkspace(const Path &path, const JoinWorkspace &workspace);
/// Throws Error.
JoinWorkspace readJoinWorkspace(const Path &path);
bool looksLikeJoinWorkspace(const Path &path);

} // namespace alignscope

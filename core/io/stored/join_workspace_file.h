#pragma once

#include "core/align/run_record.h"
#include "core/io/vectors/read_options.h"
#include "core/join/join.h"

#include <map>

/// What the window keeps of a join. docs/files.md has the format.
namespace alignscope {

constexpr int joinWorkspaceFormatVersion = 1;

/// A list of known pairs, and the two parts that it is between.
struct PairFile
{
    std::string source;
    std::string target;
    Path path;

    bool operator==(const PairFile &) const = default;
};

/// The files of one join, and how they are read.
struct JoinFiles
{
    std::vector<Path> paths;
    ReadOptions reading = {};
    std::vector<PairFile> pairs = {};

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

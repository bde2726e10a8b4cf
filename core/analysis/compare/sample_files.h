#pragma once

#include "core/analysis/compare/compare.h"
#include "core/io/vectors/read_options.h"

namespace alignscope {

struct JoinResult;

/// Where the samples of a comparison come from.
struct SampleFiles
{
    std::vector<Path> vectors; ///< Two or more, or one with `by`.
    BySide<ReadOptions> reading = {}; ///< For the first file, and for the others.
    std::string by = {}; ///< The column that splits the file. This and the next two may be empty.
    std::string reference = {}; ///< The value that comes first.
    Path map = {};
    std::string parts = {}; ///< Of a join's map, with commas between: the one that each sample is. May be empty.

    /// Each file that is named, and those that belong to it.
    std::vector<Path> all() const;
};

using WarningHandler = std::function<void(const std::vector<std::string> &)>;

/// Takes each sample into the join's shared space, as the part of that name. Returns warnings. Throws Error, or
/// OptionError unless there is a part for each.
std::vector<std::string> mapAsParts(std::vector<Sample> &samples, const JoinResult &joined,
                                    const std::vector<std::string> &parts);

/// Reports progress to the WorkScope. Throws Error, or OptionError if the files and `by` do not go together.
std::vector<Sample> loadSamples(const SampleFiles &files, const WarningHandler &warn);

/// The shell command that compares them again.
std::string repeatCommand(const SampleFiles &files, const CompareSettings &settings);

} // namespace alignscope

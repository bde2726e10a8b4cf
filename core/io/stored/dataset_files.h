#pragma once

#include "core/io/vectors/vector_files.h"

#include <array>

namespace alignscope {

/// The files of one alignment.
struct DatasetFiles
{
    Path source;
    Path target;
    Path pairs = {}; ///< These two may be empty.
    Path test = {};
    ReadOptions reading = {};
    std::array<std::string, 2> tensors = {}; ///< Of the source and of the target, where a file has several.

    ReadOptions readingOf(size_t side) const { return {reading.maxRows, reading.encoding, {}, tensors[side]}; }

    /// Each file that is named, and those that belong to it.
    std::vector<Path> all() const;
};

/// The bundled sample, in the data folder beside the running program's own.
DatasetFiles sampleFiles();

/// The four files, each under the name that messages and workspaces give it.
constexpr std::array<std::pair<std::string_view, Path DatasetFiles::*>, 4> fileRoles{{{"source", &DatasetFiles::source},
                                                                                      {"target", &DatasetFiles::target},
                                                                                      {"pairs", &DatasetFiles::pairs},
                                                                                      {"test", &DatasetFiles::test}}};

} // namespace alignscope

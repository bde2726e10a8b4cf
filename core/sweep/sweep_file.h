#pragma once

#include "core/align/run_spec.h"
#include "core/io/stored/dataset_files.h"

namespace alignscope {

/// A sweep's spec, as JSON. docs/how-to/experiments.md has the format.
constexpr int sweepFormatVersion = 1;

struct SweepSpec
{
    DatasetFiles files;
    Path validationFile; ///< Validation pairs of their own. If empty, a share of the pairs is set aside.
    double validationShare = 0;
    bool ranksByValidation = false;
    std::vector<std::string> varied; ///< The names of the options that differ between runs.
    std::vector<RunSpec> runs;
};

/// Checks everything that needs no data, each run's options included. Paths count from the file's folder.
/// Throws Error, naming the file.
SweepSpec readSweepSpec(const Path &path, const std::string &encoding = {});

} // namespace alignscope

#pragma once

#include "core/analysis/chart.h"

#include <map>

namespace alignscope {

/// A sweep's results.csv, read back to be looked at.
struct SweepResults
{
    std::vector<std::string> options;
    std::vector<std::string> scores; ///< Those that any run has.
    std::vector<std::map<std::string, std::string>> runs;
};

/// Takes the file or its folder, and finds the columns by their names. Throws Error.
SweepResults readSweepResults(const Path &path);

/// The mean score for each pair of values of two options, over all else. An option with more than ten numbers is cut
/// into six ranges of equally many runs. `down` may be empty.
Chart heatMap(const SweepResults &results, const std::string &across, const std::string &down,
              const std::string &score);

} // namespace alignscope

#pragma once

#include "core/align/run_record.h"
#include "core/analysis/chart.h"

namespace alignscope {

/// The settings in which runs differ.
struct Differences
{
    std::vector<std::string> names;
    std::vector<std::vector<std::string>> values; ///< For each run, one for each name.
};
Differences differences(const std::vector<RunPtr> &runs);

/// The names of the curves that any of the runs has, scores first. Before them comes "P@1 by number of pairs", or the
/// same of the squared error, if the runs differ in their pairs.
std::vector<std::string> curveNames(const std::vector<RunPtr> &runs);

/// One curve of all runs over time. Runs that differ only in their seed make one series: their mean, in a band from
/// the lowest to the highest. A run that has ended keeps its last value. By number of pairs, only the last values
/// count.
Chart overlay(const std::vector<RunPtr> &runs, const std::string &curve);

} // namespace alignscope

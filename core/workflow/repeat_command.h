#pragma once

#include "core/align/run_record.h"
#include "core/io/stored/dataset_files.h"

namespace alignscope {

/// The shell command that makes the run's map again, after those for any runs that it went on from.
/// Throws Error for a map that was only opened.
std::string repeatCommand(const DatasetFiles &files, const RunRecord &run);

/// A pair as --accept and --reject take it: one row of CSV. Parsing throws OptionError.
std::string pairText(const LabelPair &pair);
LabelPair parsePair(const std::string &text);

} // namespace alignscope

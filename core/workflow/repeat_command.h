#pragma once

#include "core/align/run_record.h"
#include "core/io/stored/dataset_files.h"

namespace alignscope {

/// The whole path, as one word of a shell.
std::string pathWord(const Path &path);
/// A flag with its value. Joined by "=", a value may begin with a dash.
std::string flagWord(const std::string &flag, const std::string &value);
/// Adds the flags that read the files in this way.
void addReadingFlags(const DatasetFiles &files, std::vector<std::string> &words);

/// The shell command that makes the run's map again, after those for any runs that it went on from.
/// `problem` is what the files hold. Throws Error for a map that was only opened.
std::string repeatCommand(const DatasetFiles &files, const Problem &problem, const RunRecord &run);

/// A pair as --accept and --reject take it: one row of CSV. With both labels in quotes, they are taken as spelled, and
/// not as plain words for tokens. Throws OptionError.
PairList parsePair(const std::string &text);

} // namespace alignscope

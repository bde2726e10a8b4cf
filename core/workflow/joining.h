#pragma once

#include "core/io/stored/join_workspace_file.h"
#include "core/io/stored/map_file.h"
#include "core/workflow/apply_map.h"

/// What every front end does around a join.
namespace alignscope {

/// For matching the columns of two files to those parts, and for noticing rows of another space.
SpaceRecords recordsOf(const JoinResult &joined, const std::string &source, const std::string &target);
/// For putting columns of these `names` into the order of the `wanted` ones. Empty unless they are the same names.
SpaceRecords recordsForOrder(const std::vector<std::string> &wanted, const std::vector<std::string> &names);

/// Each file. One with the columns of `dimensionNames`, or else of the first file, gets them in that order. Reports
/// progress to the WorkScope. Throws Error.
std::vector<EmbeddingSetPtr> loadForJoin(const JoinFiles &files, std::vector<std::string> dimensionNames = {});

/// The reading under which the columns that the settings name are no dimensions. Batches that are numbered from 0 can
/// pass for one. Of an AnnData file with several embeddings, it takes the principal components.
ReadOptions readingForJoin(const Path &path, ReadOptions reading, const JoinSettings &settings);

/// Reads "A,B=FILE", in which the parts' `names` may hold commas themselves. Throws OptionError.
PairFile pairFileFrom(const std::string &text, const std::vector<std::string> &names);
/// The sets of these files, divided, with their lists of pairs. Throws Error.
Parts partsOf(const JoinFiles &files, std::vector<EmbeddingSetPtr> sets, const std::string &by);

/// Each file's stem, with as many of its folders as it takes to tell them apart. Throws Error for a file given twice.
std::vector<std::string> partNamesOf(const std::vector<Path> &paths);

/// Takes a file's rows into the shared space or, with `into`, on into that part's own. They are of `part` or, if that
/// is empty, of the parts that their own columns name or else the file's name does.
ApplyJob jobForJoin(const JoinResult &joined, const Path &input, const std::string &part, const std::string &into);

/// The worse of two parts' verdicts.
Verdict verdictBetween(const JoinResult &joined, const std::string &source, const std::string &target);
/// One warning if the part has failed, and otherwise none.
std::vector<std::string> warningsAboutPart(const JoinResult &joined, const std::string &part);
/// The map between two parts, for whatever takes one.
SavedMap mapBetween(const JoinResult &joined, const std::string &source, const std::string &target);

/// The same as if a fit had found it.
FitResult fitBetween(const JoinResult &joined, const std::string &source, const std::string &target);

/// Writes every row of the files in the shared space, and returns any warnings. A single table is written again in its
/// own layout. Throws Error.
std::vector<std::string> writeAligned(const Path &output, const JoinFiles &files, Parts parts, const JoinResult &joined,
                                      const std::string &obsmKey = "X_aligned");

/// The shell command that joins them again.
std::string repeatCommand(const JoinFiles &files, const JoinSettings &settings);

/// The bundled cell lines in three batches, with the columns "batch" and "kind".
Path batchesSampleFile();

} // namespace alignscope

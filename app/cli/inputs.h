#pragma once

#include "app/cli/command.h"
#include "core/data/lexicon.h"
#include "core/io/stored/dataset_files.h"
#include "core/io/stored/map_file.h"
#include "core/join/join.h"
#include "core/workflow/search.h"

/// The arguments that several commands share, and the loading of what they name.
namespace alignscope::cli {

/// Adds --max-rows and --encoding.
void addReading(Command &command);
/// Adds --lower-case and --raw-tokens.
void addLabelRules(Command &command);
/// Adds the flags of FileChoices for the positional argument `file`: --labels, --tensor and so on, or with a side
/// --source-labels and its like.
void addFileChoices(Command &command, const std::string &file, std::optional<Side> side);
/// Adds each side's choices, the flags that choose a column for both, and those of addReading().
void addChoicesOfSides(Command &command, const BySide<std::string> &files);

/// Adds SOURCE and TARGET, with all flags for reading them.
void addBothSides(Command &command);
/// Adds MAP, SOURCE and TARGET.
void addMapAndSides(Command &command);
/// The same, with --reverse, --space and --retrieval.
void addMapAndSides(Command &command, Retrieval fallback);

/// These show progress, and pass warnings on to the console. `file` names a positional argument.
VectorTable readTable(const Invocation &call, const std::string &file, Side side);
/// SOURCE or TARGET. For a map that it is to go through, its columns are put in the order that the map was `fittedOn`.
EmbeddingSetPtr loadSide(const Invocation &call, Side side, const SpaceRecords &fittedOn = {});
/// The join's parts that --parts names, or else the files' names do.
std::vector<std::string> partsOfFiles(const Invocation &call, const JoinResult &joined, const std::vector<Path> &paths);
/// Of a join, the map between the parts that --parts names, or else SOURCE and TARGET do.
SavedMap loadMap(const Invocation &call);
/// What --obsm-key gives, or its default.
std::string obsmKeyOf(const Invocation &call);
/// For join and info.
Report describeJoin(const JoinResult &result);
Lexicon loadPairs(const Invocation &call, const std::string &flag, const EmbeddingSet &source,
                  const EmbeddingSet &target);

/// Every file that the call reads.
std::vector<Path> inputPaths(const Invocation &call);

/// What addMapAndSides() asks for, loaded and ready to search. Without its options, that is forward in the shared
/// space.
Search loadSearch(const Invocation &call);

} // namespace alignscope::cli

#pragma once

#include "app/cli/command.h"
#include "core/data/lexicon.h"
#include "core/io/stored/map_file.h"
#include "core/io/vectors/vector_files.h"
#include "core/retrieve/spaces.h"

/// The arguments that several commands share, and the loading of what they name.
namespace alignscope::cli {

/// Adds --max-rows and --encoding, unless the command has them.
void addReading(Command &command);
ReadOptions readOptions(const Invocation &call);
/// For the file that has that flag.
ReadOptions readOptions(const Invocation &call, const std::string &labelsFlag);

/// Adds a positional vector file, flags for its labels and its tensor, and the options of reading.
void addVectorFile(Command &command, const std::string &name, const std::string &help, const std::string &labelsFlag);
/// Adds SOURCE and TARGET.
void addBothSides(Command &command);
/// Adds MAP, SOURCE and TARGET.
void addMapAndSides(Command &command);
/// The same, with --reverse, --space and --retrieval.
void addMapAndSides(Command &command, Retrieval fallback);

/// These show progress, and pass warnings on to the console.
VectorTable readTable(const Invocation &call, const std::string &name, const std::string &labelsFlag);
EmbeddingSetPtr loadSet(const Invocation &call, const std::string &name, const std::string &labelsFlag);
SavedMap loadMap(const Invocation &call);
EmbeddingSetPtr loadSource(const Invocation &call);
EmbeddingSetPtr loadTarget(const Invocation &call);
Lexicon loadPairs(const Invocation &call, const std::string &flag, const EmbeddingSet &source,
                  const EmbeddingSet &target);

/// Every file that the call reads.
std::vector<Path> inputPaths(const Invocation &call);

/// What addMapAndSides() asks for, loaded and ready to search. Without its options, that is forward in the shared
/// space.
struct Search
{
    EmbeddingSetPtr source;
    EmbeddingSetPtr target;
    bool reversed = false;
    SearchSpace space; ///< From the queries' side to the answers'.
    Retrieval rule = Retrieval::Nearest;
    Verdict::Outcome verdict = Verdict::Outcome::Uncertain; ///< The map's.

    const EmbeddingSet &queries() const { return reversed ? *target : *source; }
    const EmbeddingSet &answers() const { return reversed ? *source : *target; }
};

Search loadSearch(const Invocation &call);

} // namespace alignscope::cli

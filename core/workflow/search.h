#pragma once

#include "core/data/side.h"
#include "core/judge/verdict.h"
#include "core/model/settings.h"
#include "core/retrieve/spaces.h"

namespace alignscope {

/// How one side's rows are looked up among the other's.
struct SearchSettings
{
    Retrieval rule = Retrieval::Nearest;
    Space space = Space::Shared;
    bool reverse = false;

    void describe(OptionBinder &bind);
};

/// Both sides under a map, ready to search.
struct Search
{
    /// Throws Error unless the sets have the map's widths.
    Search(const Mapping &mapping, Verdict ofMap, EmbeddingSetPtr sourceSet, EmbeddingSetPtr targetSet,
           const SearchSettings &settings = {});

    EmbeddingSetPtr source;
    EmbeddingSetPtr target;
    Side querySide;
    SearchSpace space; ///< From the queries' side to the answers'.
    Retrieval rule;
    Verdict verdict; ///< The map's.

    const EmbeddingSet &queries() const { return querySide == Side::Source ? *source : *target; }
    const EmbeddingSet &answers() const { return querySide == Side::Source ? *target : *source; }
};

/// One warning if the map's fit failed, and otherwise none. `name` is what it calls the map.
std::vector<std::string> warningsAboutMap(const std::string &name, const Verdict &verdict);

} // namespace alignscope

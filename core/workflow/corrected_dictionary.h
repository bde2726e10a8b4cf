#pragma once

#include "core/align/corrections.h"
#include "core/io/streams/files.h"
#include "core/retrieve/translations.h"

namespace alignscope {

struct DictionaryEntry
{
    enum class Standing { Induced, Given, Accepted, Rejected };

    Translation translation; ///< The confidence is the map's own, whatever the standing.
    Standing standing = Standing::Induced;
};

/// By source row: the pairs that were given, accepted or rejected, and for a word with none of the first two kinds its
/// best translation that was not rejected. `lists` holds the translations of the first source rows, and `space` all
/// rows.
std::vector<DictionaryEntry> correctedDictionary(const SpaceView &space,
                                                 const std::vector<std::vector<Translation>> &lists,
                                                 const Problem &problem, const Corrections &corrections);

/// Without the pairs that were rejected. Throws Error.
void writeCorrectedDictionary(const Path &path, const std::vector<DictionaryEntry> &entries, const Problem &problem);

/// The best translations by CSLS of each source row of `space`: enough to have one left after some were rejected.
std::vector<std::vector<Translation>> candidateLists(const SpaceView &space, double trust);

} // namespace alignscope

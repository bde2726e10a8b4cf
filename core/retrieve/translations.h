#pragma once

#include "core/data/embedding_set.h"
#include "core/retrieve/retrieval.h"

namespace alignscope {

struct Translation
{
    Index source = 0;
    Index target = 0;
    double score = 0; ///< By the retrieval rule.
    double cosine = 0;
    double confidence = 0; ///< An estimate of the chance that it is right.
};

/// For each query, its `count` best translations, best first. `trust` is the chance that the map itself is sound.
std::vector<std::vector<Translation>> translate(const SpaceView &space, const Indices &queries, Index count,
                                                Retrieval rule, double trust);

/// The translations of each of the first `words` source rows, in one list.
std::vector<Translation> induceDictionary(const SpaceView &space, Index words, Index count, Retrieval rule,
                                          double trust);

} // namespace alignscope

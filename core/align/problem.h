#pragma once

#include "core/data/lexicon.h"
#include "core/data/side.h"
#include "core/model/mapping.h"

namespace alignscope {

/// What a recipe is planned from. Rows and width are the smaller side's. The defaults stand for typical word vectors.
struct ProblemSize
{
    Index rows = 20000;
    Index width = 300;
    Index pairs = 0;
    bool resumed = false; ///< There is a map to go on from.
};

/// All that a fit may see. Test pairs are not part of it.
struct Problem
{
    EmbeddingSetPtr source;
    EmbeddingSetPtr target;
    RowPairs pairs;
    RowPairs rejected = {}; ///< Known to be wrong, so never matched.
    MappingPtr start = {}; ///< The map that the stage `resume` goes on from.

    const EmbeddingSet &set(Side side) const { return side == Side::Source ? *source : *target; }

    ProblemSize size() const
    {
        return {std::min(source->rows(), target->rows()), std::min(source->dimensions(), target->dimensions()),
                std::ssize(pairs), start != nullptr};
    }
};

} // namespace alignscope

#pragma once

#include "core/data/lexicon.h"

namespace alignscope {

/// What a recipe is planned from. Rows and width are the smaller side's. The defaults stand for typical word vectors.
struct ProblemSize
{
    Index rows = 20000;
    Index width = 300;
    Index pairs = 0;
};

/// All that a fit may see. Test pairs are not part of it.
struct Problem
{
    EmbeddingSetPtr source;
    EmbeddingSetPtr target;
    RowPairs pairs;

    ProblemSize size() const
    {
        return {std::min(source->rows(), target->rows()), std::min(source->dimensions(), target->dimensions()),
                std::ssize(pairs)};
    }
};

} // namespace alignscope

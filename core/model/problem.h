#pragma once

#include "core/compute/kernel_means.h"
#include "core/data/lexicon.h"
#include "core/data/side.h"
#include "core/model/mapping.h"

namespace alignscope {

/// What a look at the data shows. The defaults are those of word vectors.
struct Traits
{
    enum class Pairs {
        Sound, ///< Or too few to tell.
        Weak, ///< Most of them seem wrong.
        Random, ///< They fit each other no better than pairs drawn at random.
    };

    /// Whether column i means the same on both sides.
    enum class Features {
        Different,
        Possible, ///< One sign speaks for it, as it would for two sides that each have their own principal components.
        Likely,
        Same, ///< The user says so.
    };

    bool grouped = false; ///< A side has few dimensions, or falls into a few clumps.
    bool rigid = false; ///< The sides have so few dimensions, or are so alike in build, that lengths matter.
    bool tokens = false; ///< A side is a tokenizer's vocabulary.
    bool outsized = false; ///< A few directions of a side drown the others.
    Pairs pairs = Pairs::Sound;
    Features features = Features::Different;
};

/// What a recipe is planned from. Rows and width are the smaller side's. The defaults stand for typical word vectors.
struct ProblemSize
{
    Index rows = 20000;
    Index width = 300;
    Index pairs = 0;
    bool resumed = false; ///< There is a map to go on from.
    Traits traits = {}; ///< Only surveyed() measures them.
    bool hasGroups = false; ///< Some rows of both sides have a known class.
};

/// All that a fit may see. Test pairs are not part of it.
struct Problem
{
    EmbeddingSetPtr source;
    EmbeddingSetPtr target;
    RowPairs pairs;
    RowPairs rejected = {}; ///< Known to be wrong, so never matched.
    MappingPtr start = {}; ///< The map that the stage `resume` goes on from.
    BySide<RowGroups> groups = {}; ///< Rows with the same number correspond as groups.

    const EmbeddingSet &set(Side side) const { return side == Side::Source ? *source : *target; }

    ProblemSize size() const
    {
        return {std::min(source->rows(), target->rows()),
                std::min(source->dimensions(), target->dimensions()),
                std::ssize(pairs),
                start != nullptr,
                {},
                !groups.source.empty()};
    }
};

} // namespace alignscope

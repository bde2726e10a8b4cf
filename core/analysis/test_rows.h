#pragma once

#include "core/data/lexicon.h"
#include "core/retrieve/retrieval.h"

namespace alignscope {

/// What a map makes of one source row of the test, by nearest neighbour.
struct TestRow
{
    Index source = 0;
    Indices expected; ///< Its partners in the test, the nearest first.
    Index found = 0; ///< The nearest target row.
    Index rank = 1; ///< Of the nearest expected row among all target rows, from 1.

    bool expects(Index target) const;
    bool isRight() const { return expects(found); }
};

/// One for each distinct source row of the test, rising.
std::vector<TestRow> testRows(const SpaceView &space, const Lexicon &test);

} // namespace alignscope

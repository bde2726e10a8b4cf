#pragma once

#include "core/data/lexicon.h"
#include "core/io/streams/files.h"

namespace alignscope {

/// People's ratings of how alike two words are.
struct ScoredPairs
{
    std::vector<LabelPair> pairs;
    std::vector<double> scores;
    std::string name;
    std::vector<std::string> warnings;
};

/// Two labels and a number a line, separated as in a pair list. Throws Error if there are none.
ScoredPairs readScores(const Path &path, const std::string &encoding = {});

} // namespace alignscope

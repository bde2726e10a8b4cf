#pragma once

#include "core/data/lexicon.h"
#include "core/io/streams/files.h"

namespace alignscope {

/// Reads one pair a line, source first. The two are separated by blanks or, if they may be phrases, by a tab, comma,
/// semicolon or bar. Titles, a header, an index column and columns of scores are passed over; any other line that is no
/// pair is skipped with a warning. Throws Error if the file is not valid text or holds no pair.
PairList readPairs(const Path &path, const std::string &encoding = {});

} // namespace alignscope

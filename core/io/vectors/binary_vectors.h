#pragma once

#include "core/io/vectors/row_collector.h"

namespace alignscope {

/// The binary formats that have no header of their own to speak of. Each test takes a file's first bytes.

/// "ROWS DIMENSIONS", then each label, a space and its float32 values.
bool looksLikeWord2vecBinary(std::string_view head);
void readWord2vecBinary(InputFile &file, RowCollector &rows);

/// Each row is its width as an int32, and its float32 values.
bool looksLikeFvecs(std::string_view head);
void readFvecs(InputFile &file, RowCollector &rows);

/// A fastText model, with or without the magic number that it got in 2017. A word's vector is the mean of its own row
/// and those of its subwords, so all words that are wanted are held at once.
bool looksLikeFastText(std::string_view head);
void readFastText(InputFile &file, RowCollector &rows);

} // namespace alignscope

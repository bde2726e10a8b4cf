#pragma once

#include "core/io/vectors/row_collector.h"

namespace alignscope {

/// The binary formats that have no header of their own to speak of. Each test looks at a file's first bytes.

/// "ROWS DIMENSIONS", then each label, a space and its float32 values.
bool looksLikeWord2vecBinary(std::string_view head);
void readWord2vecBinary(InputFile &file, RowCollector &rows);

/// Each row is its width as an int32, and its float32 values.
bool looksLikeFvecs(const InputFile &file);
void readFvecs(InputFile &file, RowCollector &rows);

/// The numbers of rows and of dimensions as two int32, and then all values: float32 in .fbin, and as their names say
/// in .f16bin, .u8bin and .i8bin.
bool looksLikeFbin(const InputFile &file);
void readFbin(InputFile &file, RowCollector &rows);

/// A fastText model, with or without the magic number that it got in 2017. A word's vector is the mean of its own row
/// and those of its subwords, so all words that are wanted are held at once.
bool looksLikeFastText(std::string_view head);
void readFastText(InputFile &file, RowCollector &rows);

} // namespace alignscope

#pragma once

#include "core/io/streams/line_reader.h"
#include "core/io/vectors/read_options.h"
#include "core/io/vectors/row_collector.h"

/// Vectors as text, one row a line.
namespace alignscope {

/// Tells word2vec text, JSON Lines and a spreadsheet's table apart by the first lines, and reads the file.
void readTextVectors(LineReader &reader, const ReadOptions &options, RowCollector &rows);

/// A label and its values between blanks, with or without a first line of "ROWS DIMENSIONS".
void readWord2vecText(LineReader &reader, RowCollector &rows);
/// Whether they are such text, but with a comma after each value, as in "house 0.5, -1,".
bool hasCommasAfterValues(const std::vector<std::string> &lines);

/// The lines that decide a file's layout.
constexpr size_t probeLines = 40;

/// The most common value, and the smallest of those that tie. 0 if there are none.
Index mostCommon(const Indices &values);

/// True if a first column holds coordinates rather than labels: all numbers, and not all whole.
bool areCoordinates(const std::vector<std::string> &firstColumn);

} // namespace alignscope

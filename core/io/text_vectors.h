#pragma once

#include "core/data/embedding_set.h"
#include "core/io/line_reader.h"

/// Vectors as text, one row a line. A table that comes back without labels has none in the file.
namespace alignscope {

/// Tells word2vec text from a spreadsheet's table by the first lines, and reads it.
VectorTable readTextVectors(LineReader &reader, Index maxRows);

/// A label and its values between blanks, with or without a first line of "ROWS DIMENSIONS".
VectorTable readWord2vecText(LineReader &reader, Index maxRows);
void writeWord2vecText(OutputFile &file, const std::vector<std::string> &labels, const MatrixView &vectors);

/// The separator under which the lines are rows of numbers in a table, if there is one.
std::optional<char> tableSeparator(const std::vector<std::string> &lines);
/// CSV and its kin, with or without titles, a header, an index column and labels.
VectorTable readDelimitedVectors(LineReader &reader, char separator, Index maxRows);

/// The lines that decide a file's layout.
constexpr size_t probeLines = 40;

/// Gathers rows whose number is not known beforehand.
class RowCollector
{
public:
    explicit RowCollector(Index width) : m_rows(0, width) { }

    Index count() const { return m_count; }
    /// Room for one more row.
    float *add();
    Matrix take();

private:
    Matrix m_rows;
    Index m_count = 0;
};

/// The most common value, and the smallest of those that tie. 0 if there are none.
Index mostCommon(const Indices &values);

/// True if a first column holds coordinates rather than labels: all numbers, and not all whole.
bool areCoordinates(const std::vector<std::string> &firstColumn);

} // namespace alignscope

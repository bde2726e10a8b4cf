#pragma once

#include "core/io/vectors/row_collector.h"

namespace alignscope {

/// NumPy's .npy format, versions 1 to 3.
struct NpyHeader
{
    std::string type; ///< As in "<f4".
    bool fortranOrder = false;
    Indices shape;

    bool holdsRows() const { return shape.size() == 2 && type.find_first_of("fiu") == 1; }
    bool holdsOneRow() const { return shape.size() == 1 && type.find_first_of("fiu") == 1; }
    bool holdsLabels() const { return shape.size() == 1 && type.find_first_of("US") == 1; }
};

bool looksLikeNpy(std::string_view head);
NpyHeader readNpyHeader(InputFile &file);

/// Reads floats of 16, 32 or 64 bits and integers, in either byte order and in C or Fortran order. An array of one
/// dimension is one row.
void readNpy(InputFile &file, RowCollector &rows);
/// An array of strings.
std::vector<std::string> readNpyLabels(InputFile &file);

/// For float32. It has the same length for every shape.
std::string npyHeader(Index rows, Index columns);
void writeNpy(OutputFile &file, const MatrixView &values);

} // namespace alignscope

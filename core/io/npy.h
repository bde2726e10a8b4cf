#pragma once

#include "core/data/matrix.h"
#include "core/io/files.h"

/// NumPy's .npy format, versions 1 to 3, for two-dimensional arrays of numbers.
namespace alignscope {

struct NpyMatrix
{
    Matrix values;
    Index rowsInFile = 0; ///< More than were read, if a limit was given.
};

bool looksLikeNpy(std::string_view head);

/// Reads floats of 16, 32 or 64 bits and integers, in either byte order and in C or Fortran order.
NpyMatrix readNpy(InputFile &file, Index maxRows);

/// Writes float32.
void writeNpy(OutputFile &file, const MatrixView &values);

} // namespace alignscope

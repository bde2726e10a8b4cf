#pragma once

#include "core/io/hdf5/hdf5_object.h"

namespace alignscope {

/// Rows of numbers in any of the forms that HDF5's users give them.
struct Hdf5Matrix
{
    Index rows = 0;
    Index width = 0;
    std::function<void(Index first, MatrixSpan rows)> read;
    std::optional<Index> sparseEntries = {};
    std::vector<std::string> columnNames = {}; ///< Of a data frame.
    bool isTransposed = false; ///< It is a data set with a vector in each column.
};

/// A data set of two dimensions; a sparse matrix of AnnData, 10x or MATLAB; or a data frame of numbers. The rows are
/// those that its own program shows, except that 10x's are its cells. With `isTurned`, a data set is the other way
/// round. Nothing for any other object. No values are read yet.
std::optional<Hdf5Matrix> matrixIn(const std::optional<Hdf5Object> &object, bool isTurned = false);

} // namespace alignscope

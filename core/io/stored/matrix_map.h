#pragma once

#include "core/align/fit.h"
#include "core/io/vectors/vector_files.h"

namespace alignscope {

/// A bare matrix W, for the map x·W, as other tools keep theirs.

/// From any file of vectors. With `transposed`, the file has Wᵀ, as MUSE's does. Its verdict is "uncertain".
FitResult importMatrix(const Path &path, const ReadOptions &options, bool transposed);

struct BareMatrix
{
    Matrix values;
    bool exact = true; ///< Otherwise x·W has the direction of the mapped row, but not its length.
};

/// Throws Error, saying why, unless the chain comes to one matrix.
BareMatrix bareMatrixOf(const Chain &chain, Index inputWidth);

} // namespace alignscope

#pragma once

#include "core/data/matrix.h"

/// The pieces of which this folder makes whole operations. No code outside it calls them.
namespace alignscope {

enum class Form { AB, ABt, AtB };
enum class Write { Replace, Add };

/// One product on the calling thread, for use inside a tile.
void tileProduct(Form form, const MatrixView &a, const MatrixView &b, MatrixSpan out, Write write = Write::Replace);

/// The left rows of byteProduct() have seven bits around this offset, because AVX2 adds two products of bytes in 16
/// bits, and saturates.
constexpr int byteOffset = 64;

using ByteMatrix = Eigen::Matrix<std::int8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// A·Bᵀ in whole numbers, on the calling thread. No entry of `a` may be negative. Rows of `out` are `stride` apart.
void byteProduct(const Eigen::Ref<const ByteMatrix> &a, const Eigen::Ref<const ByteMatrix> &b, std::int32_t *out,
                 Index stride);

} // namespace alignscope

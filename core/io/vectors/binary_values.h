#pragma once

#include "core/io/vectors/row_collector.h"

#include <optional>

namespace alignscope {

/// How a binary file stores each number.
struct ValueType
{
    void (*convert)(const char *bytes, Index count, float *values) = nullptr;
    Index bytes = 0;
    bool bigEndian = false;

    /// By NumPy's names without a byte order, as in "f4", and "bf2" for bfloat16. Nothing for any other.
    static std::optional<ValueType> named(std::string_view name);
    /// False if the file ends first.
    bool read(InputFile &file, Index count, float *values) const;
};

/// Adds as many of the `rows` × `columns` values that come next as are wanted. Throws Error if they are cut off.
void readDenseRows(InputFile &file, const ValueType &type, Index rows, Index columns, RowCollector &collector);

/// The bytes of float32 values.
std::string_view bytesOfRow(const Eigen::Ref<const RowVector> &row);

} // namespace alignscope

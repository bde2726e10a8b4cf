#pragma once

#include "core/io/vectors/row_collector.h"

namespace alignscope {

/// A sparse matrix whose entries come in any order. It takes 12 bytes for each, and nothing for its shape.
class SparseRows
{
public:
    /// The caller has checked the place against the shape, and the shape with checkSparseShape(). Entries at one place
    /// add up.
    void add(Index row, Index column, float value);
    /// Makes those rows dense.
    void fill(Index first, MatrixSpan rows);

private:
    struct Entry
    {
        std::uint32_t row;
        std::uint32_t column;
        float value;
    };

    std::vector<Entry> m_entries;
    bool m_isSorted = true;
};

/// Throws Error if so few `entries` cannot account for the rows that are wanted, or if those would not fit in memory.
/// The collector has been told their number and width.
void checkSparseShape(const Path &path, Index entries, const RowCollector &rows);

} // namespace alignscope

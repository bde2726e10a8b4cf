#include "core/io/vectors/sparse_rows.h"

#include "core/data/text.h"
#include "core/io/streams/limits.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

namespace alignscope {

void SparseRows::add(Index row, Index column, float value)
{
    m_isSorted = m_isSorted && (m_entries.empty() || m_entries.back().row <= row);
    m_entries.push_back({static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(column), value});
}

void SparseRows::fill(Index first, MatrixSpan rows)
{
    if (!std::exchange(m_isSorted, true))
        std::ranges::stable_sort(m_entries, {}, &Entry::row);
    rows.setZero();
    for (auto entry = std::ranges::lower_bound(m_entries, first, {}, &Entry::row);
         entry != m_entries.end() && entry->row < first + rows.rows(); ++entry)
        rows(entry->row - first, entry->column) += entry->value;
}

void checkSparseShape(const Path &path, Index entries, const RowCollector &rows)
{
    const Index count = *rows.expected();
    const double bytes = static_cast<double>(count) * static_cast<double>(rows.width()) * sizeof(float);
    const std::string shape = concat(counted(count, "row"), " of ", counted(rows.width(), "dimension"));
    // A row takes about as much again as 32 values, for its label.
    if (count > UINT32_MAX
        || bytes + 128 * static_cast<double>(count)
            > limits::unpackedBytes + limits::sparseRatio * sizeof(float) * static_cast<double>(entries))
        throw fileError(path,
                        concat("claims ", shape, ", but has only ", counted(entries, "value"),
                               " that are not zero. Leave out its empty rows, or give --max-rows"));
    if (rows.keepsVectors()
        && bytes > static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)))
        throw fileError(path,
                        concat("is sparse, and its ", shape, " would take ", std::ceil(bytes / 1e9),
                               " GB, more than this machine has. Give --max-rows, or reduce it first, as "
                               "scanpy.pp.pca(adata) does"));
}

} // namespace alignscope

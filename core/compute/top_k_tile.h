#pragma once

#include "core/compute/top_k.h"

#include <bit>

namespace alignscope {

/// Running lists of the k best (score, row) entries, one list for each query.
class BestLists
{
public:
    BestLists(Index lists, Index k);

    /// What a score must beat to enter each list. Rows are offered in rising order, so a tie never enters.
    const float *thresholds() const { return m_thresholds.data(); }

    void offer(Index list, float score, Index row) { insert(list, pack(score, row)); }
    void merge(const BestLists &other);
    Neighbours neighbours() const;

private:
    /// A score and a row as one integer, which orders entries by score and then by lower row.
    using Entry = std::uint64_t;

    static Entry pack(float score, Index row)
    {
        const auto bits = std::bit_cast<std::uint32_t>(score);
        const std::uint32_t ordered = (bits >> 31U) != 0 ? ~bits : bits | 0x80000000U;
        return Entry{ordered} << 32U | ~static_cast<std::uint32_t>(row);
    }

    static float scoreOf(Entry entry)
    {
        const auto ordered = static_cast<std::uint32_t>(entry >> 32U);
        return std::bit_cast<float>((ordered >> 31U) != 0 ? ordered & 0x7FFFFFFFU : ~ordered);
    }

    void insert(Index list, Entry entry)
    {
        // A pass of swaps without branches: where an entry belongs cannot be predicted.
        Entry *entries = m_entries.data() + list * m_k;
        for (Index i = 0; i < m_k; ++i) {
            const Entry held = entries[i];
            entries[i] = std::max(held, entry);
            entry = std::min(held, entry);
        }
        m_thresholds[list] = scoreOf(entries[m_k - 1]);
    }

    Index m_k;
    std::vector<Entry> m_entries;
    std::vector<float> m_thresholds;
};

/// Offers each score to its row's list and, if `columnLists` is given, to its column's.
void offerTile(const MatrixView &scores, Index firstRow, Index firstColumn, BestLists &rowLists,
               BestLists *columnLists);

} // namespace alignscope

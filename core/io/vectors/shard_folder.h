#pragma once

#include "core/io/vectors/row_collector.h"

/// A folder of files that are one table, as Spark, Dask and Hugging Face write them.
namespace alignscope {

/// In the order of their names, in which 2 comes before 10. Empty if it is no such folder, or is a language model's.
/// Of 10x's folder it is the matrix alone. Throws Error if the files are of several formats, or if it is a store that
/// is not read.
std::vector<Path> shardsIn(const Path &folder);

/// Puts the blocks of one shard after another into the collector of the whole table.
class ShardJoiner
{
public:
    /// Warns if the shards' names differ in more than their numbers.
    ShardJoiner(const std::vector<Path> &shards, RowCollector &rows);

    /// Throws Error unless its vectors and labels are where the first block's were.
    void add(const VectorTable &block, const TableOrigin &origin);

private:
    void begin(const VectorTable &block, const TableOrigin &origin);

    RowCollector &m_rows;
    std::optional<VectorTable> m_first; ///< Without its rows.
    bool m_hasLabels = false;
    std::unordered_map<std::string, size_t> m_placeOfColumn;
};

} // namespace alignscope

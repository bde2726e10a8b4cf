#pragma once

#include "core/data/embedding_set.h"
#include "core/io/streams/csv.h"

#include <unordered_map>

namespace alignscope {

/// Only an empty cell without quotes is missing, as PostgreSQL has it, and the \N of its text format.
Cell cellOf(const CsvCell &cell);

/// A table that need hold no vectors: CSV or its kin with a header, JSON Lines or Parquet. It has one column at least.
/// Throws Error.
std::vector<RawColumn> readColumns(InputFile file, const std::string &encoding);

/// Adds the columns of a table of metadata to the blocks of a vector file.
class MetadataJoin
{
public:
    MetadataJoin(const Path &path, const std::string &encoding);

    bool hasColumn(const std::string &name) const;

    /// The first block decides how: by the column that has its labels, or else by order. `totalRows` is the vector
    /// file's, once that is known. Throws Error if the rows go by order and their numbers differ.
    void addTo(VectorTable &block, Index firstRow, bool hasLabels, std::optional<Index> totalRows);

    /// Of the rows that the table lacked, if there were any.
    std::optional<std::string> warning() const;

private:
    /// The table's rows with one key. The file's rows with that label take them in turn.
    struct KeyedRows
    {
        Indices rows;
        size_t taken = 0;
    };

    void chooseKey(const VectorTable &block);
    Index rowWithKey(const std::string &label);

    Path m_path;
    std::vector<RawColumn> m_columns;
    std::optional<size_t> m_key;
    std::unordered_map<std::string_view, KeyedRows> m_rowsOfKey;
    Index m_unmatched = 0;
    std::string m_firstUnmatched;
};

} // namespace alignscope

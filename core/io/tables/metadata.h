#pragma once

#include "core/data/embedding_set.h"
#include "core/io/streams/files.h"

#include <unordered_map>

namespace alignscope {

/// Adds the columns of a table of metadata to the blocks of a vector file.
class MetadataJoin
{
public:
    /// With `byOrder`, labels that few of the rows have are no key.
    MetadataJoin(const Path &path, const std::string &encoding, bool byOrder);

    bool hasColumn(const std::string &name) const;

    /// The first block decides how: by the column that has its labels or, if either side has no labels, by order.
    /// `totalRows` is the vector file's, once that is known. Throws Error if the rows go by order and their numbers
    /// differ.
    void addTo(VectorTable &block, Index firstRow, bool hasLabels, std::optional<Index> totalRows);

    /// After the last block. Returns a warning of the rows that the table lacked, and throws Error if it lacked all.
    std::optional<std::string> finish() const;

private:
    /// The table's rows with one key. The file's rows with that label take them in turn.
    struct KeyedRows
    {
        Indices rows;
        size_t taken = 0;
    };

    void chooseKey(const VectorTable &block);
    void indexKeys();
    Index rowWithKey(const std::string &label);

    Path m_path;
    std::string m_encoding;
    bool m_byOrder;
    InputFile m_file; ///< It is read at the first block, whose labels help to find its header.
    std::vector<RawColumn> m_columns;
    std::optional<size_t> m_key;
    std::unordered_map<std::string, KeyedRows> m_rowsOfKey;
    Index m_matched = 0;
    Index m_unmatched = 0;
    std::string m_firstUnmatched;
    std::string m_advice; ///< For the case that no row is found.
};

} // namespace alignscope

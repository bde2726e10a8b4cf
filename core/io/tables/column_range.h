#pragma once

#include "core/data/matrix.h"
#include "core/io/streams/files.h"

/// Columns as a user names them.
namespace alignscope {

struct ColumnRange
{
    Index first = 0;
    Index count = 0;

    bool contains(Index column) const { return column >= first && column < first + count; }
    Indices columns() const;
};

/// What messages call the two ways of naming a column.
struct ColumnFlags
{
    std::string vectors = "--vector-column";
    std::string labels = "--label-column";
};

/// Rising columns, as runs of neighbours.
std::vector<ColumnRange> runsOf(const Indices &columns);

/// One name, or "FIRST:LAST". Where the names allow no such reading and `byNumber` is set, numbers from 1.
std::optional<ColumnRange> findColumns(const std::vector<std::string> &names, const std::string &wanted, bool byNumber);
/// As findColumns() takes it.
std::string rangeText(const std::vector<std::string> &names, ColumnRange range);

/// Says that `flag` named a column that is not among the `names`.
Error noSuchColumn(const Path &path, const std::string &wanted, const std::vector<std::string> &names,
                   std::string_view flag);

} // namespace alignscope

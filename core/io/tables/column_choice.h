#pragma once

#include "core/io/vectors/row_collector.h"

/// Which columns of a table hold its vectors and its labels.
namespace alignscope {

struct ColumnRange
{
    Index first = 0;
    Index count = 0;

    bool contains(Index column) const { return column >= first && column < first + count; }
};

/// The last of the longest runs of places where the test holds.
ColumnRange longestRun(Index places, const std::function<bool(Index)> &test);

/// One name, or "FIRST:LAST". Where the names allow no such reading and `byNumber` is set, numbers from 1.
std::optional<ColumnRange> findColumns(const std::vector<std::string> &names, const std::string &wanted, bool byNumber);
/// As findColumns() takes it.
std::string rangeText(const std::vector<std::string> &names, ColumnRange range);

/// Says that `flag` named a column that is not among the `names`.
Error noSuchColumn(const Path &path, const std::string &wanted, const std::vector<std::string> &names,
                   std::string_view flag);

/// Tells the collector where the vectors are, and warns if several `lists` could have been meant and none was `named`.
void noteVectorColumns(RowCollector &rows, const std::vector<std::string> &names, ColumnRange values, bool isList,
                       const Indices &lists, bool named);

/// A column of a format that has types, with its first few cells.
struct TypedColumn
{
    std::string name;
    StoredType kind = StoredType::Other;
    std::vector<Cell> first = {};
};

/// The table's columns as the collector knows them.
struct ChosenColumns
{
    ColumnRange values;
    bool isList = false;
    std::vector<std::optional<size_t>> collected; ///< For each column its index in the collector; none for the values.
};

/// Sets the collector's columns up. The vectors are in `vectorColumn` or, if that is empty, in the last column of
/// lists, or else in the longest run of numbers; fractions come before whole numbers. The labels are in a column whose
/// first cells differ: one named for a word, else for a key, else for a text, else the first. Without a
/// `vectorColumn`, not even an empty one, the table is read for its columns alone. Throws Error.
ChosenColumns chooseColumns(const Path &path, std::vector<TypedColumn> columns,
                            const std::optional<std::string> &vectorColumn, RowCollector &rows);

} // namespace alignscope

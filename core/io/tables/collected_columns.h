#pragma once

#include "core/io/tables/column_choice.h"
#include "core/io/vectors/read_options.h"
#include "core/io/vectors/row_collector.h"

namespace alignscope {

/// A table's columns as the collector knows them.
struct CollectedColumns
{
    ColumnRange values;
    bool isList = false;
    std::optional<Index> labels = {};
    std::vector<std::optional<size_t>> places =
        {}; ///< For each column its index in the collector; none for the values.
};

inline ColumnRequest columnRequestIn(const ReadOptions &options)
{
    return {options.vectorColumn, options.labelColumn, options.vectorWidth};
}

/// Sets the collector up with what chooseColumns() finds. Without a `request`, the table is read for its columns and
/// its labels alone. Throws Error.
CollectedColumns collectColumns(const TableDescription &table, const std::optional<ColumnRequest> &request,
                                RowCollector &rows);

} // namespace alignscope

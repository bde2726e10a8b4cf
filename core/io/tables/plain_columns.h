#pragma once

#include "core/io/tables/column_description.h"

#include <optional>

/// The part of chooseColumns() for tables that have a column for each dimension.
namespace alignscope {

struct PlainColumns
{
    Indices values; ///< Rising. Empty if there are too few numbers.
    bool isFamily = false; ///< Such as PC_1 to PC_50.
    Indices rivals = {}; ///< Other columns that are as plausible, if there are any.
    bool doubtsFirstColumn = false; ///< It is among the values, but could be the labels.
};

/// `labels` is the column that the user named for those.
PlainColumns choosePlainColumns(const TableDescription &table, std::optional<Index> labels);

/// For a message: "PC_1:PC_8", or "a", "c:f" if they are not neighbours.
std::string columnsText(const std::vector<std::string> &names, const Indices &columns);

} // namespace alignscope

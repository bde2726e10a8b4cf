#pragma once

#include "core/data/matrix.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

namespace alignscope {

/// One row of one side: 0 for the source, 1 for the target.
struct SideRow
{
    int side = 0;
    Index row = 0;

    bool operator==(const SideRow &) const = default;
};

/// The rows that every view and table marks.
struct Selection
{
    std::array<Indices, 2> rows; ///< Of each side, rising.
    std::optional<SideRow> focus; ///< The one that is inspected.

    static std::shared_ptr<const Selection> of(SideRow point)
    {
        Selection one{{}, point};
        one.rows[point.side] = {point.row};
        return std::make_shared<const Selection>(one);
    }
    bool holds(SideRow point) const
    {
        return std::binary_search(rows[point.side].begin(), rows[point.side].end(), point.row);
    }
    Index count() const { return std::ssize(rows[0]) + std::ssize(rows[1]); }
};
/// Null if nothing is selected.
using SelectionPtr = std::shared_ptr<const Selection>;

} // namespace alignscope

#pragma once

#include "core/data/lexicon.h"
#include "core/data/side.h"

#include <algorithm>
#include <memory>
#include <optional>

namespace alignscope {

/// One row of one side.
struct SideRow
{
    Side side = Side::Source;
    Index row = 0;

    bool operator==(const SideRow &) const = default;
};

/// The side's name as a caption.
constexpr const char *sideTitle(Side side)
{
    return side == Side::Source ? "Source" : "Target";
}

inline Index rowOn(const RowPair &pair, Side side)
{
    return side == Side::Source ? pair.source : pair.target;
}

/// The rows that every view and table marks.
struct Selection
{
    BySide<Indices> rows; ///< Of each side, rising.
    std::optional<SideRow> focus; ///< The one that is inspected.
    std::optional<SideRow> movedTo = {}; ///< The focus's own label on the other side, to which an arrow then points.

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
    Index count() const { return std::ssize(rows.source) + std::ssize(rows.target); }
};
/// Null if nothing is selected.
using SelectionPtr = std::shared_ptr<const Selection>;

} // namespace alignscope

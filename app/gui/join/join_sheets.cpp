#include "app/gui/join/join_sheets.h"

#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/workflow/joining.h"

#include <span>

namespace alignscope {

Sheet previewSheet(const EmbeddingSet &set)
{
    constexpr size_t mostColumns = 60;
    const std::span columns(set.columns().data(), std::min(mostColumns, set.columns().size()));
    Sheet sheet{{{set.labelColumn().empty() ? "label" : displayText(set.labelColumn())}},
                std::vector(1 + columns.size(), Sheet::Format::Text)};
    for (const Column &column : columns)
        sheet.table.header.push_back(displayText(column.name()));
    for (const Index row : evenlySpaced(set.rows(), 50)) {
        std::vector<Table::Cell> &cells = sheet.table.rows.emplace_back(1, displayText(set.labels()[row]));
        for (const Column &column : columns)
            cells.emplace_back(displayText(column.text(row)));
        sheet.keys.emplace_back();
    }
    return sheet;
}

Sheet partsSheet(const JoinResult &result)
{
    using Format = Sheet::Format;
    Sheet sheet{partsTable(result),
                {Format::Text, Format::Whole, Format::Text, Format::Percent, Format::Percent, Format::Percent,
                 Format::Percent, Format::Percent, Format::Text}};
    sheet.table.header = {"Batch",           "Rows",  "Verdict",         "Mixing before", "Mixing after",
                          "Neighbours kept", "Moved", "Has counterpart", "Note"};
    for (size_t place = 0; place < result.parts.size(); ++place) {
        const PartReport &part = result.parts[place];
        std::vector<Table::Cell> &cells = sheet.table.rows[place];
        const bool aligned = part.outcome == Verdict::Outcome::Aligned;
        cells.front() = displayText(part.name);
        if (!aligned)
            cells.back() = displayText(part.reason);
        else if (!part.loneRegions.empty())
            cells.back() = "No counterpart: " + std::get<std::string>(cells.back());
        sheet.keys.push_back({.alertColumn = aligned ? -1 : 2});
    }
    sheet.foldable = {8, 7, 6};
    return sheet;
}

} // namespace alignscope

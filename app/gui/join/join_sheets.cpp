#include "app/gui/join/join_sheets.h"

#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/workflow/join_tables.h"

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
    const Table table = partsTable(result);
    Sheet sheet{withTitles(table), {}};
    for (size_t column = 0; column < table.header.size(); ++column) {
        const std::string &key = table.header[column];
        sheet.formats.push_back(std::holds_alternative<std::string>(table.rows.front()[column]) ? Format::Text
                                    : key == "rows" || key == "dimensions"                      ? Format::Whole
                                    : key == "foscttm"                                          ? Format::Thousandths
                                                                                                : Format::Percent);
        if (column > 0 && key != "rows" && key != "verdict")
            sheet.foldable.insert(sheet.foldable.begin(), static_cast<int>(column));
    }
    const auto ofVerdict = static_cast<int>(std::ranges::find(table.header, "verdict") - table.header.begin());
    for (size_t place = 0; place < result.parts.size(); ++place) {
        const bool aligned = result.parts[place].outcome == Verdict::Outcome::Aligned;
        if (aligned && result.space.isLinked)
            sheet.table.rows[place].back() = "";
        sheet.keys.push_back({.alertColumn = aligned ? -1 : ofVerdict});
    }
    return sheet;
}

Sheet rowSheet(const RowAcrossParts &found, const Parts &parts)
{
    using Format = Sheet::Format;
    Sheet sheet = found.isPath
        ? Sheet{{{"Part", "Step", "Near " + inQuotes(found.entries.front().label)}},
                {Format::Text, Format::Thousandths, Format::Text}}
        : Sheet{{{"Part", "Best match", "Confidence"}}, {Format::Text, Format::Text, Format::Percent}};
    for (const RowAcrossParts::Entry &entry : found.entries) {
        const std::string part = displayText(parts.all[entry.part].name);
        sheet.table.rows.push_back(found.isPath
                                       ? std::vector<Table::Cell>{part, entry.step, entry.neighbours}
                                       : std::vector<Table::Cell>{part, displayText(entry.label), entry.confidence});
        sheet.keys.push_back({.strong = !found.isPath && sheet.keys.empty()});
    }
    return sheet;
}

} // namespace alignscope

#include "core/io/tables/collected_columns.h"

#include <algorithm>

namespace alignscope {
namespace {

void notePlainColumns(const TableDescription &table, const std::vector<std::string> &names, ColumnRange values,
                      RowCollector &rows)
{
    rows.setWidth(values.count);
    rows.origin().valueNames.assign(names.begin() + values.first, names.begin() + values.first + values.count);
    const auto first = table.columns.begin() + values.first;
    if (std::none_of(first, first + values.count, [](const ColumnDescription &one) { return one.name.empty(); }))
        rows.setDimensionNames(rows.origin().valueNames);
    rows.leaveOutSummaryRows();
}

} // namespace

CollectedColumns collectColumns(const TableDescription &table, const std::optional<ColumnRequest> &request,
                                RowCollector &rows)
{
    const std::vector<std::string> names = table.names();
    ColumnChoice choice = request ? chooseColumns(table, *request) : ColumnChoice{{}, false, chooseLabels(table)};
    CollectedColumns collected{{}, choice.isList, choice.labels};
    if (request) {
        collected.values = {choice.values.front(), std::ssize(choice.values)};
        rows.setVectorColumn(rangeText(names, collected.values), std::move(choice.candidates));
        rows.origin().vectorPlace = collected.values.first;
        if (!choice.isList)
            notePlainColumns(table, names, collected.values, rows);
    }
    for (const std::string &warning : choice.warnings)
        rows.warn(warning);
    for (Index column = 0; column < std::ssize(names); ++column) {
        const ColumnDescription &one = table.columns[column];
        const bool isBareIndex = one.isIndex && one.name.empty() && table.declaresTypes();
        collected.places.push_back(collected.values.contains(column)
                                       ? std::nullopt
                                       : std::optional(rows.addColumn(isBareIndex ? "index" : names[column])));
    }
    if (choice.labels)
        rows.setLabelColumn(*collected.places[*choice.labels]);
    return collected;
}

} // namespace alignscope

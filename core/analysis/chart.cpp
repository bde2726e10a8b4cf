#include "core/analysis/chart.h"

#include <algorithm>
#include <cmath>

namespace alignscope {

Chart::Series &Chart::named(const std::string &name, Style style)
{
    const auto found = std::find_if(series.begin(), series.end(), [&](const Series &one) { return one.name == name; });
    return found != series.end() ? *found : series.emplace_back(Series{name, style});
}

Table chartTable(const std::vector<Chart> &charts)
{
    Table table{{"panel", "series", "x_label", "x", "y", "low", "high"}};
    for (const Chart &chart : charts) {
        for (const Chart::Series &series : chart.series) {
            for (const auto &[x, y, low, high] : series.points) {
                const Table::Cell place =
                    chart.categories.empty() ? Table::Cell(x) : chart.categories.at(std::lround(x));
                table.rows.push_back({chart.title, series.name, chart.xLabel, place, y, low, high});
            }
        }
    }
    return table;
}

} // namespace alignscope

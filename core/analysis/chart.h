#pragma once

#include "core/io/streams/table.h"

#include <limits>

namespace alignscope {

/// A figure as plain values, for whichever program draws it.
struct Chart
{
    enum class Style { Line, Marked, Bars, Dashed, Dots };
    enum class Scale {
        Linear,
        Logarithmic,
        Percent,
        Count, ///< Whole numbers. In a table, a cell is shaded by its share of its row.
    };

    struct Point
    {
        double x = 0;
        double y = 0;
        /// A band around y. NaN where there is none.
        double low = std::numeric_limits<double>::quiet_NaN();
        double high = std::numeric_limits<double>::quiet_NaN();
    };
    struct Series
    {
        std::string name;
        Style style = Style::Line;
        std::vector<Point> points = {};
    };

    std::string title;
    std::string xLabel;
    std::string yLabel = {};
    Scale xScale = Scale::Linear;
    Scale yScale = Scale::Linear;
    std::vector<Series> series = {};
    std::vector<std::string> categories = {}; ///< If there are any, x is a place among them.
    bool tabular = false; ///< Shown as a shaded table, with a row for each series and a column for each category.
    bool equalScales = false; ///< A unit is as long across as it is up, so shapes stay true.

    /// The series of that name, which is added if it is new.
    Series &named(const std::string &name, Style style = Style::Line);
};

/// One row for each point.
Table chartTable(const std::vector<Chart> &charts);

} // namespace alignscope

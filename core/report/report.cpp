#include "core/report/report.h"

#include "core/analysis/compare/naming.h"
#include "core/analysis/compare/shown_rows.h"
#include "core/compute/progress_part.h"
#include "core/data/text.h"
#include "core/report/page.h"

#include <algorithm>
#include <array>
#include <iomanip>

namespace alignscope {
namespace {

/// More points would show more, but take longer to lay out and to draw on a phone.
constexpr Index mostPoints = 10000;
/// With these limits, even labels of which each byte must be escaped leave the file under 5 MB.
constexpr size_t longestLabel = 56;
constexpr size_t mostColumns = 16;
constexpr Index mostColours = 10;
constexpr size_t mostTableRows = 200;
constexpr size_t longestCell = 400;
/// Coordinates are written as whole numbers up to this.
constexpr float coordinateSteps = 10000;

/// Each part alone, in a square of a grid.
std::vector<Matrix> layOutApart(const std::vector<Matrix> &parts)
{
    const auto count = static_cast<double>(parts.size());
    const auto across = static_cast<size_t>(std::ceil(std::sqrt(count)));
    const size_t down = (parts.size() + across - 1) / across;
    const float half = 1 / static_cast<float>(across);
    std::vector<Matrix> points;
    for (size_t i = 0; i < parts.size(); ++i) {
        const size_t line = i / across;
        const Eigen::RowVector2f middle(static_cast<float>(2 * (i % across) + 1) * half - 1,
                                        (static_cast<float>(down - 1) - static_cast<float>(2 * line)) * half);
        const auto done = static_cast<double>(i);
        const Matrix alone = asPart(done / count, (done + 1) / count, [&] { return layOutParts({parts[i]}).front(); });
        points.emplace_back((0.9F * half * alone).rowwise() + middle);
    }
    return points;
}

Json layoutJson(const std::vector<PointSet> &parts, Matrix PointSet::*vectors, bool together)
{
    std::vector<Matrix> rows;
    rows.reserve(parts.size());
    for (const PointSet &part : parts)
        rows.push_back(part.*vectors);
    together = together && std::ranges::all_of(rows, [&](const Matrix &one) { return one.cols() == rows[0].cols(); });
    Json coordinates = Json::array();
    for (const Matrix &points : together ? layOutParts(rows) : layOutApart(rows)) {
        for (const float value : points.reshaped<Eigen::RowMajor>())
            coordinates.push_back(std::isfinite(value) ? std::lround(coordinateSteps * value) : 0);
    }
    return coordinates;
}

Json columnsJson(const std::vector<PointSet> &parts)
{
    std::vector<std::string> names;
    for (const PointSet &part : parts) {
        for (const RawColumn &column : part.columns) {
            if (names.size() < mostColumns && std::ranges::count(names, column.name) == 0)
                names.push_back(column.name);
        }
    }
    Json columns = Json::array();
    for (const std::string &name : names) {
        RawColumn joined{name};
        for (const PointSet &part : parts) {
            const auto own = std::ranges::find(part.columns, name, &RawColumn::name);
            for (Index point = 0; point < part.before.rows(); ++point)
                joined.cells.push_back(own == part.columns.end() ? Cell() : own->cells[point]);
        }
        const Column column(std::move(joined));
        Grouping groups = column.grouped(mostColours);
        for (std::string &value : groups.names)
            value = shortText(value, longestLabel);
        columns.push_back({{"name", shortText(name, longestLabel)},
                           {"ordered", column.kind() == Column::Kind::Number},
                           {"values", groups.names},
                           {"codes", groups.groupOfRow}});
    }
    return columns;
}

Json marksJson(const HtmlReport &report)
{
    Json marks = Json::array();
    for (const HtmlReport::Mark &mark : report.marks) {
        Indices points;
        Index first = 0;
        for (size_t part = 0; part < mark.points.size(); first += report.parts[part++].before.rows()) {
            for (const Index point : mark.points[part])
                points.push_back(first + point);
        }
        if (!points.empty())
            marks.push_back({{"name", mark.name}, {"points", points}});
    }
    return marks;
}

Json atlasJson(const HtmlReport &report)
{
    const std::vector<PointSet> &parts = report.parts;
    const bool aligned = parts.front().after.size() > 0;
    Json atlas{{"steps", coordinateSteps}, {"parts", Json::array()},        {"labels", Json::array()},
               {"witness", Json::array()}, {"columns", columnsJson(parts)}, {"marks", marksJson(report)}};
    atlas["before"] =
        asPart(0, aligned ? 0.5 : 1, [&] { return layoutJson(parts, &PointSet::before, report.sameFeatures); });
    if (aligned)
        atlas["after"] = asPart(0.5, 1, [&] { return layoutJson(parts, &PointSet::after, true); });
    for (const PointSet &part : parts) {
        atlas["parts"].push_back({{"name", shortText(part.name, longestLabel)}, {"points", part.before.rows()}});
        for (size_t point = 0; report.withLabels && point < part.labels.size(); ++point)
            atlas["labels"].push_back(shortText(part.labels[point], longestLabel));
        for (const float value : part.witness)
            atlas["witness"].push_back(std::lround(100 * value));
    }
    return atlas;
}

std::string numberText(double value)
{
    if (std::isnan(value))
        return {};
    if (value != std::round(value) || std::abs(value) > 1e15)
        return concat(std::fixed, std::setprecision(3), value);
    const std::string text = counted(std::llround(value), {});
    return text.substr(0, text.find(' '));
}

std::string tableHtml(const HtmlReport::TitledTable &titled)
{
    const Table &table = titled.table;
    if (table.rows.empty())
        return {};
    std::string html = concat("<section>\n<h2>", escapedHtml(titled.title), "</h2>\n<table>\n<thead><tr>");
    const auto classOf = [](const Table::Cell &cell) {
        return std::holds_alternative<double>(cell) ? " class=\"number\"" : "";
    };
    for (size_t column = 0; column < table.header.size(); ++column)
        html += concat("<th", classOf(table.rows[0][column]), '>', escapedHtml(table.header[column]), "</th>");
    html += "</tr></thead>\n<tbody>\n";
    for (size_t row = 0; row < std::min(table.rows.size(), mostTableRows); ++row) {
        html += "<tr>";
        for (size_t column = 0; column < table.header.size(); ++column) {
            const Table::Cell &cell = table.rows[row][column];
            const auto *number = std::get_if<double>(&cell);
            html += concat("<td", classOf(cell), " data-title=\"", escapedHtml(table.header[column]), "\">",
                           number != nullptr ? numberText(*number)
                                             : escapedHtml(shortText(std::get<std::string>(cell), longestCell)),
                           "</td>");
        }
        html += "</tr>\n";
    }
    html += "</tbody>\n</table>\n";
    if (table.rows.size() > mostTableRows)
        html += concat("<p class=\"note\">The first ", mostTableRows, " of ", counted(std::ssize(table.rows), "row"),
                       ".</p>\n");
    return html + "</section>\n";
}

std::string atlasHtml(const HtmlReport &report)
{
    Index rows = 0;
    Index points = 0;
    for (const PointSet &part : report.parts) {
        rows += part.rows;
        points += part.before.rows();
    }
    return concat(
        "<section>\n<h2>Atlas</h2>\n<div id=\"atlas\"><noscript>The pictures need JavaScript.</noscript></div>\n"
        "<p class=\"note\">Each point is a row, and alike rows lie together. The axes and long distances mean "
        "nothing. ",
        report.sameFeatures ? "" : "Before the map, each set is laid out alone. ",
        points < rows ? concat("It shows a sample: ", numberText(static_cast<double>(points)), " of ",
                               counted(rows, "row"), report.marks.empty() ? "." : ", with some from each region.")
                      : concat("It shows all ", counted(rows, "row"), '.'),
        "</p>\n</section>\n");
}

} // namespace

Index pointsPerPart(size_t parts)
{
    return std::max<Index>(1, mostPoints / static_cast<Index>(parts));
}

PointSet pointSetOf(const Sample &sample, const Indices &places)
{
    const EmbeddingSet &set = *sample.set;
    PointSet points{.name = sample.name, .rows = sample.size(), .before = Matrix(std::ssize(places), set.dimensions())};
    const Column *prose = proseColumn(set);
    for (Index point = 0; point < std::ssize(places); ++point) {
        const Index row = sample.rows[places[point]];
        points.before.row(point) = set.vectors().row(row);
        points.labels.push_back(set.labels()[row] + (prose != nullptr ? ": " + prose->text(row) : ""));
    }
    for (const Column &column : set.columns()) {
        if (column.kind() == Column::Kind::Text || column.name() == sample.splitBy)
            continue;
        RawColumn &raw = points.columns.emplace_back(RawColumn{column.name()});
        for (const Index place : places) {
            const std::string &text = column.text(sample.rows[place]);
            raw.cells.push_back({text, text.empty() ? Cell::Type::Missing : Cell::Type::Text});
        }
    }
    return points;
}

HtmlReport::Tone toneOf(Verdict::Outcome outcome)
{
    return outcome == Verdict::Outcome::Aligned ? HtmlReport::Tone::Good
        : outcome == Verdict::Outcome::Failed   ? HtmlReport::Tone::Bad
                                                : HtmlReport::Tone::Warning;
}

std::string reportHtml(const HtmlReport &report)
{
    constexpr std::array toneNames{"plain", "good", "warning", "bad"};
    std::string body =
        concat("<header>\n<p class=\"kicker\">", escapedHtml(report.title), "</p>\n<div class=\"answer ",
               toneNames.at(static_cast<size_t>(report.tone)), "\">\n<h1>", escapedHtml(report.headline), "</h1>\n");
    for (const std::string &sentence : report.sentences)
        body += concat("<p>", escapedHtml(sentence), "</p>\n");
    body += "</div>\n</header>\n";

    Json data{{"charts", Json::array()}};
    if (!report.parts.empty()) {
        data["atlas"] = atlasJson(report);
        body += atlasHtml(report);
    }
    for (const Chart &chart : report.charts)
        data["charts"].push_back(chartJson(chart));
    body += "<div id=\"charts\"></div>\n";
    for (const HtmlReport::TitledTable &table : report.tables)
        body += tableHtml(table);
    if (!report.command.empty()) {
        body += "<section>\n<h2>To repeat this</h2>\n<pre>";
        std::istringstream lines(report.command);
        for (std::string line; std::getline(lines, line);)
            body += escapedHtml(line) + '\n';
        body += "</pre>\n</section>\n";
    }
    body += concat("<footer>Made by Alignscope. ",
                   report.withLabels ? "This file contains labels of rows and values of their columns. "
                                       "<code>--no-report-labels</code> leaves the labels out."
                                     : "The labels of rows were left out of this file. It contains values of their "
                                       "columns of categories and numbers.",
                   " It holds no vectors, and loads nothing from the network.</footer>\n");
    return htmlPage(report.title, body, data, PageScript::Report);
}

} // namespace alignscope

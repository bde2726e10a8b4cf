#include "core/report/page.h"

#include "core/compute/rows.h"
#include "core/data/text.h"

#include <array>

namespace alignscope {
namespace {

constexpr Index mostPointsOfLine = 400;

constexpr std::string_view styles =
#include "embedded/page.css.inc"
    ;
constexpr std::string_view sharedScript =
#include "embedded/shared.js.inc"
    ;
constexpr std::string_view reportScript =
#include "embedded/report.js.inc"
    ;
constexpr std::string_view toyScript =
#include "embedded/toy.js.inc"
    ;

/// Without a "<", nothing in it can end its element or begin a comment.
std::string jsonForScript(const Json &data)
{
    std::string safe;
    for (const char byte : jsonText(data))
        safe += byte == '<' ? std::string_view("\\u003c") : std::string_view(&byte, 1);
    return safe;
}

} // namespace

std::string escapedHtml(std::string_view bytes)
{
    std::string html;
    for (const char byte : displayText(bytes)) {
        if (byte == '<' || byte == '>' || byte == '&' || byte == '"' || byte == '\'')
            html += concat("&#", static_cast<int>(byte), ';');
        else
            html += byte;
    }
    return html;
}

Json chartJson(const Chart &chart)
{
    constexpr std::array styleNames{"line", "marked", "bars", "dashed", "dots"};
    Json json{{"title", chart.title},
              {"xLabel", chart.xLabel},
              {"yLabel", chart.yLabel},
              {"categories", chart.categories},
              {"series", Json::array()}};
    for (const Chart::Series &series : chart.series) {
        Json points = Json::array();
        for (const Index i : evenlySpaced(std::ssize(series.points), mostPointsOfLine)) {
            if (const Chart::Point &point = series.points[i]; std::isfinite(point.x) && std::isfinite(point.y))
                points.push_back({point.x, point.y});
        }
        json["series"].push_back(
            {{"name", series.name}, {"style", styleNames.at(static_cast<size_t>(series.style))}, {"points", points}});
    }
    return json;
}

std::string htmlPage(std::string_view title, std::string_view body, const Json &data, PageScript script)
{
    return concat(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>)",
                  escapedHtml(title), "</title>\n<style>\n", styles, "</style>\n</head>\n<body>\n<main>\n", body,
                  "</main>\n<script id=\"data\" type=\"application/json\">", jsonForScript(data),
                  "</script>\n<script>\n", sharedScript, "</script>\n<script>\n",
                  script == PageScript::Report ? reportScript : toyScript, "</script>\n</body>\n</html>\n");
}

} // namespace alignscope

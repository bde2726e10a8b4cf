#pragma once

#include "core/analysis/chart.h"
#include "core/io/streams/json.h"

/// What all our pages share. Their script and styles are the files in resources/report.
namespace alignscope {

/// Users' bytes as the text of an element or of a quoted attribute.
std::string escapedHtml(std::string_view bytes);

/// A line of more than a few hundred points is thinned.
Json chartJson(const Chart &chart);

enum class PageScript { Report, Toy };

/// A whole document that loads nothing. `body` is HTML, and the script finds `data` in the element with the id "data".
std::string htmlPage(std::string_view title, std::string_view body, const Json &data, PageScript script);

} // namespace alignscope

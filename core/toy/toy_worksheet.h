#pragma once

#include "core/analysis/landscape.h"
#include "core/toy/toy.h"

namespace alignscope {

/// A page for students, as one HTML file: the two clouds, a slider that turns one of them along the landscape, and an
/// answer that is hidden until it is asked for.
std::string worksheetHtml(const Toy &toy, const Landscape &landscape);

} // namespace alignscope

#pragma once

#include "core/model/options.h"

#include <nanobind/nanobind.h>

/// The extension module alignscope._engine. The package around it checks and converts what users give, and
/// alignscope/_engine.pyi lists what is bound.
namespace alignscope::python {

void bindInputs(nanobind::module_ &module);
void bindTables(nanobind::module_ &module);
void bindMaps(nanobind::module_ &module);
void bindJoins(nanobind::module_ &module);
void bindReports(nanobind::module_ &module);
void bindStudies(nanobind::module_ &module);
void bindMmd(nanobind::module_ &module);

/// Those of the function `matches`.
OptionSpecs matchOptions();
OptionSpecs layoutOptions();

} // namespace alignscope::python

#pragma once

#include "core/papers/lab.h"

#include <functional>

namespace alignscope {

/// A figure or a table of one of the papers.
struct Experiment
{
    std::string name;
    std::string summary;
    std::function<void(Lab &)> run;
};

const std::vector<Experiment> &experiments();

/// The choice among their names.
OptionSpec experimentOption();

/// Reports progress to the WorkScope. Throws OptionError for an unknown name.
std::vector<Chart> reproduce(const std::string &name, const Lab::Settings &settings, const Lab::Watcher &watcher);

std::vector<Experiment> hamiltonExperiments();
std::vector<Experiment> yangExperiments();

} // namespace alignscope

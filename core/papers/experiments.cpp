#include "core/papers/experiments.h"

#include "core/compute/scheduler.h"

#include <algorithm>

namespace alignscope {

const std::vector<Experiment> &experiments()
{
    static const std::vector<Experiment> all = [] {
        std::vector<Experiment> list = hamiltonExperiments();
        for (Experiment &experiment : yangExperiments())
            list.push_back(std::move(experiment));
        return list;
    }();
    return all;
}

OptionSpec experimentOption()
{
    std::vector<std::string> names;
    for (const Experiment &experiment : experiments())
        names.push_back(experiment.name);
    return OptionSpec::choice("experiment", "Experiment", std::move(names),
                              "A figure or a table of one of the papers.");
}

std::vector<Chart> reproduce(const std::string &name, const Lab::Settings &settings, const Lab::Watcher &watcher)
{
    experimentOption().checked(name);
    Lab lab(settings, watcher);
    // The lab reports the whole; its parts' own progress would only confuse that.
    const WorkScope parts(WorkScope::current().stopToken());
    std::find_if(experiments().begin(), experiments().end(), [&](const Experiment &one) {
        return one.name == name;
    })->run(lab);
    return lab.charts;
}

} // namespace alignscope

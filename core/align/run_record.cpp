#include "core/align/run_record.h"

#include <algorithm>
#include <utility>

namespace alignscope {
namespace {

void append(std::vector<RunLog::Series> &all, const std::string &name, RunLog::Sample sample)
{
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const RunLog::Series &series) { return series.name == name; });
    (found != all.end() ? *found : all.emplace_back(RunLog::Series{name, {}})).samples.push_back(sample);
}

} // namespace

void RunLog::addStep(const StepReport &report, double seconds)
{
    // A stage is known by its first step, and began when the step before that ended.
    if (std::exchange(m_stageIndex, report.stageIndex) != report.stageIndex || stages.back().title != report.stage)
        stages.push_back({report.stage, end.seconds});
    end = {report.step, seconds};
    for (const auto *scalars : {&report.losses, &report.scores}) {
        for (const Scalar &scalar : *scalars)
            append(training, scalar.name, {end, scalar.value});
    }
}

void RunLog::addScore(const std::string &name, Moment moment, double value)
{
    append(scores, name, {moment, value});
}

std::string RunLog::stageAt(double seconds) const
{
    const auto found =
        std::find_if(stages.rbegin(), stages.rend(), [&](const Stage &stage) { return stage.seconds < seconds; });
    return found == stages.rend() ? "" : found->title;
}

} // namespace alignscope

#pragma once

#include "core/align/fit.h"
#include "core/align/run_spec.h"

#include <memory>

namespace alignscope {

/// A place in a run.
struct Moment
{
    Index step = 0;
    double seconds = 0; ///< Of work, without pauses.
};

/// A run's curves.
struct RunLog
{
    struct Sample
    {
        Moment moment;
        double value = 0;
    };
    struct Series
    {
        std::string name;
        std::vector<Sample> samples;
    };
    struct Stage
    {
        std::string title;
        double seconds = 0; ///< When it began.
    };

    std::vector<Series> training; ///< What the run itself reported.
    std::vector<Series> scores; ///< Measured beside it, on test pairs or held-out rows.
    std::vector<Stage> stages;
    Moment end;

    void addStep(const StepReport &report, double seconds);
    void addScore(const std::string &name, Moment moment, double value);
    /// The title of the stage that was running then.
    std::string stageAt(double seconds) const;

private:
    Index m_stageIndex = -1;
};

/// A finished run, as a workspace keeps it.
struct RunRecord
{
    int number = 0;
    /// Its own spec comes last, after those of the runs that it went on from.
    std::vector<RunSpec> lineage;
    FitResult result;
    RunLog log;

    const RunSpec &spec() const { return lineage.back(); }
};
using RunPtr = std::shared_ptr<const RunRecord>;

} // namespace alignscope

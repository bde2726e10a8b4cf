#pragma once

#include "core/judge/verdict.h"
#include "core/model/mapping.h"

#include <functional>
#include <string>

namespace alignscope {

struct Scalar
{
    std::string name;
    double value = 0;
};

struct StepReport
{
    Index step = 0; ///< From 1, counted through all stages.
    std::string stage; ///< The title of the recipe's stage that is running, or of its part.
    Index stageIndex = 0; ///< How many stages began before it.
    double progress = 0; ///< The estimated share of the whole run's work that is done.
    std::vector<Scalar> losses = {}; ///< One for each channel, while a stage trains.
    std::vector<Scalar> scores = {}; ///< Measures that need no labels, higher being better.
    std::shared_ptr<const std::vector<CandidateScore>> candidates = {}; ///< Those judged so far, if there is a choice.
};

/// Watches a run from the run's own thread. Nothing that it does changes the result, short of ending the run.
/// It pauses the run by not returning, and stops it through the stop token of that thread's WorkScope.
class Observer
{
public:
    virtual ~Observer() = default;

    virtual void stepped(const StepReport &) { }

    /// Between steps that are far apart, and after the last: a few times a second, with a new estimate of the progress
    /// and no losses or scores. It may come on a thread that helps the run, but never during another call. It must
    /// return at once.
    virtual void progressed(const StepReport &) { }

    /// Whether stages should work out scores that they do not need themselves.
    virtual bool wantsScores() const { return false; }
    /// Asked at each step. If so, snapshotTaken() is called before stepped().
    virtual bool wantsSnapshot() { return false; }
    virtual void snapshotTaken(Index /*step*/, const MappingPtr &) { }
};

/// An observer that only hears of each step, and of progress between them.
class StepWatcher : public Observer
{
public:
    explicit StepWatcher(std::function<void(const StepReport &)> onStep) : m_onStep(std::move(onStep)) { }

    void stepped(const StepReport &report) override { m_onStep(report); }
    void progressed(const StepReport &report) override { m_onStep(report); }

private:
    std::function<void(const StepReport &)> m_onStep;
};

} // namespace alignscope

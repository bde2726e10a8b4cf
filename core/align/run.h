#pragma once

#include "core/align/observer.h"
#include "core/align/state.h"
#include "core/data/random.h"
#include "core/model/recipe.h"

#include <optional>

namespace alignscope {

/// One execution of a recipe: its state, and its line to the observer. Stages work on it.
class Run
{
public:
    Run(State start, std::uint64_t seed, Observer &observer);

    State state;
    Random random;
    std::vector<std::string> warnings;

    /// Runs the stages in order, as the part [from, to] of the calling stage's work, or of the run's if there is none.
    void execute(const Stages &stages, double from = 0, double to = 1);

    /// Reports that `fraction` of the current stage is done. It is where a run pauses, and it may throw Cancelled.
    void step(double fraction, std::vector<Scalar> losses = {}, std::vector<Scalar> scores = {});

    /// The current map's agreement, if the observer wants it.
    std::vector<Scalar> scoresToShow() const;

    /// Names the part of the current stage that begins now.
    void beginPart(std::string title) { m_report.stage = std::move(title); }

    /// Names the best state that the current stage has seen, in case the run is stopped at a worse one.
    void offerBest(const State &best) { m_bests.back() = best; }
    /// After a stop: whichever agrees best of the current state, each running stage's best, and the one that the stage
    /// began with.
    State bestSoFar() const;

private:
    struct Span
    {
        double from = 0;
        double to = 1;
        double at(double fraction) const { return from + (to - from) * fraction; }
    };

    Observer &m_observer;
    StepReport m_report;
    Span m_span;

    std::optional<State> m_stageStart;
    std::vector<std::optional<State>> m_bests; ///< Of the running stage, after those of the stages around it.
};

} // namespace alignscope

#pragma once

#include "core/align/observer.h"
#include "core/align/progress_estimate.h"
#include "core/compute/scheduler.h"
#include "core/data/random.h"
#include "core/judge/candidate.h"
#include "core/model/recipe.h"

#include <chrono>
#include <optional>

namespace alignscope {

/// One execution of a recipe: its candidate, and its line to the observer. Stages work on it. While it lives, it is the
/// WorkScope of the thread that made it.
class Run
{
public:
    /// `cost` is that of the whole run, as stages count it.
    Run(Candidate start, std::uint64_t seed, Observer &observer, double cost);

    Candidate candidate;
    Random random;
    std::vector<std::string> warnings;
    MappingPtr firstCandidate; ///< Of the choice that is running, once it has been tried.

    /// Runs the stages in order, as the part [from, to] of the calling stage's work, or of the run's if there is none.
    /// With a title, they are all reported under that.
    void execute(const Stages &stages, double from = 0, double to = 1, const std::string &title = {});
    /// The candidate after those stages, run out of the observer's sight.
    Candidate aside(Candidate start, const Stages &stages);

    /// Reports that `fraction` of the current stage is done. It is where a run pauses, and it may throw Cancelled.
    void step(double fraction, std::vector<Scalar> losses = {}, std::vector<Scalar> scores = {});

    /// The current map's agreement, if the observer wants it.
    std::vector<Scalar> scoresToShow() const;

    /// Names the part of the current stage that begins now.
    void beginPart(std::string title) { m_report.stage = std::move(title); }

    /// The steps from now on report these.
    void showCandidates(std::vector<CandidateScore> scores);

    /// Names work that follows the stages and takes no steps, as the part [from, to] of the run.
    void beginFinalWork(std::string title, double from, double to);

    /// Names the best candidate that the current stage has seen, in case the run is stopped at a worse one.
    void offerBest(const Candidate &best) { m_bests.back() = best; }
    /// After a stop: this is the best, whatever the stages have seen.
    void settleOn(Candidate best);
    /// After a stop: whichever agrees best of the current candidate, each running stage's best, and the one that the
    /// stage began with.
    const Candidate &bestSoFar() const;

private:
    struct Span
    {
        double from = 0;
        double to = 1;
        double at(double fraction) const { return from + (to - from) * fraction; }
    };

    using Clock = std::chrono::steady_clock;

    void reach(double progress);
    void reportBetweenSteps();

    Observer &m_observer;
    WorkScope m_scope;
    ProgressEstimate m_progress;
    Clock::time_point m_lastStep = Clock::now();
    Clock::time_point m_lastReport = m_lastStep;
    StepReport m_report;
    Span m_span;
    Index m_stagesBegun = 0;

    std::optional<Candidate> m_stageStart;
    std::vector<std::optional<Candidate>> m_bests; ///< Of the running stage, after those of the stages around it.
};

} // namespace alignscope

#pragma once

#include "core/align/stages/stage.h"
#include "core/align/trial.h"

namespace alignscope {

/// Tries candidates in their order, from the run's current one, and lets the judge choose.
class Contest
{
public:
    Contest(Run &run, Index folds);

    /// Each branch is a candidate, named by the label of its first stage. An empty one is the current map. One that
    /// does not apply to the data drops out. The work is the part [from, to] of the run's, and leaves it the winner.
    void among(const std::vector<Stages> &branches, double from, double to);
    /// The same for a recipe that has no choice. Whatever only the verdict needs is left for later.
    void ofOne(const Stages &stages, double from, double to);

    /// On the run's candidate. `forward` is its forward map.
    Verdict verdict(const Chain &forward, const std::string &nameIfAlone);

    /// The work of each branch, as far as it is likely to be done, and at the end that of the winner.
    static std::vector<double> costs(const std::vector<Stages> &branches, const Shape &shape, Index folds);

private:
    void attempt(const Stages &branch, const Assessment &kind, double from, double to);
    void weighForChoice(size_t place);

    Run &m_run;
    Candidate m_start;
    std::vector<RowPairs> m_folds;

    /// Candidates that follow each other often begin alike.
    Stages m_lastPreparation;
    Candidate m_prepared;
    std::vector<std::string> m_warningsOfPreparation;

    std::vector<std::unique_ptr<Trial>> m_trials;
    std::vector<std::vector<std::string>> m_warnings; ///< Only the winner's are the run's.
    Assessments m_assessments;
};

} // namespace alignscope

#pragma once

#include "core/align/run.h"
#include "core/judge/choice.h"

namespace alignscope {

/// Makes one candidate from its stages, and measures it on what it was not fitted to.
///
/// Stages that cost little run once for each fold of the pairs. Those that cost much run once, without the first fold,
/// or with all pairs if that fold would be too small to tell. A map in place that has no pairs leaves rows out instead.
class Trial
{
public:
    /// `start` has been through the stages that need no pairs, and `stages` are the rest. The folds must outlive it.
    Trial(Run &run, Candidate start, Stages stages, const std::vector<RowPairs> &folds, std::string name);

    /// What is known of a candidate before it runs.
    static Assessment kindOf(const Stages &stages, std::string name = {});

    /// Runs as the part [from, to] of the run's current work, or out of sight if those are equal.
    Assessment assess(double from, double to);
    /// The map that was measured. It may lack some pairs or rows.
    const Candidate &measured() const { return m_partial.empty() ? *m_whole : m_partial.front(); }

    /// Whether whole() builds on the map that assess() makes.
    bool finishesMeasuredMap() const;
    /// The map of all pairs and rows.
    const Candidate &whole(double from, double to);

    /// See Verdict::explained. `forward` is that of whole().
    std::optional<double> explained(const Chain &forward) const;

private:
    Candidate made(Candidate start, const Stages &stages, double from, double to);
    Index foldsToRun() const;
    Overlap overlapOfMeasured() const;

    Run &m_run;
    Candidate m_start;
    Stages m_stages;
    const std::vector<RowPairs> &m_folds;
    Assessment m_kind;
    bool m_cheap = false;
    std::vector<Candidate> m_partial; ///< One for each fold that was left out, or the one without some rows.
    std::optional<Candidate> m_whole;
};

} // namespace alignscope

#pragma once

#include "core/join/spaces/link_graph.h"

namespace alignscope {

/// The steps of a join's several runs, as those of one.
class JoinSteps
{
public:
    explicit JoinSteps(JoinObserver &watcher) : observer(watcher) { }

    /// The next steps are of this stage, which ends at that share of the whole work.
    void begin(std::string stage, double end);
    /// `fraction` is of the stage. Throws Cancelled if a stop was requested.
    void step(double fraction, std::vector<Scalar> scores = {});

    JoinObserver &observer;

private:
    StepReport m_report{.stage = {}, .stageIndex = -1};
    double m_from = 0;
    double m_to = 0;
};

/// The share of a join's work that its links take.
constexpr double shareOfLinks = 0.8;

/// Fits links into the graph, the likeliest first, until those that hold connect all members that can be connected, and
/// lie on a cycle each. So the fits grow with the members, and not with their square.
void findLinks(const Members &members, const PairsOfCouples &known, const JoinSettings &settings,
               const JoinResult *onto, LinkGraph &graph, JoinSteps &steps);

/// Those that were fitted.
std::vector<PartLink> linksOf(const LinkGraph &graph, const Members &members);

} // namespace alignscope

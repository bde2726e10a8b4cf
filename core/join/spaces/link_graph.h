#pragma once

#include "core/join/spaces/members.h"
#include "core/model/problem.h"

namespace alignscope {

/// The map that `auto` found between two members.
struct Link
{
    size_t source = 0;
    size_t target = 0;
    Mapping mapping = {}; ///< Without widths if there is none.
    Verdict verdict = {Verdict::Outcome::Failed}; ///< As the fit alone judged it.
    Traits traits = {};
    double strength = 0; ///< See PartLink.
    Index pairs = 0; ///< The known ones that it used.
    bool isJudgedByPairs = false; ///< Or by groups.
    bool isSelfLearned = false;
    bool isOld = false; ///< It stands for an earlier join, and was not fitted.

    // What the cycles say.
    std::optional<double> cycle = {}; ///< See PartLink.
    bool isConfirmed = false; ///< It lies on one that closes.
    bool isDisputed = false; ///< It lies on none that does, and may be why one does not.

    size_t otherThan(size_t member) const { return member == source ? target : source; }
    const Chain &leaving(size_t member) const { return member == source ? mapping.forward : mapping.reverse; }
    const Chain &intoOwnSpace(size_t member) const { return member == source ? mapping.source : mapping.target; }

    /// With what the cycles say.
    Verdict::Outcome outcome() const;
    /// A space can be built on it. A rough map from known pairs will do, as the joint space is judged again.
    bool holds() const;
    /// Self-learning on all parts can go on from it.
    bool matchesRows() const;
};

/// Errors add up along a cycle, so one of more links may stay open though each of them is right.
constexpr size_t longestCycle = 5;

/// The links so far, and what follows from them.
class LinkGraph
{
public:
    using Test = std::function<bool(const Link &)>;

    explicit LinkGraph(const Members &members) : m_members(members) { }

    /// Goes round the shortest cycles that it closes.
    void add(Link link);

    const std::vector<Link> &links() const { return m_links; }
    /// The best links that connect all that can be connected without a cycle, best first.
    std::vector<const Link *> tree() const;
    /// The tree's links from one member to another. Empty if none lead there.
    std::vector<const Link *> path(size_t from, size_t to) const;
    /// For each member, the lowest of those that the tree's links which pass the test connect it to.
    std::vector<size_t> components(const Test &test) const;
    /// The members of the largest of those components, or of the one with an earlier join's parts.
    std::vector<size_t> mainComponent(const Test &test) const;

private:
    /// Places among the links.
    using Route = std::vector<size_t>;
    struct Cycle
    {
        Route links;
        double miss; ///< As PartLink::cycle.
    };

    std::vector<Route> routesBetween(size_t from, size_t to) const;
    double missAround(const Link &closing, const Route &route) const;
    void weighCycles();
    void growTree();

    const Members &m_members;
    std::vector<Link> m_links;
    std::vector<Cycle> m_cycles;
    std::vector<size_t> m_tree;
};

} // namespace alignscope

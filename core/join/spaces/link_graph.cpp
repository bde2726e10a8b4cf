#include "core/join/spaces/link_graph.h"

#include "core/compute/rows.h"
#include "core/judge/evidence.h"
#include "core/judge/held_out.h"
#include "core/retrieve/partner_ranks.h"
#include "core/retrieve/spaces.h"

#include <algorithm>
#include <numeric>

namespace alignscope {
namespace {

/// The FOSCTTM of rows that have gone round a cycle, for which chance is 0.5. Below the first, maps that were found
/// apart agree too well for luck. Above the second, one of them is of no use. Between them a cycle says nothing.
constexpr double cycleThatCloses = 0.1;
constexpr double cycleThatBreaks = usefulFoscttm;

void connect(std::vector<size_t> &components, const Link &link)
{
    const auto [lower, higher] = std::minmax({components[link.source], components[link.target]});
    std::ranges::replace(components, higher, lower);
}

std::vector<size_t> unconnected(size_t members)
{
    std::vector<size_t> components(members);
    std::iota(components.begin(), components.end(), 0);
    return components;
}

} // namespace

Verdict::Outcome Link::outcome() const
{
    using Outcome = Verdict::Outcome;
    if (isDisputed)
        return Outcome::Uncertain;
    // A few groups, or a few modes, come back to their start by luck too often.
    const bool isBorneOut = isConfirmed && verdict.modes == 1 && verdict.grain != Verdict::Grain::Groups;
    return isBorneOut ? Outcome::Aligned : verdict.outcome;
}

bool Link::holds() const
{
    return outcome() == Verdict::Outcome::Aligned
        || (isJudgedByPairs && !isDisputed && verdict.outcome != Verdict::Outcome::Failed && verdict.modes == 1);
}

bool Link::matchesRows() const
{
    return isSelfLearned && outcome() == Verdict::Outcome::Aligned && verdict.grain != Verdict::Grain::Groups
        && !traits.rigid;
}

void LinkGraph::add(Link link)
{
    if (link.verdict.outcome != Verdict::Outcome::Failed) {
        for (Route &route : routesBetween(link.source, link.target)) {
            const double miss = missAround(link, route);
            route.push_back(m_links.size());
            m_cycles.push_back({std::move(route), miss});
        }
    }
    m_links.push_back(std::move(link));
    weighCycles();
    growTree();
}

/// The shortest few, by links that have not failed.
std::vector<LinkGraph::Route> LinkGraph::routesBetween(size_t from, size_t to) const
{
    constexpr size_t mostRoutes = 6;
    std::vector<Route> found;
    // Each has the members that it has passed, and its links.
    std::vector<std::pair<std::vector<size_t>, Route>> open{{{from}, {}}};
    for (size_t next = 0; next < open.size() && found.size() < mostRoutes; ++next) {
        for (size_t place = 0; place < m_links.size(); ++place) {
            const Link &link = m_links[place];
            const size_t here = open[next].first.back();
            if ((link.source != here && link.target != here) || link.verdict.outcome == Verdict::Outcome::Failed
                || std::ranges::count(open[next].first, link.otherThan(here)) > 0)
                continue;
            auto [members, route] = open[next];
            members.push_back(link.otherThan(here));
            route.push_back(place);
            if (members.back() == to)
                found.push_back(std::move(route));
            else if (members.size() < longestCycle)
                open.emplace_back(std::move(members), std::move(route));
        }
    }
    return found;
}

void LinkGraph::weighCycles()
{
    for (const Cycle &cycle : m_cycles) {
        for (const size_t place : cycle.links)
            m_links[place].cycle = std::min(cycle.miss, m_links[place].cycle.value_or(cycle.miss));
    }
    for (Link &link : m_links) {
        link.isConfirmed = link.cycle.value_or(1) < cycleThatCloses;
        link.isDisputed = false;
    }
    for (const Cycle &cycle : m_cycles) {
        Route suspects = cycle.links;
        std::erase_if(suspects, [&](size_t place) { return m_links[place].isConfirmed || m_links[place].isOld; });
        // Pairs that were held out vouch for a link by themselves, and a cycle of such rough maps need not close.
        const auto isByPairs = [&](size_t place) {
            return m_links[place].isJudgedByPairs && !m_links[place].isSelfLearned;
        };
        if (cycle.miss <= cycleThatBreaks || suspects.empty() || std::ranges::any_of(suspects, isByPairs))
            continue;
        const auto outcomeOf = [&](size_t place) { return m_links[place].verdict.outcome; };
        const Verdict::Outcome weakest = outcomeOf(std::ranges::max(suspects, {}, outcomeOf));
        for (const size_t place : suspects)
            m_links[place].isDisputed = m_links[place].isDisputed || outcomeOf(place) == weakest;
    }
}

void LinkGraph::growTree()
{
    std::vector<size_t> order = unconnected(m_links.size());
    std::ranges::stable_sort(order, {}, [&](size_t place) {
        const Link &link = m_links[place];
        return std::tuple(!link.isOld, link.outcome(), !link.holds(), link.verdict.outcome, -link.strength);
    });
    std::vector<size_t> components = unconnected(m_members.size());
    m_tree.clear();
    for (const size_t place : order) {
        const Link &link = m_links[place];
        if (link.mapping.sourceWidth > 0 && components[link.source] != components[link.target]) {
            connect(components, link);
            m_tree.push_back(place);
        }
    }
}

double LinkGraph::missAround(const Link &closing, const Route &route) const
{
    constexpr Index travellers = 300;
    const Member &start = m_members[closing.source];
    const Matrix all = start.vectorsOf(start.firstRows(judgedRows));
    Matrix rows = gather(all, evenlySpaced(all.rows(), travellers));
    const Matrix atHome = directions(rows, closing.mapping.source);
    size_t member = closing.source;
    for (const size_t place : route) {
        rows = transformed(rows, m_links[place].leaving(member));
        member = m_links[place].otherThan(member);
    }
    return sharesNearer(directions(rows, closing.mapping.target), atHome, atHome).mean();
}

std::vector<const Link *> LinkGraph::tree() const
{
    std::vector<const Link *> links(m_tree.size());
    std::ranges::transform(m_tree, links.begin(), [&](size_t place) { return &m_links[place]; });
    return links;
}

std::vector<const Link *> LinkGraph::path(size_t from, size_t to) const
{
    std::vector<const Link *> toward(m_members.size());
    std::vector<size_t> reached{to};
    for (size_t next = 0; next < reached.size(); ++next) {
        const size_t member = reached[next];
        for (const size_t place : m_tree) {
            const Link *link = &m_links[place];
            if ((link->source == member || link->target == member) && link != toward[member]) {
                toward[link->otherThan(member)] = link;
                reached.push_back(link->otherThan(member));
            }
        }
    }
    std::vector<const Link *> links;
    for (size_t member = from; toward[member] != nullptr; member = links.back()->otherThan(member))
        links.push_back(toward[member]);
    return links;
}

std::vector<size_t> LinkGraph::components(const Test &test) const
{
    std::vector<size_t> all = unconnected(m_members.size());
    for (const Link *link : tree()) {
        if (link->isOld || test(*link))
            connect(all, *link);
    }
    return all;
}

std::vector<size_t> LinkGraph::mainComponent(const Test &test) const
{
    const std::vector<size_t> all = components(test);
    const size_t best = m_tree.empty() ? 0 : all[m_links[m_tree.front()].target];
    const size_t main = std::ranges::max(all, {}, [&](size_t component) {
        return std::tuple(m_members[component].isOld, std::ranges::count(all, component), component == best);
    });
    std::vector<size_t> members = unconnected(all.size());
    std::erase_if(members, [&](size_t member) { return all[member] != main; });
    return members;
}

} // namespace alignscope

#include "core/join/spaces/space_join.h"

#include "core/align/groups.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/estimate/features.h"
#include "core/estimate/regression.h"
#include "core/join/spaces/by_matches.h"
#include "core/join/spaces/by_pairs.h"
#include "core/join/spaces/descriptions.h"
#include "core/join/spaces/space_reports.h"
#include "core/judge/evidence.h"
#include "core/judge/held_out.h"
#include "core/retrieve/spaces.h"

#include <algorithm>

namespace alignscope {
namespace {

bool isAmong(const std::vector<size_t> &members, size_t member)
{
    return std::ranges::find(members, member) != members.end();
}

class SpaceJoin
{
public:
    SpaceJoin(const Parts &parts, const JoinResult *onto, JoinObserver &observer, JoinResult &result)
        : m_onto(onto), m_result(result), m_members(membersOf(parts, result.settings, onto, result.warnings)),
          m_known(knownPairsOf(m_members, parts, result.settings, result.warnings)), m_graph(m_members),
          m_steps(observer), m_random(result.settings.seed)
    {
    }

    void run()
    {
        m_steps.observer.linked({});
        findLinks(m_members, m_known, m_result.settings, m_onto, m_graph, m_steps);
        placeAlongLinks();
        // Links may have shown some known pairs to be no better than random ones.
        for (const Link &link : m_graph.links()) {
            if (!link.isOld && link.pairs == 0)
                m_known.erase(std::minmax(link.source, link.target));
        }
        m_steps.begin("Refining all parts together", 1);
        if (!staysInPlace())
            refine();
        finish();
        reportOnSpaces(m_members, m_graph, m_core, m_shares, m_onto, m_result);
    }

    /// With what there is by now.
    void stop()
    {
        if (m_core.empty())
            placeAlongLinks();
        finish();
        m_result.parts = m_onto != nullptr ? m_onto->parts : std::vector<PartReport>();
        for (const Member &member : m_members) {
            if (!member.isOld)
                m_result.parts.push_back({member.name, member.set->rows()});
        }
    }

private:
    std::vector<const Link *> linksWithin(const std::vector<size_t> &members) const
    {
        std::vector<const Link *> links = m_graph.tree();
        std::erase_if(links, [&](const Link *link) {
            return link->isOld || !isAmong(members, link->source) || !isAmong(members, link->target);
        });
        return links;
    }

    /// The links found that the parts have the same features, as instruments do that measured the same standards.
    bool staysInPlace() const
    {
        if (m_onto != nullptr)
            return m_onto->verdict.sameFeatures;
        const std::vector<const Link *> links = m_core.size() > 1 ? linksWithin(m_core) : m_graph.tree();
        return !links.empty()
            && std::ranges::all_of(links, [](const Link *link) { return link->verdict.sameFeatures; });
    }

    /// The first space: that of the best link, which the other members reach by the links' one-sided maps.
    void placeAlongLinks()
    {
        m_core = m_graph.mainComponent(&Link::holds);
        const std::vector<const Link *> tree = m_core.size() > 1 ? linksWithin(m_core) : m_graph.tree();
        if (m_onto == nullptr && !tree.empty()) {
            const Link &best = *tree.front();
            Member &root = m_members[best.target];
            if (!staysInPlace()) {
                root.into = best.mapping.target;
                root.back = ridgeRegression(root.placed(judgedRows), root.vectorsOf(root.firstRows(judgedRows)));
                m_members[best.source].into = best.mapping.source;
                m_members[best.source].back = followedBy(root.back, best.mapping.reverse);
                m_members[best.source].isPlaced = true;
            }
            root.isPlaced = true;
        }
        placeTheRest();
    }

    void placeTheRest()
    {
        for (size_t pass = 0; pass < m_members.size(); ++pass) {
            for (const Link *link : m_graph.tree()) {
                const size_t from = m_members[link->source].isPlaced ? link->source : link->target;
                const Member &parent = m_members[from];
                if (Member &child = m_members[link->otherThan(from)]; parent.isPlaced && !child.isPlaced) {
                    child.into = followedBy(link->leaving(link->otherThan(from)), parent.into);
                    child.back = followedBy(parent.back, link->leaving(from));
                    child.isPlaced = true;
                }
            }
        }
    }

    /// The known pairs and the couples within groups, among the members of the core.
    std::vector<Correspondence> knownCorrespondences()
    {
        std::vector<Correspondence> all;
        for (const size_t first : m_core) {
            for (const size_t second : m_core) {
                if (first >= second)
                    continue;
                const Problem problem = problemBetween(m_members, first, second, m_known);
                RowPairs pairs;
                for (const Index pair : evenlySpaced(std::ssize(problem.pairs), 5000))
                    pairs.push_back(problem.pairs[pair]);
                if (std::ssize(pairs) < fewestPairsToExplain)
                    pairs = merged(pairs, couplesWithinGroups(problem.groups, m_random.fork()));
                if (!pairs.empty())
                    all.push_back({{first, second}, std::move(pairs)});
            }
        }
        return all;
    }

    /// Those, and the matches of each link that has no pairs or that matches single rows.
    std::vector<Correspondence> allCorrespondences()
    {
        std::vector<Correspondence> all = knownCorrespondences();
        for (const Link *link : linksWithin(m_core)) {
            if (link->isJudgedByPairs && link->verdict.grain != Verdict::Grain::Rows)
                continue;
            const Member &source = m_members[link->source];
            const Member &target = m_members[link->target];
            const BySide<Indices> rows{source.firstRows(judgedRows), target.firstRows(judgedRows)};
            const Matching matching(directions(source.vectorsOf(rows.source), link->mapping.source),
                                    directions(target.vectorsOf(rows.target), link->mapping.target), {}, rows);
            all.push_back({{link->source, link->target}, matching.mutual(), link->isJudgedByPairs});
        }
        return all;
    }

    /// Members whose rows match are refined on their matches, and the others come in by their pairs. But clumps gain
    /// more from a kernel than from matches, and a few members that match must not decide the space of many that do
    /// not.
    void refine()
    {
        std::vector<size_t> matched = m_graph.mainComponent(&Link::matchesRows);
        const std::vector<const Link *> links = linksWithin(m_core);
        const bool anyByPairs =
            std::ranges::any_of(links, [](const Link *link) { return link->isJudgedByPairs && !link->matchesRows(); });
        const bool anyClumps =
            std::ranges::any_of(links, [](const Link *link) { return link->matchesRows() && link->traits.grouped; });
        if (m_onto == nullptr && anyByPairs && (anyClumps || 2 * matched.size() <= m_core.size())) {
            JoinedByPairs joined = joinByPairs(m_members, allCorrespondences(), m_random, m_steps);
            m_result.verdict.candidates = std::move(joined.candidates);
            m_shares = std::move(joined.shares);
            // A member without known pairs was scored on its link's own matches, which flatter it.
            std::erase_if(m_shares, [&](const auto &entry) {
                return std::ranges::none_of(links, [&](const Link *link) {
                    return link->isJudgedByPairs && (link->source == entry.first || link->target == entry.first);
                });
            });
            matched = m_core;
        } else if (matched.size() < 2 && m_onto == nullptr) {
            return;
        } else if (!linksWithin(matched).empty()) {
            std::vector<size_t> moving;
            std::vector<size_t> fixed;
            std::ranges::partition_copy(matched, std::back_inserter(fixed), std::back_inserter(moving),
                                        [&](size_t member) { return m_members[member].isOld; });
            const bool outsized = std::ranges::any_of(links, [](const Link *link) { return link->traits.outsized; });
            refineByMatches(m_members, moving, fixed, m_known, outsized, m_random, m_steps);
        }
        // From here on the members are of two spaces, until all are placed again.
        const WorkScope unstoppable(std::stop_token{});
        for (size_t member = 0; member < m_members.size(); ++member)
            m_members[member].isPlaced = isAmong(matched, member);
        const std::vector<Correspondence> known = knownCorrespondences();
        for (const size_t member : m_core) {
            if (m_members[member].isPlaced)
                continue;
            const auto [rows, partners] =
                placedPartners(m_members, member, known, [&](size_t partner) { return m_members[partner].isPlaced; });
            if (std::ssize(rows) >= fewestPairsToJudge) {
                placeByRegression(m_members[member], rows, partners, m_random);
                m_members[member].isPlaced = true;
            }
        }
        placeTheRest();
    }

    /// A member that no link reaches still needs a place: its principal components stand in.
    void placeTheUnlinked()
    {
        const auto placed = std::ranges::find(m_members, true, &Member::isPlaced);
        const Index width = placed != m_members.end() ? outputWidth(placed->into, placed->set->dimensions())
                                                      : m_members.front().set->dimensions();
        for (Member &member : m_members) {
            if (member.isPlaced)
                continue;
            const Matrix vectors = member.vectorsOf(member.firstRows(judgedRows));
            const Chain components = principalComponents(vectors, width, false);
            const Matrix linear = components.back().values * Matrix::Identity(components.back().values.cols(), width);
            member.into = {components.front(), Transform::linear(linear)};
            member.back = {Transform::linear(Matrix::Zero(width, vectors.cols())), Transform::shift(meanRow(vectors))};
        }
    }

    void finish()
    {
        const WorkScope unstoppable(std::stop_token{});
        placeTheUnlinked();
        m_result.verdict.sameFeatures = staysInPlace();
        m_result.links = m_onto != nullptr ? m_onto->links : std::vector<PartLink>();
        std::ranges::copy(linksOf(m_graph, m_members), std::back_inserter(m_result.links));
        m_result.space = m_onto != nullptr ? m_onto->space : SharedSpace{{}, true};
        const auto reference = std::ranges::find(m_members, m_result.settings.reference, &Member::name);
        for (size_t place = 0; place < m_members.size(); ++place) {
            const Member &member = m_members[place];
            if (member.isOld)
                continue;
            SpacePart &part = m_result.space.parts.emplace_back(
                SpacePart{member.name, member.set->dimensions(), member.into, member.back});
            if (reference != m_members.end() && m_onto == nullptr) {
                part.into = &member == &*reference ? Chain() : followedBy(member.into, reference->back);
                part.back = &member == &*reference ? Chain() : followedBy(reference->into, member.back);
            }
            part.dimensionNames = member.set->dimensionNames();
            keepAnchors(m_members, place, m_known, part);
        }
    }

    const JoinResult *m_onto;
    JoinResult &m_result;
    Members m_members;
    PairsOfCouples m_known;
    LinkGraph m_graph;
    JoinSteps m_steps;
    Random m_random;
    std::vector<size_t> m_core; ///< The members that links which hold connect. Empty until they are placed.
    std::map<size_t, Eigen::ArrayXf> m_shares;
};

} // namespace

void joinSpaces(const Parts &parts, const JoinResult *onto, JoinObserver &observer, JoinResult &result)
{
    SpaceJoin join(parts, onto, observer, result);
    try {
        join.run();
        if (!result.settings.check.empty())
            result.check = checkAcrossSpaces(parts, result.space, result.settings.check);
    } catch (const Cancelled &) {
        const WorkScope unstoppable(std::stop_token{});
        result.stopped = true;
        join.stop();
    }
}

} // namespace alignscope

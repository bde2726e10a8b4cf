#include "core/join/spaces/linking.h"

#include "core/align/run_spec.h"
#include "core/align/survey.h"
#include "core/compute/decompose.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"
#include "core/data/text.h"
#include "core/judge/held_out.h"

#include <algorithm>

namespace alignscope {
namespace {

/// A member is given up after so many links that do not hold. Each costs a whole search in vain.
constexpr Index mostMisses = 4;

class LinkObserver : public Observer
{
public:
    explicit LinkObserver(JoinSteps &steps) : m_steps(steps) { }

    bool wantsScores() const override { return m_steps.observer.wantsScores(); }
    void stepped(const StepReport &report) override
    {
        if (!report.scores.empty() || report.progress > m_shown + 0.02) {
            m_shown = report.progress;
            m_steps.step(report.progress, report.scores);
        }
    }

private:
    JoinSteps &m_steps;
    double m_shown = 0;
};

/// The logarithms of the leading principal variances. Spaces with like spectra are the easiest to align.
Eigen::ArrayXf logSpectrumOf(const Member &member)
{
    constexpr Index axes = 24;
    const Matrix rows = unitRows(centred(unitRows(member.vectorsOf(member.firstRows(2000)))));
    const Vector variances = principalAxes(rows, std::min(axes, rows.rows()), 1).values;
    Eigen::ArrayXf padded = Eigen::ArrayXf::Zero(axes);
    padded.head(variances.size()) = variances;
    return (padded.max(0) + 1e-3F).log();
}

/// All couples with a new member, the likeliest to link first. The one with fewer rows comes first in each, as the
/// source. Nothing depends on the members' order.
std::vector<Couple> couplesByPromise(const Members &members, const PairsOfCouples &known)
{
    std::vector<Eigen::ArrayXf> spectra(members.size());
    parallelFor(std::ssize(members), [&](Index member, int) { spectra[member] = logSpectrumOf(members[member]); });
    const auto size = [&](size_t member) { return std::pair(members[member].set->rows(), members[member].name); };
    std::vector<Couple> couples;
    for (size_t a = 0; a < members.size(); ++a) {
        for (size_t b = 0; b < members.size(); ++b) {
            if (size(a) < size(b) && !(members[a].isOld && members[b].isOld))
                couples.emplace_back(a, b);
        }
    }
    std::ranges::stable_sort(couples, {}, [&](const Couple &couple) {
        const auto [a, b] = couple;
        const auto pairs = known.find(std::minmax(a, b));
        const double logPairs = pairs == known.end() ? 0 : std::log2(1 + pairs->second.size());
        return std::pair(-std::floor(logPairs), (spectra[a] - spectra[b]).square().mean());
    });
    return couples;
}

class Linker
{
public:
    Linker(const Members &members, const PairsOfCouples &known, const JoinSettings &settings, LinkGraph &graph,
           JoinSteps &steps)
        : m_members(members), m_known(known), m_settings(settings), m_graph(graph), m_steps(steps),
          m_untried(couplesByPromise(members, known))
    {
    }

    void run()
    {
        const auto newcomers = static_cast<double>(std::ranges::count(m_members, false, &Member::isOld));
        for (double done = 0;; ++done) {
            auto next = nextToConnect();
            if (next == m_untried.end())
                next = nextToCloseCycle();
            if (next == m_untried.end())
                return;
            const auto [source, target] = *next;
            m_untried.erase(next);
            m_steps.begin(
                concat("Linking ", displayText(m_members[source].name), " and ", displayText(m_members[target].name)),
                shareOfLinks * (done + 1) / std::max(1.25 * newcomers, done + 1.5));
            m_graph.add(fitted(source, target));
            m_steps.observer.linked(linksOf(m_graph, m_members));
        }
    }

private:
    using Place = std::vector<Couple>::iterator;

    Place nextToConnect()
    {
        const std::vector<size_t> components = m_graph.components(&Link::holds);
        const auto sizeOf = [&](size_t member) {
            return std::pair(m_members[components[member]].isOld, std::ranges::count(components, components[member]));
        };
        // A miss counts against the member that has less to show for itself.
        Indices misses(m_members.size());
        for (const Link &link : m_graph.links()) {
            for (const size_t member : {link.source, link.target}) {
                const size_t other = link.otherThan(member);
                misses[components[member]] +=
                    components[member] != components[other] && sizeOf(member) <= sizeOf(other) ? 1 : 0;
            }
        }
        const auto missesOf = [&](const Couple &couple) {
            const size_t a = components[couple.first];
            const size_t b = components[couple.second];
            return a == b ? mostMisses : std::max(misses[a], misses[b]);
        };
        const auto best = std::ranges::min_element(m_untried, {}, missesOf);
        return best != m_untried.end() && missesOf(*best) < mostMisses ? best : m_untried.end();
    }

    /// The couple whose cycle would test most links that have met none.
    Place nextToCloseCycle()
    {
        const auto untested = [&](const Couple &couple) {
            const std::vector<const Link *> path = m_graph.path(couple.first, couple.second);
            if (path.size() >= longestCycle || !std::ranges::all_of(path, &Link::holds))
                return Index(0);
            return std::ranges::count_if(
                path, [](const Link *link) { return !link->cycle && !link->isOld && !link->isJudgedByPairs; });
        };
        const auto best = std::ranges::max_element(m_untried, {}, untested);
        if (best == m_untried.end() || untested(*best) == 0 || 2 * m_cyclesTried > m_members.size())
            return m_untried.end();
        ++m_cyclesTried;
        return best;
    }

    Link fitted(size_t source, size_t target) const
    {
        using Features = JoinSettings::Features;
        const Problem problem = problemBetween(m_members, source, target, m_known);
        Link link{source, target};
        if (std::min(problem.source->rows(), problem.target->rows()) < 2) {
            link.verdict.reason = "One row is too few to learn a map from.";
            return link;
        }
        ProblemSize size = surveyed(problem);
        if (m_settings.features == Features::Same
            || (m_settings.features == Features::Detect && !m_settings.by.empty()))
            size.traits.features = Traits::Features::Same;
        else if (m_settings.features == Features::Different || m_known.empty())
            size.traits.features = Traits::Features::Different;
        LinkObserver observer(m_steps);
        // With one seed, two searches might go wrong alike, and their cycle close.
        FitResult result = fit(problem, recipeFor({}, size), m_settings.seed + m_graph.links().size(), observer);
        if (result.stopped)
            throw Cancelled();
        link = {source, target, std::move(result.mapping), std::move(result.verdict), size.traits};
        link.pairs = result.pairsUsed;
        link.strength = std::clamp(link.verdict.evidence - 1, 0.0, 1.0);
        const std::vector<CandidateScore> &scores = link.verdict.candidates;
        if (const auto chosen = std::ranges::find(scores, true, &CandidateScore::chosen); chosen != scores.end()) {
            link.isSelfLearned = chosen->name == "self-learning";
            if (chosen->measure == CandidateScore::Measure::Foscttm)
                link.strength = std::clamp(1 - 2 * chosen->score, 0.0, 1.0);
            else if (link.verdict.grain == Verdict::Grain::Groups || link.verdict.sameFeatures)
                link.strength = link.verdict.trustInKinds();
        }
        link.isJudgedByPairs = link.pairs >= fewestPairsToJudge || size.hasGroups;
        return link;
    }

    const Members &m_members;
    const PairsOfCouples &m_known;
    const JoinSettings &m_settings;
    LinkGraph &m_graph;
    JoinSteps &m_steps;
    std::vector<Couple> m_untried;
    size_t m_cyclesTried = 0;
};

} // namespace

void JoinSteps::begin(std::string stage, double end)
{
    m_report.stage = std::move(stage);
    ++m_report.stageIndex;
    m_from = m_report.progress;
    m_to = std::max(m_from, end);
    step(0);
}

void JoinSteps::step(double fraction, std::vector<Scalar> scores)
{
    ++m_report.step;
    m_report.progress = std::lerp(m_from, m_to, fraction);
    m_report.scores = std::move(scores);
    observer.stepped(m_report);
    WorkScope::current().checkpoint();
}

void findLinks(const Members &members, const PairsOfCouples &known, const JoinSettings &settings,
               const JoinResult *onto, LinkGraph &graph, JoinSteps &steps)
{
    for (size_t member = 1; member < members.size() && members[member].isOld; ++member) {
        Link link{0, member, onto->space.between(members[0].name, members[member].name), {Verdict::Outcome::Aligned}};
        link.isOld = true;
        graph.add(std::move(link));
    }
    Linker(members, known, settings, graph, steps).run();
}

std::vector<PartLink> linksOf(const LinkGraph &graph, const Members &members)
{
    std::vector<PartLink> links;
    for (const Link &link : graph.links()) {
        if (!link.isOld)
            links.push_back({members[link.source].name, members[link.target].name, link.outcome(), link.strength,
                             link.pairs, link.cycle});
    }
    return links;
}

} // namespace alignscope

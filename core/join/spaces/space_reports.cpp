#include "core/join/spaces/space_reports.h"

#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/join/column_votes.h"
#include "core/judge/held_out.h"

#include <algorithm>

namespace alignscope {
namespace {

using Outcome = Verdict::Outcome;

void judgeByPairs(PartReport &report, const Eigen::ArrayXf &shares)
{
    const PairScores scores{shares, {}, {shares.size()}};
    report.foscttm = scores.foscttm();
    report.outcome = scores.foscttmAtWorst() < usefulFoscttm ? Outcome::Aligned
        : scores.significance() > 1.5                        ? Outcome::Uncertain
                                                             : Outcome::Failed;
    report.reason = concat("For a row that was left out, ", wholePercent(scores.foscttm()),
                           " of the others lie nearer to its partners, where chance gives 50%.");
}

/// `link` is the worst of those by which the member reaches the core, or within the core its best.
void judgeByLink(PartReport &report, const Link &link, const Members &members, size_t member)
{
    const bool isOwn = link.source == member || link.target == member;
    const std::string which = isOwn ? "Its link to " + inQuotes(members[link.otherThan(member)].name)
                                    : concat("It hangs on the link between ", inQuotes(members[link.source].name),
                                             " and ", inQuotes(members[link.target].name), ", which");
    report.outcome = link.outcome();
    if (report.outcome == Outcome::Aligned)
        report.reason = which
            + (link.isConfirmed ? " holds, and lies on a cycle of links that comes back to its start." : " holds.");
    else if (link.isDisputed)
        report.reason =
            which + " lies on a cycle of links that does not come back to its start, so one of them is wrong.";
    else if (report.outcome == Outcome::Failed && isOwn)
        report.reason = "It could be linked to no other part, so its matches mean nothing.";
    else
        report.reason = concat(which, report.outcome == Outcome::Failed ? " failed. " : " is uncertain. ",
                               link.verdict.reason.substr(0, (link.verdict.reason + ' ').find(". ") + 1));
}

const Link *decidingLink(const LinkGraph &graph, const std::vector<size_t> &core, size_t member)
{
    if (std::ranges::count(core, member) == 0) {
        const std::vector<const Link *> path = graph.path(member, core.front());
        return path.empty() ? nullptr : std::ranges::max(path, {}, &Link::outcome);
    }
    for (const Link *link : graph.tree()) {
        if (link->source == member || link->target == member)
            return link;
    }
    return nullptr;
}

void judgeSpace(JoinResult &result, const LinkGraph &graph)
{
    Verdict &verdict = result.verdict;
    std::vector<std::string> doubtful;
    for (const PartReport &part : result.parts) {
        if (part.outcome != Outcome::Aligned)
            doubtful.push_back(part.name);
    }
    const bool allFailed =
        std::ranges::count(result.parts, Outcome::Failed, &PartReport::outcome) == std::ssize(result.parts);
    verdict.outcome = doubtful.empty() ? Outcome::Aligned : allFailed ? Outcome::Failed : Outcome::Uncertain;

    if (doubtful.empty()) {
        const bool closes = std::ranges::any_of(graph.links(), &Link::isConfirmed);
        verdict.reason =
            concat(result.parts.size() == 2 ? "Both" : concat("All ", result.parts.size()), " parts are in one space.",
                   closes ? " Rows that go round a cycle of links come back to where they started." : "");
        return;
    }
    verdict.reason = concat(doubtful.size(), " of ", result.parts.size(),
                            " parts could not be joined with confidence: ", quotedList(doubtful, 6), '.',
                            doubtful.size() < result.parts.size() ? " The others were joined without them." : "");
    verdict.advice =
        "Give 25 or more known pairs between each of those and another part, or a column of classes as groups.";
}

} // namespace

void reportOnSpaces(const Members &members, const LinkGraph &graph, const std::vector<size_t> &core,
                    const std::map<size_t, Eigen::ArrayXf> &shares, const JoinResult *onto, JoinResult &result)
{
    result.parts = onto != nullptr ? onto->parts : std::vector<PartReport>();
    for (size_t member = 0; member < members.size(); ++member) {
        if (members[member].isOld)
            continue;
        PartReport &report = result.parts.emplace_back(PartReport{members[member].name, members[member].set->rows()});
        const Link *link = decidingLink(graph, core, member);
        if (const auto own = shares.find(member); own != shares.end() && own->second.size() >= fewestPairsToJudge) {
            judgeByPairs(report, own->second);
        } else if (link != nullptr) {
            judgeByLink(report, *link, members, member);
        } else {
            report.outcome = Outcome::Failed;
            report.reason = "It has too few rows to be linked to another part.";
        }
        if (link != nullptr && report.outcome != Outcome::Failed)
            report.grain = link->matchesRows() ? Verdict::Grain::Rows : link->verdict.grain;
    }
    judgeSpace(result, graph);
    if (const std::string choice = choiceText(result.verdict.candidates); !choice.empty())
        result.verdict.reason += concat(' ', trimmed(choice));
}

std::optional<ColumnCheck> checkAcrossSpaces(const Parts &parts, const SharedSpace &space, const std::string &column)
{
    std::vector<Matrix> shared;
    std::vector<std::string> values;
    double before = 0;
    for (const Part &part : parts.all) {
        Indices rows = evenlySpaced(std::ssize(part.rows), std::max<Index>(200, 5000 / std::ssize(parts.all)));
        for (Index &row : rows)
            row = part.rows[row];
        std::erase_if(rows, [&](Index row) { return parts.pool.values(column, {row}).front().empty(); });
        if (rows.size() < 2)
            continue;
        const std::vector<std::string> own = parts.pool.values(column, rows);
        const Matrix vectors = parts.pool.vectors(rows);
        before += agreementOfVotes(centred(vectors), own) * static_cast<double>(own.size());
        shared.push_back(unitRows(transformed(vectors, space.part(part.name).into)));
        values.insert(values.end(), own.begin(), own.end());
    }
    if (values.empty())
        return std::nullopt;
    return ColumnCheck{column, before / static_cast<double>(values.size()), agreementOfVotes(stacked(shared), values)};
}

} // namespace alignscope

#include "core/align/contest.h"

#include "core/align/same_features.h"
#include "core/data/error.h"
#include "core/data/text.h"
#include "core/judge/judge.h"

#include <numeric>
#include <utility>

namespace alignscope {
namespace {

/// The stages that do not depend on the pairs, and so run once for all folds, and the rest.
std::pair<Stages, Stages> splitAtPairs(const Stages &stages)
{
    const auto first = std::ranges::find_if(stages, [](const StageSpec &spec) {
        return roleOf(spec) != StageRole::Selects && roleOf(spec) != StageRole::Normalises;
    });
    Stages preparation(stages.begin(), first);
    for (StageSpec &spec : preparation)
        spec.label.clear();
    return {std::move(preparation), Stages(first, stages.end())};
}

std::string nameOf(const std::vector<Stages> &branches, size_t place)
{
    const Stages &branch = branches[place];
    return branch.empty()              ? "current"
        : branch.front().label.empty() ? concat("choice ", place + 1)
                                       : branch.front().label;
}

} // namespace

Contest::Contest(Run &run, Index folds) : m_run(run), m_start(run.candidate), m_prepared(run.candidate)
{
    // The stages draw the same numbers with and without folds.
    Random random = Random(run.random).fork();
    m_folds = foldsToJudge(m_start, folds, random);
}

std::vector<double> Contest::costs(const std::vector<Stages> &branches, const Shape &shape, Index folds)
{
    std::vector<double> all;
    for (const Stages &branch : branches) {
        Shape own = shape;
        const Assessment kind = Trial::kindOf(branch);
        const double repeats = kind.searched || shape.pairs < fewestPairsToJudge ? 1 : static_cast<double>(folds);
        // Single rows seldom correspond in few dimensions, and mostly do in many, which ends the contest.
        const double needed = all.empty() || kind.inPlace || shape.fullWidth <= 20 ? 1 : 0.2;
        all.push_back(needed * (repeats * totalCost(branch, own) + (kind.searched ? judgingCost(own) : 0)));
    }
    all.push_back(std::accumulate(all.begin(), all.end(), 0.0) / 20);
    return all;
}

void Contest::attempt(const Stages &branch, const Assessment &kind, double from, double to)
{
    auto [preparation, rest] = splitAtPairs(branch);
    const double prepared = from + (to - from) / 20;
    m_run.warnings.clear();
    if (preparation != m_lastPreparation) {
        m_run.candidate = m_start;
        m_run.execute(preparation, from, prepared, kind.searched ? "" : CandidateScore{kind.name}.title());
        m_prepared = m_run.candidate;
        m_lastPreparation = std::move(preparation);
        m_warningsOfPreparation = m_run.warnings;
    }
    m_run.warnings = m_warningsOfPreparation;
    auto trial = std::make_unique<Trial>(m_run, m_prepared, std::move(rest), m_folds, kind.name);
    m_assessments.push_back(trial->assess(prepared, to));
    m_trials.push_back(std::move(trial));
    m_warnings.push_back(m_run.warnings);
    if (kind.searched)
        weighForChoice(m_trials.size() - 1);
}

void Contest::weighForChoice(size_t place)
{
    Assessment &assessment = m_assessments[place];
    if (assessment.evidence)
        return;
    const Candidate &candidate = m_trials[place]->measured();
    assessment.evidence = weigh(candidate, m_run.random);
    if (assessment.inPlace && assessment.evidence->leadsToRowMatches())
        assessment.columnsDiffer = !pairsShowSameFeatures(candidate.rowsOf(candidate.matching(judgedRows).mutual()));
    if (!assessment.inPlace && !assessment.evidence->matchesRows() && candidate.data->fewerRows() >= fewestRowsToJudge)
        assessment.shape = shapeFit(candidate, m_run.random);
}

void Contest::among(const std::vector<Stages> &branches, double from, double to)
{
    std::vector<double> ends = costs(branches, shapeOf(m_start), std::ssize(m_folds));
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    const auto until = [&](size_t place) {
        return from + (to - from) * (place > 0 ? ends[place - 1] : 0) / ends.back();
    };
    std::vector<std::string> warnings = m_run.warnings;
    std::exception_ptr failure;
    try {
        for (size_t place = 0; place < branches.size(); ++place) {
            const Assessment kind = Trial::kindOf(branches[place], nameOf(branches, place));
            if (!kind.inPlace && !m_trials.empty() && m_assessments.back().inPlace)
                weighForChoice(winnerOf(m_assessments));
            if (!isWorthTrying(m_assessments, kind))
                continue;
            try {
                attempt(branches[place], kind, until(place), until(place + 1));
            } catch (const OptionError &) {
                throw;
            } catch (const Error &) {
                failure = failure ? failure : std::current_exception();
                continue;
            }
            if (m_trials.size() == 1 && branches.size() > 1 && kind.searched)
                m_run.firstCandidate = std::make_shared<const Mapping>(m_trials.front()->measured().mapping());
            m_run.showCandidates(scoresOf(m_assessments, winnerOf(m_assessments)));
        }
        if (m_trials.empty())
            std::rethrow_exception(failure);
        const size_t winner = winnerOf(m_assessments);
        m_run.warnings = m_warnings[winner];
        m_run.candidate = m_trials[winner]->whole(until(branches.size()), to);
    } catch (const Cancelled &) {
        if (!m_trials.empty() && m_trials.size() == m_assessments.size())
            m_run.settleOn(m_trials[winnerOf(m_assessments)]->measured());
        throw;
    }
    for (const std::string &warning : m_run.warnings) {
        if (std::ranges::find(warnings, warning) == warnings.end())
            warnings.push_back(warning);
    }
    m_run.warnings = std::move(warnings);
}

void Contest::ofOne(const Stages &stages, double from, double to)
{
    auto [preparation, rest] = splitAtPairs(stages);
    const double prepared = from + (to - from) / 50;
    // Copies of wide rows are most of a fit's memory.
    m_start = m_prepared = {};
    m_run.execute(preparation, from, prepared);
    Trial &trial =
        *m_trials.emplace_back(std::make_unique<Trial>(m_run, m_run.candidate, std::move(rest), m_folds, ""));
    double measured = prepared;
    if (trial.finishesMeasuredMap()) {
        measured = to - (to - from) / 10;
        m_assessments.push_back(trial.assess(prepared, measured));
    }
    m_run.candidate = trial.whole(measured, to);
}

Verdict Contest::verdict(const Chain &forward, const std::string &nameIfAlone)
{
    if (m_assessments.empty())
        m_assessments.push_back(m_trials.front()->assess(0, 0));
    const size_t winner = winnerOf(m_assessments);
    Assessment &assessment = m_assessments[winner];
    if (assessment.name.empty())
        assessment.name = nameIfAlone;
    if (!assessment.evidence)
        assessment.evidence = weigh(m_run.candidate, m_run.random);
    return judge(m_run.candidate, withoutWinnersLuck(m_assessments, winner), scoresOf(m_assessments, winner),
                 m_trials[winner]->explained(forward), m_run.random);
}

} // namespace alignscope

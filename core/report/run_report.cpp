#include "core/report/run_report.h"

#include "core/analysis/compare/shown_rows.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/retrieve/precision.h"
#include "core/retrieve/spaces.h"
#include "core/retrieve/translations.h"

namespace alignscope {
namespace {

constexpr Index listedMatches = 25;
/// The listed matches are those of rows among the first this many, where a vocabulary's vectors are sound.
constexpr Index rowsToListFrom = 2000;
/// A curve with fewer points shows no course.
constexpr size_t fewestPointsOfCurve = 3;

std::string headlineOf(const BySide<Sample> &sides, const Verdict &verdict)
{
    const std::string both = concat(sides.source.name, " and ", sides.target.name);
    if (verdict.outcome == Verdict::Outcome::Aligned)
        return concat(both, " are aligned", verdict.grain == Verdict::Grain::Groups ? ", by groups" : "");
    return verdict.outcome == Verdict::Outcome::Failed ? "The fit of " + both + " failed"
                                                       : "It is uncertain whether " + both + " are aligned";
}

Table matchTable(const BySide<Sample> &sides, const SpaceView &space, const Verdict &verdict)
{
    Table table{{sides.source.name, sides.target.name, "Cosine", "Confidence"}};
    const Indices queries = evenlySpaced(std::min(space.sources.rows(), rowsToListFrom), listedMatches);
    for (const std::vector<Translation> &found : translate(space, queries, 1, Retrieval::Csls, verdict.trust())) {
        const Translation &best = found.front();
        table.rows.push_back(
            {sides.source.labelAt(best.source), sides.target.labelAt(best.target), best.cosine, best.confidence});
    }
    return table;
}

Table candidateTable(const Verdict &verdict)
{
    Table table{{"Map", "Measure", "Score", "Chosen"}};
    for (const CandidateScore &candidate : verdict.candidates)
        table.rows.push_back(
            {candidate.title(), candidate.measureName(), candidate.score, candidate.chosen ? "yes" : "no"});
    return table;
}

} // namespace

std::vector<Chart> chartsOf(const RunLog &log)
{
    std::vector<Chart> charts;
    for (const auto *curves : {&log.scores, &log.training}) {
        for (const RunLog::Series &curve : *curves) {
            if (curve.samples.size() < fewestPointsOfCurve)
                continue;
            Chart::Series &line = charts.emplace_back(Chart{curve.name, "Step"}).named(curve.name);
            for (const RunLog::Sample &sample : curve.samples)
                line.points.push_back({static_cast<double>(sample.moment.step), sample.value});
        }
    }
    return charts;
}

HtmlReport runReport(const BySide<std::string> &names, const Problem &problem, const FitResult &result,
                     const RunLog &log, const Lexicon &test, bool withLabels)
{
    const BySide<Sample> sides{Sample::whole(names.source, problem.source),
                               Sample::whole(names.target, problem.target)};
    const Verdict &verdict = result.verdict;
    requireWidths(result.mapping, *sides.source.set, *sides.target.set);
    HtmlReport report{.title = "How does one space map to the other?",
                      .tone = toneOf(verdict.outcome),
                      .headline = headlineOf(sides, verdict),
                      .sentences = {verdict.reason},
                      .sameFeatures = verdict.sameFeatures,
                      .charts = chartsOf(log),
                      .withLabels = withLabels};
    // Advice may name the rows whose partners would help.
    if (!verdict.advice.empty() && (withLabels || verdict.questions.empty()))
        report.sentences.push_back(verdict.advice);
    const SearchSpace space = searchSpace(result.mapping, *sides.source.set, *sides.target.set);
    if (!test.pairs.empty()) {
        const Precision precision = evaluate(space, test, Retrieval::Nearest).overall;
        report.sentences.push_back(concat("Of ", counted(precision.queries, "test row"), ", ",
                                          percentText(precision.at1),
                                          " have a right answer as their nearest neighbour, and ",
                                          percentText(precision.at10), " among their ten nearest."));
    }
    report.sentences.push_back(concat("The method ", result.recipe.name, " ran for ", durationText(result.seconds),
                                      " with ", counted(result.pairsUsed, "known pair"),
                                      result.stopped ? ", and was stopped early." : "."));
    for (const Side side : bothSides) {
        const Indices places = shownPlaces(sides[side], pointsPerPart(2));
        PointSet &points = report.parts.emplace_back(pointSetOf(sides[side], places));
        points.after = verdict.sameFeatures
            ? transformed(points.before, side == Side::Source ? result.mapping.source : result.mapping.target)
            : gather(side == Side::Source ? space.sources : space.targets, places);
    }
    if (verdict.candidates.size() > 1)
        report.tables.push_back({"The maps that were tried", candidateTable(verdict)});
    if (withLabels)
        report.tables.push_back({"Some rows and their best matches", matchTable(sides, space, verdict)});
    return report;
}

} // namespace alignscope

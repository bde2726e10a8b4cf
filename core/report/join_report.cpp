#include "core/report/join_report.h"

#include "core/analysis/compare/shown_rows.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/report/run_report.h"
#include "core/workflow/join_tables.h"

#include <algorithm>

namespace alignscope {
namespace {

/// A part that lies in several files is shown by the one that has most of it.
Sample sampleOf(const Part &part, const RowPool &pool, const std::string &by)
{
    Sample largest;
    for (size_t place = 0; place < pool.sets().size(); ++place) {
        Sample own{part.name, pool.sets()[place], {}, by};
        for (const Index row : part.rows) {
            if (const Index within = row - pool.firstRowOf(place); within >= 0 && within < own.set->rows())
                own.rows.push_back(within);
        }
        if (own.size() > largest.size())
            largest = std::move(own);
    }
    return largest;
}

std::string headlineOf(const JoinResult &result)
{
    const std::string batches = concat(result.parts.size(), result.space.isLinked ? " parts" : " batches");
    if (result.verdict.outcome == Verdict::Outcome::Aligned)
        return concat("The ", batches, " are aligned");
    return result.verdict.outcome == Verdict::Outcome::Failed
        ? concat("The ", batches, " could not be joined")
        : concat("It is uncertain whether all ", batches, " are aligned");
}

Table batchTable(JoinResult result, bool withLabels)
{
    for (PartReport &part : result.parts) {
        for (LoneRegion &region : part.loneRegions)
            region.examples.resize(withLabels ? region.examples.size() : 0);
    }
    return withTitles(partsTable(result));
}

} // namespace

HtmlReport joinReport(const Parts &parts, const JoinResult &result, const RunLog &log, bool withLabels)
{
    HtmlReport report{
        .title = result.space.isLinked ? "Are the parts in one space?" : "Do the batches agree after correction?",
        .tone = toneOf(result.verdict.outcome),
        .headline = headlineOf(result),
        .sentences = {result.verdict.reason},
        .sameFeatures = result.verdict.sameFeatures
            && std::ranges::all_of(result.space.parts,
                                   [&](const SpacePart &part) { return part.width == result.space.width(); }),
        .charts = chartsOf(log),
        .tables = {{"The parts", batchTable(result, withLabels)}, {"The links", withTitles(linksTable(result.links))}},
        .withLabels = withLabels};
    if (!result.verdict.advice.empty())
        report.sentences.push_back(result.verdict.advice);
    if (result.check)
        report.sentences.push_back(checkText(*result.check));
    for (const Part &part : parts.all) {
        const Sample sample = sampleOf(part, parts.pool, result.settings.by);
        PointSet &points =
            report.parts.emplace_back(pointSetOf(sample, shownPlaces(sample, pointsPerPart(parts.all.size()))));
        points.rows = std::ssize(part.rows);
        points.after = transformed(points.before, result.space.part(part.name).into);
        if (!result.verdict.sameFeatures)
            makeUnit(points.after);
    }
    return report;
}

} // namespace alignscope

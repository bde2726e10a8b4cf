#include "core/report/comparison_report.h"

#include "core/analysis/compare/findings.h"
#include "core/analysis/compare/shown_rows.h"

namespace alignscope {

HtmlReport comparisonReport(const SampleComparison &comparison, bool withLabels)
{
    const size_t which = comparison.clearest();
    const Difference &difference = comparison.differences[which];
    const Answer answer = answerOf(comparison);
    const bool mapped = comparison.samples.front().mapped != nullptr;
    HtmlReport report{.title = "Do these sets differ, and where?",
                      .tone = difference.different ? HtmlReport::Tone::Warning : HtmlReport::Tone::Good,
                      .headline = answer.headline,
                      .sentences = answer.sentences,
                      .sameFeatures =
                          !mapped || comparison.sides(which).source->set == comparison.sides(which).target->set,
                      .charts = {permutationChart(difference)},
                      .tables = {{"Rows in the regions that differ", regionTable(comparison, which, withLabels)}},
                      .withLabels = withLabels};
    for (size_t region = 0; region < difference.regions.size(); ++region)
        report.marks.push_back({regionName(difference, region, withLabels), {}});
    for (const Side side : bothSides) {
        const Sample &sample = *comparison.sides(which)[side];
        const Indices places = shownPlaces(sample, pointsPerPart(2), difference.regions, side);
        PointSet &points = report.parts.emplace_back(pointSetOf(sample, places));
        (mapped ? points.after : points.before) = sample.vectorsAt(places);
        points.witness = (side == Side::Source ? 1.0F : -1.0F) * difference.scores[side](places);
        for (size_t region = 0; region < difference.regions.size(); ++region)
            report.marks[region].points.push_back(pointsOf(difference.regions[region].places[side], places));
    }
    Table values{{"Column", "Value", "% of " + report.parts[0].name, "% of " + report.parts[1].name}};
    for (const ValueShares &value : difference.values)
        values.rows.push_back(
            {value.column, value.value, std::round(100 * value.share), std::round(100 * value.otherShare)});
    report.tables.push_back({"Values whose share differs", values});
    if (comparison.differences.size() > 1) {
        report.charts.insert(report.charts.begin(), effectChart(comparison));
        report.tables.insert(report.tables.begin(), {"Each set against the first", differenceTable(comparison)});
    }
    return report;
}

} // namespace alignscope

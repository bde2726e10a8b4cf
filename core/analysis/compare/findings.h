#pragma once

#include "core/analysis/chart.h"
#include "core/analysis/compare/compare.h"
#include "core/io/streams/json.h"

/// A comparison in words, numbers, tables and charts, the same for every front end. `which` is one of its differences.
namespace alignscope {

/// The answer in a few words, and then in a few sentences. All of it is safe to print.
struct Answer
{
    std::string headline;
    std::vector<std::string> sentences;
};

Answer answerOf(const SampleComparison &comparison, size_t which);
/// For all the samples. With two, that is the answer of their one difference.
Answer answerOf(const SampleComparison &comparison);

/// What the command line prints.
std::string comparisonText(const SampleComparison &comparison);
/// The keys of the clearest difference, and under `comparisons` those of each.
Json comparisonJson(const SampleComparison &comparison);

/// The columns `side`, `label` and `score`. With more than two samples, `set` names the later one of each comparison.
Table scoreTable(const SampleComparison &comparison);

/// The region's name. Without labels, its number if the name would give one away.
std::string regionName(const Difference &difference, size_t region, bool withLabels);
/// For people: a row for each region. Without labels it has no examples.
Table regionTable(const SampleComparison &comparison, size_t which, bool withLabels = true);
/// For people: a row for each later sample.
Table differenceTable(const SampleComparison &comparison);

/// The permutations' distribution, and the observed value.
Chart permutationChart(const Difference &difference);
/// Each later sample's effect, in order.
Chart effectChart(const SampleComparison &comparison);

} // namespace alignscope

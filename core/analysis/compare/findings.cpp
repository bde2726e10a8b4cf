#include "core/analysis/compare/findings.h"

#include "core/analysis/compare/naming.h"
#include "core/data/text.h"

#include <algorithm>
#include <iomanip>
#include <map>

namespace alignscope {
namespace {

constexpr size_t longestPhrase = 60;
constexpr size_t regionsInText = 5;
constexpr double smallestShownEffect = 0.0005;

std::string nameOf(const Sample *sample)
{
    const std::string name = shortText(sample->name, longestPhrase);
    return sample->splitBy.empty() ? name : concat(shortText(sample->splitBy, longestPhrase), ' ', name);
}

std::string pValueText(double pValue)
{
    return concat(std::setprecision(2), pValue);
}

std::string valueText(const ValueShares &value)
{
    return concat(shortText(value.column, longestPhrase), " = ", shortText(value.value, longestPhrase));
}

std::string valuesText(const ChangedRegion &region)
{
    std::vector<std::string> parts;
    parts.reserve(region.values.size());
    for (const ValueShares &value : region.values)
        parts.push_back(concat(valueText(value), " (", percentText(value.share), " here, ",
                               percentText(value.otherShare), " elsewhere)"));
    return join(parts, "; ");
}

std::string examplesText(const ChangedRegion &region, const Sample &sample)
{
    const Column *prose = proseColumn(*sample.set);
    std::vector<std::string> parts;
    for (const Index place : region.examples) {
        if (prose == nullptr || parts.size() < 2)
            parts.push_back(
                shortText(prose != nullptr ? prose->text(sample.rows[place]) : sample.labelAt(place), longestPhrase));
    }
    return join(parts, prose != nullptr ? " · " : ", ");
}

double shareOf(const ChangedRegion &region, const BySide<const Sample *> &sides, Side side)
{
    return static_cast<double>(region.places[side].size()) / static_cast<double>(sides[side]->size());
}

std::string whereText(const Difference &difference, const BySide<const Sample *> &sides)
{
    if (!difference.regions.empty()) {
        const ChangedRegion &first = difference.regions.front();
        const auto share = [&](Side side) {
            return concat(percentText(shareOf(first, sides, side)), " of ", nameOf(sides[side]));
        };
        return concat(difference.regions.size() == 1
                          ? "One region stands out. It holds "
                          : concat(difference.regions.size(), " regions stand out. The first holds "),
                      share(first.richer), ", and ", share(other(first.richer)), '.');
    }
    const std::string &leading =
        std::ranges::max_element(difference.statistics, {}, &Difference::Statistic::value)->name;
    const std::map<std::string_view, std::string_view> meanings{
        {"mmd", "The change is spread over many rows."},
        {"shift", "The rows have shifted as a whole."},
        {"axes", "The rows have shifted as a whole."},
        {"column", "The rows have shifted, most clearly in one dimension."},
        {"spread", "One set is spread more widely than the other."},
        {"neighbourhoods", "The rows with the highest scores are the likeliest to have changed."},
        {"cells", "The rows with the highest scores are the likeliest to have changed."}};
    return concat("No single region stands out. ", meanings.at(leading));
}

std::string effectMeaning(double effect)
{
    if (effect < smallestShownEffect)
        return "the change is tiny beside the spread of the rows.";
    return effect < 1 ? concat("as far apart as if ", percentText(effect), " of the rows had moved to one spot.")
                      : "the sets lie further apart than their rows are spread.";
}

Json valuesJson(const std::vector<ValueShares> &values, const char *share, const char *otherShare)
{
    Json list = Json::array();
    for (const ValueShares &value : values)
        list.push_back(
            {{"column", value.column}, {"value", value.value}, {share, value.share}, {otherShare, value.otherShare}});
    return list;
}

Json differenceJson(const SampleComparison &comparison, size_t which)
{
    const Difference &difference = comparison.differences[which];
    const BySide<const Sample *> sides = comparison.sides(which);
    Json json{{"p_value", difference.pValue},
              {"different", difference.different},
              {"effect", difference.effect},
              {"source", sides.source->name},
              {"target", sides.target->name},
              {"source_rows", sides.source->size()},
              {"target_rows", sides.target->size()},
              {"repeats", difference.repeats},
              {"regions", Json::array()},
              {"values", valuesJson(difference.values, "source_share", "target_share")}};
    for (const ChangedRegion &region : difference.regions) {
        Json examples = Json::array();
        for (const Index place : region.examples)
            examples.push_back(sides[region.richer]->labelAt(place));
        json["regions"].push_back({{"name", region.name},
                                   {"more_in", sideName(region.richer)},
                                   {"source_rows", region.places.source.size()},
                                   {"target_rows", region.places.target.size()},
                                   {"p_value", region.pValue},
                                   {"examples", examples},
                                   {"values", valuesJson(region.values, "share", "share_elsewhere")}});
    }
    for (const Difference::Statistic &statistic : difference.statistics)
        json["statistics"][statistic.name] = statistic.value;
    return json;
}

std::string answerText(const Answer &answer)
{
    return concat(answer.headline, "\n  ", join(answer.sentences, "\n  "), '\n');
}

} // namespace

Answer answerOf(const SampleComparison &comparison, size_t which)
{
    const Difference &difference = comparison.differences[which];
    const BySide<const Sample *> sides = comparison.sides(which);
    const std::string both = concat(nameOf(sides.source), " and ", nameOf(sides.target));
    Answer answer{difference.different ? both + " differ" : "No difference was found between " + both, {}};
    const std::string rows =
        concat(counted(sides.source->size(), "row"), " against ", counted(sides.target->size(), "row"),
               sides.source->mapped ? ", in the map's shared space" : "");
    const std::string chance = concat(" (p = ", pValueText(difference.pValue), "; ", rows, ").");
    const std::string effect = concat("The effect is ", std::fixed, std::setprecision(3), difference.effect);
    if (!difference.different) {
        answer.sentences = {"Two samples of one source could well be this far apart" + chance,
                            effect
                                + (difference.effect < 1
                                       ? ". A change too small for this many rows to show is not ruled out."
                                       : ", which is large, but there are too few rows to tell it from chance.")};
    } else {
        answer.sentences = {"Two samples of one source would seldom be this far apart" + chance,
                            concat(effect, ": ", effectMeaning(difference.effect)), whereText(difference, sides)};
    }
    if (!difference.values.empty()) {
        const ValueShares &value = difference.values.front();
        answer.sentences.push_back(concat("The share of rows with ", valueText(value), " goes from ",
                                          percentText(value.share), " to ", percentText(value.otherShare), '.'));
    }
    if (difference.repeats > 0)
        answer.sentences.push_back(concat("Rows that repeat or nearly repeat each other count once, which set ",
                                          counted(difference.repeats, "row"), " aside."));
    for (const Side side : bothSides) {
        if (const Index leftOut = std::ssize(sides[side]->set->leftOut()); leftOut > 0 && sides[side]->splitBy.empty())
            answer.sentences.push_back(
                concat("The test leaves out ", counted(leftOut, "unusable row"), " of ", nameOf(sides[side]), '.'));
    }
    return answer;
}

Answer answerOf(const SampleComparison &comparison)
{
    Answer clearest = answerOf(comparison, comparison.clearest());
    const size_t count = comparison.differences.size();
    if (count == 1)
        return clearest;
    const auto different = std::ranges::count_if(comparison.differences, &Difference::different);
    const BySide<const Sample *> sides = comparison.sides(comparison.clearest());
    clearest.headline = different == 0
        ? concat("None of ", count, " sets was found to differ from ", nameOf(sides.source))
        : concat(different, " of ", count, different == 1 ? " sets differs from " : " sets differ from ",
                 nameOf(sides.source));
    clearest.sentences.insert(clearest.sentences.begin(),
                              concat("Each p-value allows for there being ", count,
                                     " comparisons. What follows is about ", nameOf(sides.target),
                                     ", which stands out most."));
    return clearest;
}

std::string comparisonText(const SampleComparison &comparison)
{
    std::string text = answerText(answerOf(comparison));
    const BySide<const Sample *> sides = comparison.sides(comparison.clearest());
    const std::vector<ChangedRegion> &regions = comparison.differences[comparison.clearest()].regions;
    for (size_t i = 0; i < std::min(regions.size(), regionsInText); ++i) {
        const ChangedRegion &region = regions[i];
        text += concat('\n', i + 1, ". ", region.name, " (p = ", pValueText(region.pValue), ")\n");
        for (const Side side : bothSides)
            text += concat("   ", counted(std::ssize(region.places[side]), "row"), " of ", nameOf(sides[side]), " (",
                           percentText(shareOf(region, sides, side)), ")\n");
        text += concat("   such as ", examplesText(region, *sides[region.richer]), '\n');
        if (!region.values.empty())
            text += concat("   with ", valuesText(region), '\n');
    }
    if (regions.size() > regionsInText)
        text += concat("\n--json and --report list ", regions.size() - regionsInText, " more.\n");
    for (size_t i = 0; comparison.differences.size() > 1 && i < comparison.differences.size(); ++i) {
        const Difference &difference = comparison.differences[i];
        text += concat(i == 0 ? "\neffect  p\n" : "", std::fixed, std::setprecision(3), difference.effect, "   ",
                       difference.pValue, "  ", nameOf(comparison.sides(i).target),
                       difference.different ? " differs\n" : "\n");
    }
    return text;
}

Json comparisonJson(const SampleComparison &comparison)
{
    Json json = differenceJson(comparison, comparison.clearest());
    json["level"] = comparison.settings.level;
    json["permutations"] = *comparison.settings.permutations;
    for (size_t i = 0; i < comparison.differences.size(); ++i)
        json["comparisons"].push_back(differenceJson(comparison, i));
    return json;
}

Table scoreTable(const SampleComparison &comparison)
{
    Table table{{"side", "label", "score"}};
    const bool several = comparison.differences.size() > 1;
    if (several)
        table.header.emplace_back("set");
    for (size_t i = 0; i < comparison.differences.size(); ++i) {
        const size_t first = table.rows.size();
        for (const Side side : bothSides)
            addScoredRows(table, sideName(side), *comparison.sides(i)[side], comparison.differences[i].scores[side]);
        for (size_t row = first; several && row < table.rows.size(); ++row)
            table.rows[row].emplace_back(comparison.sides(i).target->name);
    }
    return table;
}

std::string regionName(const Difference &difference, size_t region, bool withLabels)
{
    return withLabels || !difference.regions[region].namedByRows ? difference.regions[region].name
                                                                 : concat("Region ", region + 1);
}

Table regionTable(const SampleComparison &comparison, size_t which, bool withLabels)
{
    const Difference &difference = comparison.differences[which];
    const BySide<const Sample *> sides = comparison.sides(which);
    const bool hasValues =
        std::ranges::any_of(difference.regions, [](const ChangedRegion &region) { return !region.values.empty(); });
    Table table{{"Region", nameOf(sides.source), nameOf(sides.target), "p"}};
    if (withLabels)
        table.header.emplace_back("Examples");
    if (hasValues)
        table.header.emplace_back("Goes with");
    for (size_t i = 0; i < difference.regions.size(); ++i) {
        const ChangedRegion &region = difference.regions[i];
        table.rows.push_back({regionName(difference, i, withLabels), static_cast<double>(region.places.source.size()),
                              static_cast<double>(region.places.target.size()), region.pValue});
        if (withLabels)
            table.rows.back().emplace_back(examplesText(region, *sides[region.richer]));
        if (hasValues)
            table.rows.back().emplace_back(valuesText(region));
    }
    return table;
}

Table differenceTable(const SampleComparison &comparison)
{
    Table table{{"Set", "Rows", "Effect", "p", "Differs"}};
    for (size_t i = 0; i < comparison.differences.size(); ++i) {
        const Difference &difference = comparison.differences[i];
        const Sample *sample = comparison.sides(i).target;
        table.rows.push_back({nameOf(sample), static_cast<double>(sample->size()), difference.effect, difference.pValue,
                              difference.different ? "yes" : "no"});
    }
    return table;
}

Chart permutationChart(const Difference &difference)
{
    constexpr Index binCount = 40;
    const Eigen::ArrayXd &values = difference.largestStatistic;
    const double least = values.minCoeff();
    const double width = std::max(values.maxCoeff() - least, 1.0) / binCount;
    Chart::Series bars{"Random splits", Chart::Style::Bars};
    for (Index bin = 0; bin < binCount; ++bin)
        bars.points.push_back({least + (static_cast<double>(bin) + 0.5) * width, 0});
    for (const double value : values.tail(values.size() - 1))
        ++bars.points[std::min(static_cast<Index>((value - least) / width), binCount - 1)].y;
    const double highest = std::ranges::max(bars.points, {}, &Chart::Point::y).y;
    return {.title = "The observed difference among those by chance",
            .xLabel = "The statistics combined",
            .yLabel = "Splits",
            .yScale = Chart::Scale::Count,
            .series = {bars, {"Observed", Chart::Style::Dashed, {{values[0], 0}, {values[0], highest}}}}};
}

Chart effectChart(const SampleComparison &comparison)
{
    Chart chart{.title = "Each set against " + nameOf(&comparison.samples.front()),
                .xLabel = "A star marks a set that differs",
                .yLabel = "Effect"};
    for (size_t i = 0; i < comparison.differences.size(); ++i) {
        const Chart::Point point{static_cast<double>(i), comparison.differences[i].effect};
        chart.categories.push_back(shortText(comparison.sides(i).target->name, longestPhrase)
                                   + (comparison.differences[i].different ? " *" : ""));
        chart.named("Effect", Chart::Style::Bars).points.push_back(point);
    }
    return chart;
}

} // namespace alignscope

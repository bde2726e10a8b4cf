#include "core/analysis/compare/compare.h"

#include "core/align/groups.h"
#include "core/analysis/compare/families.h"
#include "core/analysis/compare/global_statistics.h"
#include "core/analysis/compare/naming.h"
#include "core/analysis/compare/scan.h"
#include "core/compute/permutation_test.h"
#include "core/compute/progress_part.h"
#include "core/compute/rows.h"
#include "core/data/text.h"

#include <algorithm>

namespace alignscope {
namespace {

constexpr Index usualPermutations = 999;
constexpr double mostPermutations = 100'000;
constexpr size_t mostRegions = 20;
/// A list that loses more rows to their families is searched for again. Another repeats its last, which weighs little.
constexpr Index mostLostNeighbours = 3;

/// The rows that take part in the test, one for each family.
struct Units
{
    Pool pool;
    Indices unitOfRow;
    RowLists lists;
};

Units unitsOf(const Pool &all, const CompareSettings &settings)
{
    const RowSource directions = all.directions();
    Neighbours near = asPart(0, 0.9, [&] { return nearNeighbours(directions, directions, Scan::listLength); });
    Indices unitOfRow = rowRange(0, all.rows());
    if (settings.countRepeats)
        return {all, std::move(unitOfRow), std::move(near.rows)};
    const std::optional<Column> column =
        settings.familyColumn.empty() ? std::nullopt : all.column(settings.familyColumn);
    const Indices representatives = familyRepresentatives(all, near, column ? &*column : nullptr);
    near.scores = {};
    Indices kept;
    for (Index row = 0; row < all.rows(); ++row) {
        if (representatives[row] == row)
            kept.push_back(row);
        unitOfRow[row] = representatives[row] == row ? std::ssize(kept) - 1 : unitOfRow[representatives[row]];
    }

    Units units{all.only(kept), std::move(unitOfRow), {}};
    units.lists.resize(std::ssize(kept), std::min(Scan::listLength, std::ssize(kept)));
    Indices broken;
    for (Index unit = 0; unit < std::ssize(kept); ++unit) {
        auto list = units.lists.row(unit);
        Index filled = 0;
        for (const Index row : near.rows.row(kept[unit])) {
            if (representatives[row] == row)
                list[filled++] = static_cast<std::int32_t>(units.unitOfRow[row]);
        }
        if (filled < Scan::listLength - mostLostNeighbours)
            broken.push_back(unit);
        else
            list.tail(list.size() - filled).setConstant(list[filled - 1]);
    }
    if (!broken.empty()) {
        const Pool asking = units.pool.only(broken);
        units.lists(broken, Eigen::all) = asPart(0.9, 1, [&] {
            return nearNeighbours(asking.directions(), units.pool.directions(), Scan::listLength).rows;
        });
    }
    return units;
}

/// In standard deviations above their mean. The observed split is among them, so all are treated alike.
Eigen::ArrayXd standardScores(const Eigen::ArrayXd &values)
{
    const Eigen::ArrayXd offsets = values - values.mean();
    const double deviation = std::sqrt(offsets.square().mean());
    return deviation > 1e-9 * values.abs().maxCoeff() ? Eigen::ArrayXd(offsets / deviation) : 0 * offsets;
}

/// About minus the logarithm of each value's own p-value, less a constant. Every statistic here has a nearly
/// exponential tail, so a line through two quantiles gives that, also beyond what the splits have reached.
Eigen::ArrayXd surprises(const Eigen::ArrayXd &values)
{
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    const auto exceededByOneIn = [&](size_t count) { return sorted[sorted.size() - 1 - sorted.size() / count]; };
    const double range = sorted.back() - sorted.front();
    if (range <= 1e-9 * values.abs().maxCoeff())
        return Eigen::ArrayXd::Zero(values.size());
    // Few rows give few distinct values, and then the quantiles may tie.
    const double tenfold = exceededByOneIn(50) - exceededByOneIn(5);
    const double usualRange = exceededByOneIn(50) - sorted.front();
    return std::log(10) * (values - exceededByOneIn(5)) / (tenfold > 1e-3 * usualRange ? tenfold : range);
}

/// Combines the statistics as a weighted harmonic mean of their p-values does.
void takeStatistics(Difference &difference, const GlobalStatistics &global, const Scan &scan)
{
    // Each weight is about that statistic's share of the false alarms, so what one gains in power the others lose.
    const std::vector<std::tuple<const char *, double, Eigen::ArrayXd>> statistics{
        {"mmd", 0.03, global.mmd},       {"shift", 0.1, global.shift},
        {"axes", 0.4, global.axes},      {"column", 0.01, global.column},
        {"spread", 0.02, global.spread}, {"neighbourhoods", 0.41, scan.ofNeighbourhoods()},
        {"cells", 0.03, scan.ofCells()}};
    Eigen::ArrayXXd terms = Eigen::ArrayXXd::Zero(global.mmd.size(), 1 + std::ssize(statistics));
    for (const auto &[name, weight, values] : statistics) {
        difference.statistics.push_back({name, standardScores(values)[0]});
        terms.col(std::ssize(difference.statistics)) = std::log(weight) + surprises(values);
    }
    // With the first term, of 0, the sum is positive. Its root keeps a clear change on one chart with the splits.
    difference.largestStatistic = (2 * logSumOfExponentials(terms)).sqrt();
    difference.effect = global.effect;
}

/// Gives each region all rows of its units' families.
void placeRows(std::vector<ChangedRegion> &regions, const std::vector<Patch> &patches, const Pool &all,
               const Units &units)
{
    Indices regionOfUnit(units.pool.rows(), -1);
    for (size_t region = 0; region < patches.size(); ++region) {
        for (const Index unit : patches[region].rows)
            regionOfUnit[unit] = static_cast<Index>(region);
    }
    for (Index row = 0; row < all.rows(); ++row) {
        if (const Index region = regionOfUnit[units.unitOfRow[row]]; region >= 0)
            regions[region].places[all.member(row).side].push_back(all.member(row).place);
    }
    for (ChangedRegion &region : regions) {
        for (const Side side : bothSides)
            std::ranges::sort(region.places[side]);
    }
}

/// `tests` is the number of samples that are compared with the first.
Difference differenceOf(const BySide<const Sample *> &samples, const CompareSettings &settings, double tests)
{
    Random random(settings.seed);
    const Pool all(samples, random);
    const Units units = asPart(0, 0.55, [&] { return unitsOf(all, settings); });
    const Splits splits(units.pool.inFirst(), *settings.permutations, random);
    if (std::min(splits.rowsInFirst(), splits.rows() - splits.rowsInFirst()) < 2)
        throw Error(concat("nearly all rows of ", displayText(samples.source->name), " or of ",
                           displayText(samples.target->name),
                           " repeat others, which leaves too few to test: --count-repeats counts each"));
    const Scan scan = asPart(0.55, 0.85, [&] { return Scan(units.pool, units.lists, splits, random); });

    Difference difference{.repeats = all.rows() - units.pool.rows()};
    takeStatistics(difference, asPart(0.85, 1, [&] { return globalStatistics(units.pool, splits); }), scan);
    const Index asLarge = countAsLarge(difference.largestStatistic, difference.largestStatistic[0]);
    difference.pValue = std::min(1.0, tests * static_cast<double>(asLarge) / static_cast<double>(splits.count()));
    difference.different = difference.pValue <= settings.level;
    difference.scores = {Vector(samples.source->size()), Vector(samples.target->size())};
    for (Index row = 0; row < all.rows(); ++row) {
        const auto &[side, place] = all.member(row);
        difference.scores[side][place] = (side == Side::Source ? 1.F : -1.F) * scan.witness()[units.unitOfRow[row]];
    }
    if (!difference.different)
        return difference;

    std::vector<Patch> patches = scan.patches(settings.level / tests);
    patches.resize(std::min(patches.size(), mostRegions));
    const ColumnTests columns(units.pool, settings.level / tests);
    difference.values = columns.betweenSides();
    difference.regions = namedRegions(units.pool, patches, columns);
    for (ChangedRegion &region : difference.regions)
        region.pValue = std::min(1.0, tests * region.pValue);
    placeRows(difference.regions, patches, all, units);
    return difference;
}

void requireComparable(const std::vector<Sample> &samples, const CompareSettings &settings)
{
    if (samples.size() < 2)
        throw OptionError("give two or more sets to compare, or one with --by COLUMN");
    const Sample &first = samples.front();
    for (const Sample &sample : samples) {
        if (sample.dimensions() != first.dimensions())
            throw Error(concat(displayText(first.name), " has ", counted(first.dimensions(), "dimension"), " and ",
                               displayText(sample.name), " has ", sample.dimensions(),
                               ", but sets are compared in one space: fit a map, and give it with --map"));
        if (sample.size() < 2)
            throw Error(concat(inQuotes(sample.name), " has only one row, which is too few to compare"));
        if (!settings.familyColumn.empty())
            requireColumn(*sample.set, settings.familyColumn);
    }
}

} // namespace

void CompareSettings::describe(OptionBinder &bind)
{
    bind.number(level, {"level", "Level"}, {1e-3, 0.5},
                "The chance of a false alarm: the sets count as different if the p-value is no larger.");
    bind.number(permutations, {"permutations", "Permutations"}, {19, mostPermutations},
                "The random splits that show what chance alone does. By default 999, or as many as the level needs.");
    bind.number(seed, {"seed", "Seed"}, {0, 4294967295.0}, "The seed of those random splits.");
    bind.toggle(countRepeats, {"count-repeats", "Count every repeat"},
                "Take every row for an independent draw. By default rows that repeat, or nearly so, count once.");
    bind.text(familyColumn, {"family-column", "Family column"},
              "Rows with the same value in this column, such as the passages of a document, count once.");
}

size_t SampleComparison::clearest() const
{
    return std::ranges::min_element(differences, {},
                                    [](const Difference &one) { return std::pair(one.pValue, -one.effect); })
        - differences.begin();
}

SampleComparison compareSamples(std::vector<Sample> samples, const CompareSettings &settings)
{
    requireComparable(samples, settings);
    if (settings.countRepeats && !settings.familyColumn.empty())
        throw OptionError("give either --count-repeats or --family-column, not both");
    matchDimensions(samples);
    SampleComparison comparison{std::move(samples), settings, {}};
    const auto tests = static_cast<double>(comparison.samples.size() - 1);
    const Index fewest = std::lround(std::ceil(tests / settings.level)) - 1;
    if (settings.permutations.value_or(fewest) < fewest)
        throw OptionError(
            concat("no p-value can be as low as ", settings.level, " with fewer than ", fewest, " permutations"));
    comparison.settings.permutations = settings.permutations.value_or(std::max(usualPermutations, 2 * fewest + 1));
    for (size_t i = 0; i + 1 < comparison.samples.size(); ++i) {
        const auto done = static_cast<double>(i);
        comparison.differences.push_back(asPart(done / tests, (done + 1) / tests, [&] {
            return differenceOf(comparison.sides(i), comparison.settings, tests);
        }));
    }
    return comparison;
}

} // namespace alignscope

#pragma once

#include "core/analysis/compare/sample.h"
#include "core/data/side.h"
#include "core/model/settings.h"

/// Whether two sets of vectors differ, by how much, and where. docs/methods.md has the method.
namespace alignscope {

struct CompareSettings
{
    double level = 0.05;
    std::optional<Index> permutations = {};
    Index seed = 0;
    bool countRepeats = false;
    std::string familyColumn = {};

    void describe(OptionBinder &bind);
};

/// A value of a column, and the share of the rows that have it in each of two groups.
struct ValueShares
{
    std::string column;
    std::string value;
    double share = 0;
    double otherShare = 0;
};

/// Alike rows of which one side has more than its share.
struct ChangedRegion
{
    std::string name; ///< Safe to print.
    bool namedByRows = false; ///< The name is a row's label or text, and no value of a column.
    Side richer = Side::Source;
    BySide<Indices> places = {}; ///< In the two samples, rising.
    double pValue = 1; ///< It allows for the whole search.
    Indices examples = {}; ///< Places on the richer side, the most typical first.
    std::vector<ValueShares> values = {}; ///< Those that are commoner here than among the other rows.
};

/// One sample, the target, against the first, the source.
struct Difference
{
    struct Statistic
    {
        std::string name;
        double value = 0; ///< In standard deviations above the mean of the splits.
    };

    double pValue = 1; ///< Multiplied by the number of samples that are compared with the first.
    bool different = false;
    double effect = 0; ///< See GlobalStatistics::effect.
    std::vector<Statistic> statistics = {};
    Eigen::ArrayXd largestStatistic = {}; ///< What the p-value is of: the observed one, and then each permutation's.
    Index repeats = 0; ///< Rows for which another of their family stood.
    /// For each row, from −1 to 1. Higher means that the other side has fewer rows like it.
    BySide<Vector> scores = {};
    /// These two are empty unless the samples differ.
    std::vector<ChangedRegion> regions = {}; ///< The most changed first.
    std::vector<ValueShares> values = {}; ///< Those whose share in the source is not that in the target.
};

struct SampleComparison
{
    std::vector<Sample> samples;
    CompareSettings settings;
    std::vector<Difference> differences; ///< One for each sample but the first.

    BySide<const Sample *> sides(size_t difference) const { return {&samples.front(), &samples.at(difference + 1)}; }
    /// Of the differences with the least p-value, the one with the largest effect.
    size_t clearest() const;
};

/// Compares each later sample with the first, in time that is nearly linear in the rows. The result depends on the
/// seed, but not on the threads. Reports progress to the WorkScope. Throws Error if the widths differ or a sample has
/// fewer than two rows, and OptionError if so few permutations cannot reach the level.
SampleComparison compareSamples(std::vector<Sample> samples, const CompareSettings &settings = {});

} // namespace alignscope

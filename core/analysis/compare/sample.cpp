#include "core/analysis/compare/sample.h"

#include "core/align/groups.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/retrieve/spaces.h"

#include <algorithm>
#include <cctype>

namespace alignscope {
namespace {

/// More values than this are ids or measurements, and each would cost a test.
constexpr size_t mostSamples = 100;

void sortIfNumbered(std::vector<Sample> &samples, const Column &column)
{
    const auto number = [&](const Sample &sample) { return column.number(sample.rows.front()); };
    const auto beginsWithDigit = [](const Sample &sample) {
        return std::isdigit(static_cast<unsigned char>(sample.name.front())) != 0;
    };
    if (!std::isnan(number(samples.front())))
        std::ranges::stable_sort(samples, {}, number);
    else if (std::ranges::all_of(samples, beginsWithDigit))
        std::ranges::stable_sort(samples, {}, [](const Sample &sample) {
            return std::pair(sample.name.find_first_not_of("0123456789"), std::string_view(sample.name));
        });
}

} // namespace

Sample Sample::whole(std::string name, EmbeddingSetPtr set)
{
    Indices rows = evenlySpaced(set->rows(), set->rows());
    return {std::move(name), std::move(set), std::move(rows)};
}

Eigen::Map<const RowVector> Sample::vectorAt(Index place) const
{
    return {mapped ? mapped->row(place).data() : set->vectors().row(rows[place]).data(), dimensions()};
}

Matrix Sample::vectorsAt(const Indices &places) const
{
    Matrix vectors(std::ssize(places), dimensions());
    for (Index i = 0; i < vectors.rows(); ++i)
        vectors.row(i) = vectorAt(places[i]);
    return vectors;
}

std::vector<Sample> samplesByColumn(const EmbeddingSetPtr &set, const std::string &column,
                                    std::vector<std::string> &warnings)
{
    const Column &values = requireColumn(*set, column);
    std::vector<Sample> samples;
    std::unordered_map<std::string_view, size_t> sampleOfValue;
    Index missing = 0;
    for (Index row = 0; row < set->rows(); ++row) {
        const std::string &value = values.text(row);
        if (value.empty()) {
            ++missing;
            continue;
        }
        const auto [entry, isNew] = sampleOfValue.try_emplace(value, samples.size());
        if (isNew)
            samples.push_back({value, set, {}, column});
        if (samples.size() > mostSamples)
            throw Error(concat(set->name(), ": the column ", inQuotes(column), " has more than ", mostSamples,
                               " values, which is too many sets to compare"));
        samples[entry->second].rows.push_back(row);
    }
    if (samples.size() < 2)
        throw Error(concat(set->name(), ": the column ", inQuotes(column), " has ",
                           counted(std::ssize(samples), "value"), ", so there is nothing to compare"));
    if (missing > 0)
        warnings.push_back(
            concat(set->name(), ": ", counted(missing, "row"), " left out for having no ", inQuotes(column)));
    sortIfNumbered(samples, values);
    return samples;
}

void putFirst(std::vector<Sample> &samples, const std::string &name)
{
    const auto found = std::ranges::find(samples, name, &Sample::name);
    if (found == samples.end()) {
        std::vector<std::string> names(samples.size());
        std::ranges::transform(samples, names.begin(), &Sample::name);
        throw Error(concat("there is no set ", inQuotes(name), " to compare with. There are ", quotedList(names)));
    }
    std::rotate(samples.begin(), found, found + 1);
}

std::vector<std::string> mapSamples(std::vector<Sample> &samples, const Mapping &mapping, const SpaceRecords &fittedOn,
                                    bool keepLengths)
{
    std::vector<std::string> warnings;
    for (Sample &sample : samples) {
        const bool isSource = &sample == &samples.front();
        const EmbeddingSet &set = *sample.set;
        requireWidth(set.name(), set.dimensions(), isSource ? mapping.sourceWidth : mapping.targetWidth,
                     isSource ? "source" : "target");
        Matrix mapped = gather(set.vectors(), sample.rows);
        const SpaceMatch match =
            matchSpace(fittedOn, isSource ? Side::Source : Side::Target, set.name(), set.dimensionNames(), mapped);
        std::ranges::copy(match.warnings, std::back_inserter(warnings));
        if (!match.places.empty())
            mapped = gatherColumns(mapped, match.places);
        mapped = transformed(mapped, isSource ? mapping.source : mapping.target);
        if (!mapped.allFinite())
            throw Error(concat("the map takes some rows of ", set.name(), " to values that are not finite"));
        if (!keepLengths)
            makeUnit(mapped);
        sample.mapped = std::make_shared<const Matrix>(std::move(mapped));
    }
    return warnings;
}

void matchDimensions(std::vector<Sample> &samples)
{
    const EmbeddingSet &first = *samples.front().set;
    const std::vector<std::string> &wanted = first.dimensionNames();
    for (Sample &sample : samples) {
        const std::vector<std::string> &names = sample.set->dimensionNames();
        if (sample.mapped || names == wanted || std::ranges::find_first_of(names, wanted) == names.end())
            continue;
        const Indices places = placesByName(wanted, names);
        if (places.empty())
            throw Error(concat("only some dimensions of ", sample.set->name(), " have the names of those of ",
                               first.name(), ": give both the same columns"));
        sample.mapped =
            std::make_shared<const Matrix>(gatherColumns(gather(sample.set->vectors(), sample.rows), places));
    }
}

bool isLabelledByNumber(const EmbeddingSet &set)
{
    for (Index row = 0; row < set.rows(); ++row) {
        if (set.labels()[row] != std::to_string(set.rowInFile(row)))
            return false;
    }
    return true;
}

void addScoredRows(Table &table, std::string_view side, const Sample &sample, const Vector &scores)
{
    const EmbeddingSet &set = *sample.set;
    auto leftOut = sample.splitBy.empty() ? set.leftOut().begin() : set.leftOut().end();
    const auto addLeftOutBefore = [&](Index rowInFile) {
        for (; leftOut != set.leftOut().end() && leftOut->rowInFile < rowInFile; ++leftOut)
            table.rows.push_back({std::string(side), leftOut->label, std::numeric_limits<double>::quiet_NaN()});
    };
    for (Index place = 0; place < sample.size(); ++place) {
        addLeftOutBefore(set.rowInFile(sample.rows[place]));
        table.rows.push_back({std::string(side), sample.labelAt(place), scores[place]});
    }
    addLeftOutBefore(std::numeric_limits<Index>::max());
}

} // namespace alignscope

#include "core/model/space_record.h"

#include "core/compute/k_means.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/data/error.h"
#include "core/data/text.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

namespace alignscope {
namespace {

/// More centres follow the rows more closely, and make the map's file larger.
constexpr Index mostCentres = 32;
/// A centre of fewer rows would come near to giving one of them away.
constexpr Index rowsForCentre = 8;
/// With less, as in few dimensions or round data, a part of the same space may well have none.
constexpr double leastTellingCloseness = 0.05;
constexpr Index fewestJudgedRows = 10;

/// With length 1, and evenly spaced. Wide rows are fewer.
Matrix usableSample(const MatrixView &rows, Index most)
{
    Indices chosen = evenlySpaced(rows.rows(), std::min(most, std::max<Index>((1 << 22) / rows.cols(), 512)));
    std::erase_if(chosen, [&](Index row) { return !isUsableRow(rows.row(row)); });
    return unitRows(gather(rows, chosen));
}

Vector closenessTo(const Matrix &centres, const Matrix &rows)
{
    constexpr Index flips = 4;
    const auto nearest = [&](const Matrix &points) -> Vector { return productABt(rows, points).rowwise().maxCoeff(); };
    const Matrix signs = fixedNoise(flips, centres.cols()).array().sign();
    Vector closeness = nearest(centres);
    for (const auto sign : signs.rowwise())
        closeness -= nearest(centres * sign.asDiagonal()) / flips;
    return closeness;
}

SpaceRecord recordSpace(const EmbeddingSet &set)
{
    SpaceRecord record{std::filesystem::path(set.name()).filename(), set.rows(), set.dimensionNames()};
    const Matrix sample = usableSample(set.vectors(), 4000);
    const Index half = sample.rows() / 2;
    if (half < 2 * rowsForCentre || !sample.allFinite())
        return record;
    Random random(0);
    const Matrix centres = kMeans(sample(Eigen::seqN(0, half, 2), Eigen::all).eval(),
                                  std::min(mostCentres, half / rowsForCentre), random, {.spherical = true})
                               .centres;
    Vector ofOthers = closenessTo(centres, sample(Eigen::seqN(1, half, 2), Eigen::all));
    const double own = ofOthers.mean();
    if (own < leastTellingCloseness)
        return record;
    // No large part of the same space is less close than the twentieth of the rows that are least so. Where that is
    // near none or near all of their own closeness, it says little of other parts, and bounds take over.
    std::sort(ofOthers.begin(), ofOthers.end());
    record.leastCloseness = std::clamp<double>(ofOthers[half / 20], own / 5, own / 2);
    record.centres = centres;
    return record;
}

/// Whether the rows are of that space. Nothing if the record or so few rows cannot tell.
std::optional<bool> areOfSpace(const SpaceRecord &record, const MatrixView &rows)
{
    if (record.centres.cols() != rows.cols() || record.centres.rows() == 0 || rows.rows() < fewestJudgedRows)
        return std::nullopt;
    const Matrix sample = usableSample(rows, 500);
    if (sample.rows() < fewestJudgedRows)
        return std::nullopt;
    const Eigen::ArrayXf closeness = closenessTo(record.centres, sample);
    const double mean = closeness.mean();
    const double error = std::sqrt((closeness - mean).square().mean() / static_cast<double>(sample.rows()));
    return std::abs(mean - record.leastCloseness) > 2 * error ? std::optional(mean > record.leastCloseness)
                                                              : std::nullopt;
}

/// R writes HLA-DR as HLA.DR, and programs differ between PC_1 and PC1.
std::vector<std::string> looselySpelled(std::vector<std::string> names)
{
    for (std::string &name : names) {
        std::erase_if(name,
                      [](char letter) { return std::string_view("_-. ").find(letter) != std::string_view::npos; });
        name = foldCase(displayText(name));
    }
    return names;
}

/// Names such as 0, 1, 2 or x1, x2, x3 only count the columns.
bool onlyCountColumns(const std::vector<std::string> &names)
{
    for (const size_t start : {0, 1}) {
        const std::string stem = names[0].substr(0, names[0].size() - 1);
        size_t counted = 0;
        while (counted < names.size() && names[counted] == stem + std::to_string(start + counted))
            ++counted;
        if (counted == names.size())
            return true;
    }
    return false;
}

SpaceMatch matchColumns(const SpaceRecord &record, Side side, const std::string &name,
                        const std::vector<std::string> &names)
{
    const std::vector<std::string> &fitted = record.dimensionNames;
    if (names.size() != fitted.size() || names == fitted || (onlyCountColumns(names) && onlyCountColumns(fitted)))
        return {};
    if (Indices places = placesByName(fitted, names); !places.empty())
        return {std::is_sorted(places.begin(), places.end()) ? Indices() : std::move(places), {}};
    const std::vector<std::string> loose = looselySpelled(names);
    const std::vector<std::string> looseFitted = looselySpelled(fitted);
    std::multiset<std::string_view> unmatched(loose.begin(), loose.end());
    std::vector<std::string> lacking;
    for (size_t i = 0; i < fitted.size(); ++i) {
        if (unmatched.extract(looseFitted[i]).empty())
            lacking.push_back(fitted[i]);
    }
    const std::string ofMap = concat("the map's ", sideName(side), ", ", displayText(record.name));
    if (lacking.size() < fitted.size())
        throw Error(concat(name, ": lacks ", counted(std::ssize(lacking), "column"), " of ", ofMap, ": ",
                           quotedList(lacking),
                           ". A map matches columns by their names, so rename them if they are the same"));
    // Our own plain CSV has such names.
    if (onlyCountColumns(names))
        return {};
    return {{},
            {concat(name, ": none of its columns is named as those of ", ofMap, " (", quotedList(fitted, 3),
                    "), so they were taken in their order")}};
}

} // namespace

SpaceRecords recordSpaces(const EmbeddingSet &source, const EmbeddingSet &target)
{
    return {recordSpace(source), recordSpace(target)};
}

Indices placesByName(const std::vector<std::string> &wanted, const std::vector<std::string> &names)
{
    // Of a name that repeats, as a gene's symbol may, the first goes to the first.
    const auto match = [](const std::vector<std::string> &those, const std::vector<std::string> &among) {
        std::multimap<std::string_view, Index> placeOfName;
        for (const std::string &name : among)
            placeOfName.emplace(name, std::ssize(placeOfName));
        Indices places;
        for (const std::string &name : those) {
            const auto found = placeOfName.lower_bound(name);
            if (found == placeOfName.end() || found->first != name)
                return Indices();
            places.push_back(placeOfName.extract(found).mapped());
        }
        return placeOfName.empty() ? places : Indices();
    };
    const Indices exact = match(wanted, names);
    return exact.empty() ? match(looselySpelled(wanted), looselySpelled(names)) : exact;
}

Matrix gatherColumns(const MatrixView &rows, const Indices &places)
{
    return rows(Eigen::all, places);
}

SpaceMatch matchSpace(const SpaceRecords &records, Side side, const std::string &name,
                      const std::vector<std::string> &dimensionNames, const MatrixView &rows)
{
    SpaceMatch match = matchColumns(records[side], side, name, dimensionNames);
    const Matrix reordered = match.places.empty() ? Matrix() : gatherColumns(usableSample(rows, 500), match.places);
    if (areOfSpace(records[side], match.places.empty() ? rows : MatrixView(reordered)) != false)
        return match;
    match.warnings.push_back(concat(
        name, ": its rows do not look like those of the map's ", sideName(side), ", ", displayText(records[side].name),
        areOfSpace(records[other(side)], rows) == true
            ? concat(", but like those of its ", sideName(other(side)), ": the sides may have been mixed up")
            : ". If they come from another model or another training, the map makes nonsense of them"));
    return match;
}

bool conformTo(const SpaceRecords &records, Side side, const MatrixView &rows, VectorTable &table)
{
    const SpaceMatch match = matchSpace(records, side, table.name, table.dimensionNames, rows);
    table.warnings.insert(table.warnings.end(), match.warnings.begin(), match.warnings.end());
    if (match.places.empty())
        return false;
    table.vectors = gatherColumns(rows, match.places);
    table.dimensionNames = records[side].dimensionNames;
    return true;
}

} // namespace alignscope

#include "core/analysis/compare/naming.h"

#include "core/compute/rows.h"
#include "core/data/text.h"

#include <algorithm>
#include <map>

namespace alignscope {
namespace {

constexpr Index mostValuesOfColumn = 1000;
constexpr size_t mostValuesOfSides = 8;
constexpr size_t mostValuesOfRegion = 3;
constexpr size_t exampleCount = 5;
constexpr size_t longestName = 48;
/// Examples are chosen among this many of a region's rows.
constexpr size_t mostExampleCandidates = 2000;

/// The places of the richer side's rows that lie nearest to their mean.
Indices typicalPlaces(const Pool &pool, const Patch &patch)
{
    Indices rows;
    std::ranges::copy_if(patch.rows, std::back_inserter(rows),
                         [&](Index row) { return pool.member(row).side == patch.richer; });
    std::ranges::sort(rows);
    rows.resize(std::min(rows.size(), mostExampleCandidates));
    if (rows.empty())
        return {};
    const Vector squares = centred(pool.standardised(rows)).rowwise().squaredNorm();
    Indices order = rowRange(0, std::ssize(rows));
    std::ranges::stable_sort(order, {}, [&](Index i) { return squares[i]; });
    order.resize(std::min(order.size(), exampleCount));
    for (Index &entry : order)
        entry = pool.member(rows[entry]).place;
    return order;
}

std::string nameByRows(const Sample &sample, const Indices &examples)
{
    if (examples.empty())
        return "unnamed";
    if (const Column *prose = proseColumn(*sample.set))
        return shortText(prose->text(sample.rows[examples.front()]), longestName);
    if (!sample.set->holdsWords())
        return concat(isLabelledByNumber(*sample.set) ? "around row " : "around ",
                      shortText(sample.labelAt(examples.front()), longestName));
    std::vector<std::string> words;
    for (size_t i = 0; i < std::min<size_t>(3, examples.size()); ++i)
        words.push_back(shortText(sample.labelAt(examples[i]), longestName));
    return join(words, ", ");
}

} // namespace

ColumnTests::ColumnTests(const Pool &pool, double level) : m_pool(pool)
{
    const Sample &first = pool.sample(Side::Source);
    size_t values = 1;
    for (const Column &own : first.set->columns()) {
        if (own.kind() == Column::Kind::Text || own.name() == first.splitBy)
            continue;
        if (const std::optional<Column> column = pool.column(own.name());
            column && column->kind() != Column::Kind::Text)
            values += m_columns.emplace_back(own.name(), column->grouped(mostValuesOfColumn)).second.names.size();
    }
    // By Chernoff's bound, a likelihood ratio exceeds t with a chance of at most 2 / t.
    m_threshold = std::log(2 * static_cast<double>(values) / level);
}

std::vector<ValueShares> ColumnTests::against(const Indices &rows, bool onlyCommoner, size_t most) const
{
    const Index size = std::ssize(rows);
    std::multimap<double, ValueShares, std::greater<>> found;
    for (const auto &[name, groups] : m_columns) {
        Indices inAll(groups.names.size());
        Indices here(groups.names.size());
        for (const std::int32_t group : groups.groupOfRow)
            ++inAll[group];
        for (const Index row : rows)
            ++here[groups.groupOfRow[row]];
        for (size_t group = 0; group < here.size(); ++group) {
            const double score = logLikelihoodRatio(here[group], size, inAll[group], m_pool.rows());
            const ValueShares shares{
                name, groups.names[group], static_cast<double>(here[group]) / static_cast<double>(size),
                static_cast<double>(inAll[group] - here[group]) / static_cast<double>(m_pool.rows() - size)};
            if (score > m_threshold && (!onlyCommoner || shares.share > shares.otherShare))
                found.emplace(score, shares);
        }
    }
    std::vector<ValueShares> clearest;
    for (auto entry = found.begin(); entry != found.end() && clearest.size() < most; ++entry)
        clearest.push_back(entry->second);
    return clearest;
}

std::vector<ValueShares> ColumnTests::betweenSides() const
{
    Indices sources = rowRange(0, m_pool.rows());
    std::erase_if(sources, [&](Index row) { return m_pool.member(row).side != Side::Source; });
    return against(sources, false, mostValuesOfSides);
}

std::vector<ValueShares> ColumnTests::commonerIn(const Indices &rows) const
{
    return against(rows, true, mostValuesOfRegion);
}

std::vector<ChangedRegion> namedRegions(const Pool &pool, const std::vector<Patch> &patches, const ColumnTests &columns)
{
    std::vector<ChangedRegion> regions;
    std::map<std::string, int> uses;
    for (const Patch &patch : patches) {
        ChangedRegion region{.name = {},
                             .richer = patch.richer,
                             .pValue = patch.pValue,
                             .examples = typicalPlaces(pool, patch),
                             .values = columns.commonerIn(patch.rows)};
        // A value names a region if most rows there have it, and it does not merely say which side they are from.
        const auto naming = std::ranges::find_if(
            region.values, [](const ValueShares &one) { return one.share > 0.5 && one.share > 3 * one.otherShare; });
        region.namedByRows = naming == region.values.end();
        region.name = region.namedByRows
            ? nameByRows(pool.sample(patch.richer), region.examples)
            : concat(shortText(naming->column, longestName), ": ", shortText(naming->value, longestName));
        if (const int use = ++uses[region.name]; use > 1)
            region.name += concat(" (", use, ')');
        regions.push_back(std::move(region));
    }
    return regions;
}

const Column *proseColumn(const EmbeddingSet &set)
{
    const auto hasSpace = [](const std::string &text) { return text.find(' ') != std::string::npos; };
    if (set.holdsWords() || hasSpace(set.labels().front()))
        return nullptr;
    const auto found = std::ranges::find_if(set.columns(), [&](const Column &column) {
        return column.kind() == Column::Kind::Text && std::ranges::count(column.text(0), ' ') > 1;
    });
    return found == set.columns().end() ? nullptr : &*found;
}

std::string shortText(std::string_view bytes, size_t most)
{
    size_t length = std::min(bytes.size(), most);
    while (length > 0 && length < bytes.size() && (static_cast<unsigned char>(bytes[length]) & 0xc0U) == 0x80U)
        --length;
    std::string text(bytes.substr(0, length));
    std::ranges::replace_if(text, [](char byte) { return byte == '\n' || byte == '\r' || byte == '\t'; }, ' ');
    return displayText(text) + (length < bytes.size() ? "…" : "");
}

} // namespace alignscope

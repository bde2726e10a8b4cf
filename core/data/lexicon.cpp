#include "core/data/lexicon.h"

#include "core/data/error.h"
#include "core/data/text.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

Index countSwappedMatches(const PairList &list, const EmbeddingSet &source, const EmbeddingSet &target)
{
    return std::count_if(list.pairs.begin(), list.pairs.end(),
                         [&](const LabelPair &pair) { return source.find(pair.target) && target.find(pair.source); });
}

/// Counts the labels of one column that ended in no pair. Spellings of one row count as one label.
Index countUnmatched(const PairList &list, std::string LabelPair::*column, const EmbeddingSet &set, const Indices &used)
{
    const std::set<Index> matched(used.begin(), used.end());
    std::set<std::string_view> unmatched;
    for (const LabelPair &pair : list.pairs) {
        const auto row = set.find(pair.*column);
        if (!row || !matched.contains(*row))
            unmatched.insert(row ? set.labels()[*row] : pair.*column);
    }
    return std::ssize(unmatched);
}

Indices column(const RowPairs &pairs, Index RowPair::*member)
{
    Indices rows;
    rows.reserve(pairs.size());
    for (const RowPair &pair : pairs)
        rows.push_back(pair.*member);
    return rows;
}

} // namespace

Lexicon lookUp(const PairList &list, const EmbeddingSet &source, const EmbeddingSet &target)
{
    RowPairs found;
    Index folded = 0;
    const LabelPair *firstUnknown = nullptr;
    for (const LabelPair &pair : list.pairs) {
        const auto from = source.find(pair.source);
        const auto to = target.find(pair.target);
        if (from && to) {
            found.push_back({*from, *to});
            if (source.labels()[*from] != pair.source || target.labels()[*to] != pair.target)
                ++folded;
        } else if (firstUnknown == nullptr) {
            firstUnknown = &pair;
        }
    }

    std::string advice;
    if (const Index other = countSwappedMatches(list, source, target); other > 2 * std::ssize(found))
        advice =
            concat(". With the columns swapped, ", counted(other, "pair"), " would be found: the source goes first");
    if (found.empty()) {
        throw Error(concat(list.name, ": no pair is in both vocabularies (", source.name(), " and ", target.name(), ")",
                           advice));
    }

    Lexicon lexicon;
    lexicon.pairs = merged(found, {});
    lexicon.unmatchedSources = countUnmatched(list, &LabelPair::source, source, sourceRows(found));
    lexicon.unmatchedTargets = countUnmatched(list, &LabelPair::target, target, targetRows(found));
    lexicon.warnings = list.warnings;
    if (firstUnknown != nullptr) {
        lexicon.warnings.push_back(concat(list.name, ": ", counted(std::ssize(list.pairs) - std::ssize(found), "pair"),
                                          " skipped for a label that is not in its vocabulary, first ",
                                          inQuotes(firstUnknown->source), " → ", inQuotes(firstUnknown->target),
                                          advice));
    }
    if (folded > 0)
        lexicon.warnings.push_back(concat(list.name, ": ", counted(folded, "pair"), " matched with case folded"));
    return lexicon;
}

RowPairs identicalLabels(const EmbeddingSet &source, const EmbeddingSet &target)
{
    RowPairs pairs;
    for (Index row = 0; row < source.rows(); ++row) {
        if (const auto other = target.findExact(source.labels()[row]))
            pairs.push_back({row, *other});
    }
    return pairs;
}

Indices sourceRows(const RowPairs &pairs)
{
    return column(pairs, &RowPair::source);
}

Indices targetRows(const RowPairs &pairs)
{
    return column(pairs, &RowPair::target);
}

RowPairs swapped(RowPairs pairs)
{
    for (RowPair &pair : pairs)
        std::swap(pair.source, pair.target);
    return pairs;
}

Lexicon swapped(Lexicon lexicon)
{
    lexicon.pairs = swapped(std::move(lexicon.pairs));
    std::swap(lexicon.unmatchedSources, lexicon.unmatchedTargets);
    return lexicon;
}

RowPairs merged(const RowPairs &first, const RowPairs &second)
{
    std::set<RowPair> seen;
    RowPairs all;
    for (const RowPairs *pairs : {&first, &second}) {
        for (const RowPair &pair : *pairs) {
            if (seen.insert(pair).second)
                all.push_back(pair);
        }
    }
    return all;
}

} // namespace alignscope

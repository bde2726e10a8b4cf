#include "core/data/lexicon.h"

#include "core/data/error.h"
#include "core/data/side.h"
#include "core/data/text.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

/// Each side's row for one pair of a list.
using FoundRows = BySide<std::optional<Index>>;

FoundRows findRows(const LabelPair &pair, const EmbeddingSet &source, const EmbeddingSet &target, bool spelledOut)
{
    if (spelledOut || hasMarker(pair.source, source.tokenStyle()) || hasMarker(pair.target, target.tokenStyle()))
        return {source.findSpelled(pair.source), target.findSpelled(pair.target)};
    return {source.find(pair.source), target.find(pair.target)};
}

const std::string &labelOn(Side side, const LabelPair &pair)
{
    return side == Side::Source ? pair.source : pair.target;
}

/// Counts the labels of one side that ended in no pair. Spellings of one row count as one label.
Index countUnmatched(const PairList &list, const std::vector<FoundRows> &rows, Side side, const Indices &used)
{
    const std::set<Index> matched(used.begin(), used.end());
    std::set<Index> unpaired;
    std::set<std::string_view> unknown;
    for (size_t i = 0; i < rows.size(); ++i) {
        if (!rows[i][side])
            unknown.insert(labelOn(side, list.pairs[i]));
        else if (!matched.contains(*rows[i][side]))
            unpaired.insert(*rows[i][side]);
    }
    return std::ssize(unpaired) + std::ssize(unknown);
}

bool neededFolding(const std::string &typed, const EmbeddingSet &set, Index row)
{
    return set.findExact(typed) != row && pieceOf(set.labels()[row], set.tokenStyle()).text != typed;
}

/// A list in lower case never names "Paris" where there is a rarer "paris", and counts it as a wrong answer.
std::optional<std::string> caseWarning(const PairList &list, Side side, const EmbeddingSet &set)
{
    const auto isCased = [&](const std::string &label) { return lowerCase(label) != label; };
    const auto cased = std::count_if(list.pairs.begin(), list.pairs.end(),
                                     [&](const LabelPair &pair) { return isCased(labelOn(side, pair)); });
    // Tokens are not in the order of their frequency, so the first spelling is no better.
    if (!set.holdsWords() || set.tokenStyle() != TokenStyle::None || list.spelledOut
        || 100 * cased > std::ssize(list.pairs))
        return std::nullopt;
    const Index sampled = std::min<Index>(set.rows(), 20000);
    Indices twins;
    for (Index row = 0; row < sampled; ++row) {
        if (isCased(set.labels()[row]) && set.findExact(lowerCase(set.labels()[row])))
            twins.push_back(row);
    }
    if (100 * std::ssize(twins) < sampled)
        return std::nullopt;
    const std::string &example = set.labels()[twins.front()];
    return concat(list.name, " is in lower case, but ", set.name(), " tells ", inQuotes(example), " from ",
                  inQuotes(lowerCase(example)),
                  ", which lowers the scores: --lower-case keeps only the most frequent spelling of each word");
}

/// Genes are often saved as rows, and cells as columns.
std::string transposedAdvice(const PairList &list, Side side, const EmbeddingSet &set)
{
    const std::set<std::string_view> columns(set.dimensionNames().begin(), set.dimensionNames().end());
    const auto named = std::count_if(list.pairs.begin(), list.pairs.end(), [&](const LabelPair &pair) {
        return columns.contains(labelOn(side, pair)) && !set.find(labelOn(side, pair));
    });
    if (2 * named <= std::min(std::ssize(list.pairs), std::ssize(columns)))
        return {};
    return concat(". ", set.name(), " looks transposed, as the pairs name its columns: save it with a row for each ",
                  "of them, as t(x) in R or x.T in pandas gives");
}

Error noPairError(const PairList &list, const EmbeddingSet &source, const EmbeddingSet &target,
                  const std::string &advice)
{
    const LabelPair first = list.pairs.empty() ? LabelPair() : list.pairs.front();
    const bool hasColumns = !source.columns().empty() || !target.columns().empty();
    return Error{concat(list.name, ": no pair is in both vocabularies (", source.name(), " and ", target.name(), ")",
                        advice, transposedAdvice(list, Side::Source, source),
                        transposedAdvice(list, Side::Target, target), ". The first pair reads ", inQuotes(first.source),
                        " → ", inQuotes(first.target), ", and the first labels are ", inQuotes(source.labels().front()),
                        " and ", inQuotes(target.labels().front()),
                        hasColumns ? ". --label-column takes the labels from another column" : "")};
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

std::optional<RowPair> findPair(const LabelPair &pair, const EmbeddingSet &source, const EmbeddingSet &target)
{
    const FoundRows rows = findRows(pair, source, target, false);
    return rows.source && rows.target ? std::optional(RowPair{*rows.source, *rows.target}) : std::nullopt;
}

Lexicon lookUp(const PairList &list, const EmbeddingSet &source, const EmbeddingSet &target)
{
    std::vector<FoundRows> rows;
    RowPairs found;
    Index folded = 0;
    Index foundSwapped = 0;
    const LabelPair *firstUnknown = nullptr;
    for (const LabelPair &pair : list.pairs) {
        const auto [from, to] = rows.emplace_back(findRows(pair, source, target, list.spelledOut));
        if (from && to) {
            found.push_back({*from, *to});
            folded += neededFolding(pair.source, source, *from) || neededFolding(pair.target, target, *to) ? 1 : 0;
        } else if (firstUnknown == nullptr) {
            firstUnknown = &pair;
        }
    }
    // Only then can swapping find twice as many.
    for (size_t i = 0; 2 * found.size() < list.pairs.size() && i < list.pairs.size(); ++i)
        foundSwapped += findPair({list.pairs[i].target, list.pairs[i].source}, source, target) ? 1 : 0;
    const std::string advice = foundSwapped > 2 * std::ssize(found)
        ? concat(". With the columns swapped, ", counted(foundSwapped, "pair"),
                 " would be found: the source goes first")
        : "";
    if (found.empty())
        throw noPairError(list, source, target, advice);

    Lexicon lexicon{merged(found, {}), countUnmatched(list, rows, Side::Source, sourceRows(found)),
                    countUnmatched(list, rows, Side::Target, targetRows(found)), list.warnings};
    if (firstUnknown != nullptr) {
        lexicon.warnings.push_back(concat(list.name, ": ", counted(std::ssize(list.pairs) - std::ssize(found), "pair"),
                                          " skipped for a label that is not in its vocabulary, first ",
                                          inQuotes(firstUnknown->source), " → ", inQuotes(firstUnknown->target),
                                          advice));
    }
    if (folded > 0)
        lexicon.warnings.push_back(concat(list.name, ": ", counted(folded, "pair"), " matched with case folded"));
    if (const auto warning = caseWarning(list, Side::Source, source))
        lexicon.warnings.push_back(*warning);
    else if (const auto ofTarget = caseWarning(list, Side::Target, target))
        lexicon.warnings.push_back(*ofTarget);
    return lexicon;
}

RowPairs identicalLabels(const EmbeddingSet &source, const EmbeddingSet &target)
{
    RowPairs pairs;
    for (Index row = 0; row < source.rows(); ++row) {
        const std::string &own = source.labels()[row];
        const std::optional<std::string> label = source.tokenStyle() == target.tokenStyle()
            ? own
            : labelOf(pieceOf(own, source.tokenStyle()), target.tokenStyle());
        if (const auto partner = label ? target.findExact(*label) : std::nullopt;
            partner && source.findExact(own) == row)
            pairs.push_back({row, *partner});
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

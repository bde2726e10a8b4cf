#include "core/io/lists/pair_file.h"

#include "core/data/languages.h"
#include "core/data/text.h"
#include "core/io/lists/list_rows.h"
#include "core/io/streams/fields.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

using Cells = std::vector<std::string>;

using Row = ListRow;
using Rows = ListRows;

bool isListedNumber(const std::string &cell)
{
    return listedNumber(cell).has_value();
}

template <typename Test>
bool holdsForMost(const Rows &rows, Test test)
{
    return 2 * std::count_if(rows.begin(), rows.end(), [&](const Row &row) { return test(row.cells); })
        > std::ssize(rows);
}

bool namesSides(const std::string &source, const std::string &target)
{
    static const std::set<std::string> first{"source", "src", "source word", "source_word", "word", "word1", "from"};
    static const std::set<std::string> second{"target",      "tgt",         "trg",   "target word",
                                              "target_word", "translation", "word2", "to"};
    return first.contains(foldCase(source)) && second.contains(foldCase(target));
}

/// "translation word" and "to from" could be pairs, so only a column named for the source turns the columns round.
bool putsTargetFirst(const Cells &cells)
{
    return namesSides(cells[1], cells[0]) && foldCase(cells[1]).starts_with('s');
}

bool isHeader(const Cells &cells)
{
    return cells.size() >= 2
        && (namesSides(cells[0], cells[1]) || putsTargetFirst(cells) || nameTwoLanguages(cells[0], cells[1]));
}

/// Takes away the columns that are not the pair: an empty or counting one before it, and scores after it. A header
/// is left as the first row.
Rows pairColumns(Rows rows)
{
    const bool unnamedIndex = !rows.empty() && rows[0].cells.size() > 2 && rows[0].cells[0].empty();
    const bool numbered = rows.size() > 1 && parseCount(rows[1].cells[0]);
    if (holdsForMost(rows, [&](const Cells &cells) {
            return cells.size() > 2
                && (cells[0].empty() || (parseCount(cells[0]) && (unnamedIndex || !isListedNumber(cells[2]))));
        })) {
        for (Row &row : rows)
            row.cells.erase(row.cells.begin());
        // The row without a number names the columns, whatever it calls them.
        if (unnamedIndex && numbered && !isHeader(rows[0].cells))
            rows.erase(rows.begin());
    }
    const auto hasScores = [](const Cells &cells) {
        return cells.size() > 2 && std::all_of(cells.begin() + 2, cells.end(), isListedNumber);
    };
    const auto top = rows.begin() + std::min<std::ptrdiff_t>(5, std::ssize(rows));
    const auto header = std::find_if(rows.begin(), top, [](const Row &row) { return isHeader(row.cells); });
    const size_t named = header != top ? header->cells.size() : 0;
    const bool turned = named > 0 && putsTargetFirst(header->cells);
    const bool scored = holdsForMost(rows, hasScores);
    for (Row &row : rows) {
        if (row.cells.size() > 2 && (row.cells.size() <= named || (scored && hasScores(row.cells))))
            row.cells.resize(2);
        if (turned && row.cells.size() == 2)
            std::swap(row.cells[0], row.cells[1]);
    }
    if (named > 0)
        rows.erase(rows.begin(), header);
    return rows;
}

bool headsOurDictionary(const Cells &cells)
{
    const Cells start{"source", "target", "score", "cosine"};
    return std::search(cells.begin(), cells.end(), start.begin(), start.end()) != cells.end();
}

bool isPair(const Row &row)
{
    return row.cells.size() == 2 && !row.cells[0].empty();
}

} // namespace

PairList readPairs(const Path &path, const std::string &encoding)
{
    bool isOurs = false;
    const auto tidy = [&](Rows all) {
        isOurs |= !all.empty() && headsOurDictionary(all[0].cells);
        return pairColumns(std::move(all));
    };
    Rows rows = readListRows(path, encoding, tidy, isPair);
    const bool headed = !rows.empty() && isHeader(rows[0].cells);
    if (headed)
        rows.erase(rows.begin());
    if (std::none_of(rows.begin(), rows.end(), isPair))
        throw fileError(path,
                        "holds no pairs: each line should be a source label and a target label. If there are more "
                        "columns, put a header first that starts with source and target");

    PairList list{{}, path.string(), skippedLines(path, rows, isPair, "two fields"), isOurs};
    std::erase_if(rows, std::not_fn(isPair));
    if (const Cells &first = rows[0].cells; !headed && rows.size() > 1 && abbreviateTwoLanguages(first[0], first[1])) {
        list.warnings.push_back(
            concat(path.string(), ": ", inQuotes(first[0]), " and ", inQuotes(first[1]), " on line ", rows[0].line,
                   " are taken for a header. If they are a pair, put a header of source and target above them"));
        rows.erase(rows.begin());
    }
    for (const Row &row : rows)
        list.pairs.push_back({row.cells[0], row.cells[1]});
    return list;
}

} // namespace alignscope

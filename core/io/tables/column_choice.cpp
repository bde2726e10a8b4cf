#include "core/io/tables/column_choice.h"

#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/tables/list_cell.h"
#include "core/io/vectors/label_files.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

bool isListKind(StoredType kind)
{
    return kind == StoredType::WholeList || kind == StoredType::RealList;
}

/// A database's vector type is often exported as text.
bool holdsListsAsText(const TypedColumn &column)
{
    const auto filled = std::find_if(column.first.begin(), column.first.end(),
                                     [](const Cell &cell) { return !spellsMissing(cell.text); });
    return column.kind == StoredType::Text && filled != column.first.end() && isBracketedList(filled->text)
        && holdsVector(filled->text);
}

ColumnRange likeliestValues(const std::vector<TypedColumn> &columns)
{
    for (const StoredType kind : {StoredType::RealList, StoredType::WholeList}) {
        for (Index column = std::ssize(columns) - 1; column >= 0; --column) {
            if (columns[column].kind == kind)
                return {column, 1};
        }
    }
    const auto runOf = [&](StoredType kind) {
        return longestRun(std::ssize(columns), [&](Index column) { return columns[column].kind == kind; });
    };
    const ColumnRange run = runOf(StoredType::Real).count > 1 ? runOf(StoredType::Real) : runOf(StoredType::Whole);
    return run.count > 1 ? run : ColumnRange();
}

/// 0 for a column that cannot give labels.
int meritAsLabels(const TypedColumn &column)
{
    static const std::set<std::string> words{"label", "word", "token", "term"};
    static const std::set<std::string> keys{"id", "_id", "key", "uuid", "custom_id", "doc_id"};
    std::set<std::string_view> distinct;
    for (const Cell &cell : column.first)
        distinct.insert(cell.text);
    const std::string name = foldCase(column.name);
    if ((column.kind != StoredType::Text && column.kind != StoredType::Whole)
        || 10 * distinct.size() <= 9 * column.first.size())
        return 0;
    return words.contains(name)           ? 5
        : keys.contains(name)             ? 4
        : namesLabels(name)               ? 3
        : column.kind == StoredType::Text ? 2
                                          : 1;
}

} // namespace

ColumnRange longestRun(Index places, const std::function<bool(Index)> &test)
{
    ColumnRange longest;
    for (ColumnRange run; run.first + run.count < places;) {
        run = test(run.first + run.count) ? ColumnRange{run.first, run.count + 1}
                                          : ColumnRange{run.first + run.count + 1, 0};
        longest = run.count >= longest.count ? run : longest;
    }
    return longest;
}

std::optional<ColumnRange> findColumns(const std::vector<std::string> &names, const std::string &wanted, bool byNumber)
{
    for (const bool numbers : {false, byNumber}) {
        const auto place = [&](const std::string &name) {
            const Index found = numbers ? parseCount(name).value_or(0) - 1
                                        : std::find(names.begin(), names.end(), name) - names.begin();
            return found < std::ssize(names) ? found : -1;
        };
        if (place(wanted) >= 0)
            return ColumnRange{place(wanted), 1};
        for (size_t colon = 0; (colon = wanted.find(':', colon)) != std::string::npos; ++colon) {
            const Index first = place(wanted.substr(0, colon));
            if (const Index last = place(wanted.substr(colon + 1)); first >= 0 && last >= first)
                return ColumnRange{first, last - first + 1};
        }
    }
    return std::nullopt;
}

std::string rangeText(const std::vector<std::string> &names, ColumnRange range)
{
    return range.count == 1 ? names[range.first] : names[range.first] + ':' + names[range.first + range.count - 1];
}

Error noSuchColumn(const Path &path, const std::string &wanted, const std::vector<std::string> &names,
                   std::string_view flag)
{
    return fileError(path,
                     concat("has no column ", inQuotes(wanted), " for ", flag, ". It has ", quotedList(names),
                            names.size() > 12 ? ", " + inQuotes(names.back()) : ""));
}

void noteVectorColumns(RowCollector &rows, const std::vector<std::string> &names, ColumnRange values, bool isList,
                       const Indices &lists, bool named)
{
    std::vector<std::string> candidates;
    for (const Index column : lists)
        candidates.push_back(names[column]);
    if (!named && candidates.size() > 1)
        rows.warn(concat("it has ", candidates.size(), " columns of vectors, ", quotedList(candidates), ", and ",
                         inQuotes(rangeText(names, values)), " was read: choose with --vector-column"));
    rows.setVectorColumn(rangeText(names, values), std::move(candidates));
    rows.origin().vectorPlace = values.first;
    if (!isList)
        rows.origin().valueNames.assign(names.begin() + values.first, names.begin() + values.first + values.count);
}

ChosenColumns chooseColumns(const Path &path, std::vector<TypedColumn> columns,
                            const std::optional<std::string> &vectorColumn, RowCollector &rows)
{
    std::vector<std::string> names;
    Indices lists;
    for (TypedColumn &column : columns) {
        column.kind = holdsListsAsText(column) ? StoredType::RealList : column.kind;
        if (isListKind(column.kind))
            lists.push_back(std::ssize(names));
        names.push_back(column.name);
    }
    ChosenColumns chosen;
    if (vectorColumn) {
        const bool named = !vectorColumn->empty();
        chosen.values =
            named ? findColumns(names, *vectorColumn, true).value_or(ColumnRange()) : likeliestValues(columns);
        if (chosen.values.count == 0)
            throw named ? noSuchColumn(path, *vectorColumn, names, "--vector-column")
                        : fileError(path,
                                    concat("holds no vectors: none of its columns (", quotedList(names),
                                           ") has lists of numbers. Name the vectors' with --vector-column"));
        const StoredType kind = columns[chosen.values.first].kind;
        chosen.isList = chosen.values.count == 1 && kind != StoredType::Real && kind != StoredType::Whole;
        noteVectorColumns(rows, names, chosen.values, chosen.isList, lists, named);
    }
    int bestMerit = 0;
    for (Index column = 0; column < std::ssize(columns); ++column) {
        chosen.collected.push_back(chosen.values.contains(column) ? std::nullopt
                                                                  : std::optional(rows.addColumn(names[column])));
        if (const int merit = chosen.collected.back() ? meritAsLabels(columns[column]) : 0; merit > bestMerit) {
            bestMerit = merit;
            rows.setLabelColumn(*chosen.collected.back());
        }
    }
    return chosen;
}

} // namespace alignscope

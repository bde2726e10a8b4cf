#include "core/io/tables/column_choice.h"

#include "core/data/text.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/plain_columns.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>
#include <array>
#include <set>

namespace alignscope {
namespace {

using Source = TableDescription::Source;

/// How much a column of lists looks like vectors, the least first.
enum class ListMerit { Uneven, UnevenReal, Short, Whole, Real };

ListMerit meritOfList(const ColumnDescription &column)
{
    const bool isReal = column.type == StoredType::RealList;
    const Index length = mostCommon(column.lengths);
    if (4 * std::count(column.lengths.begin(), column.lengths.end(), length) < 3 * std::ssize(column.lengths))
        return isReal ? ListMerit::UnevenReal : ListMerit::Uneven;
    if (length > 0 && length <= strayNumbers)
        return isReal ? ListMerit::Short : ListMerit::UnevenReal;
    return isReal ? ListMerit::Real : ListMerit::Whole;
}

Error undecodedError(const TableDescription &table, Index column, const std::string &others)
{
    return fileError(table.name,
                     concat("its column ", inQuotes(table.names()[column]), " holds ", table.columns[column].undecoded,
                            ", which is not read as vectors. Save it as one list of numbers for each row",
                            table.columns[column].undecoded == "bytes" ? ", as numpy.frombuffer(cell, dtype) gives"
                                : table.columns[column].undecoded == "base64"
                                ? ", as numpy.frombuffer(base64.b64decode(cell), \"float32\") gives"
                                : "",
                            others));
}

class VectorChooser
{
public:
    VectorChooser(const TableDescription &table, const ColumnRequest &request, std::optional<Index> namedLabels)
        : m_table(table), m_request(request), m_names(table.names()), m_namedLabels(namedLabels)
    {
        for (Index column = 0; column < std::ssize(table.columns); ++column) {
            const ColumnDescription &one = table.columns[column];
            if (column == namedLabels || one.isIndex)
                continue;
            if (!one.undecoded.empty())
                m_undecoded = namesKey(one.name) ? m_undecoded : column;
            else if (one.type >= StoredType::WholeList)
                m_lists.push_back(column);
        }
    }

    ColumnChoice choose() const
    {
        ColumnChoice choice = !m_request.vectors.empty() ? named() : m_request.width > 0 ? ofWidth() : likeliest();
        for (const Index column : m_lists)
            choice.candidates.push_back(m_names[column]);
        return choice;
    }

private:
    ColumnChoice named() const
    {
        const std::optional<ColumnRange> range =
            findColumns(m_names, m_request.vectors, m_table.source != Source::Frame);
        if (!range)
            throw noSuchColumn(m_table.name, m_request.vectors, m_names, m_request.flags.vectors);
        const ColumnDescription &first = m_table.columns[range->first];
        if (first.undecoded == "bytes" || first.undecoded == "base64")
            throw undecodedError(m_table, range->first, "");
        return {range->columns(),
                range->count == 1 && first.type != StoredType::Real && first.type != StoredType::Whole};
    }

    ColumnChoice ofWidth() const
    {
        const auto &columns = m_table.columns;
        const auto fits = [&](Index width) {
            return m_request.width == ColumnRequest::widest ? width > 1 : width == m_request.width;
        };
        for (Index column = std::ssize(columns) - 1; column >= 0; --column) {
            if (columns[column].type >= StoredType::WholeList && fits(mostCommon(columns[column].lengths)))
                return {{column}, true};
        }
        // Of one type, of both, and of both but for a first column that is an index.
        for (const auto &[low, high, start] : {std::tuple(StoredType::Real, StoredType::Real, 0),
                                               {StoredType::Whole, StoredType::Whole, 0},
                                               {StoredType::Whole, StoredType::Real, 0},
                                               {StoredType::Whole, StoredType::Real, 1}}) {
            Indices numbers;
            for (Index column = start; column < std::ssize(columns); ++column) {
                if (columns[column].type >= low && columns[column].type <= high)
                    numbers.push_back(column);
            }
            ColumnRange chosen;
            for (const ColumnRange run : runsOf(numbers))
                chosen = fits(run.count) && run.count >= chosen.count ? run : chosen;
            if (chosen.count > 0)
                return {chosen.columns()};
        }
        return likeliest();
    }

    /// The last of the best.
    ColumnChoice listChoice(ListMerit best) const
    {
        ColumnChoice choice{{}, true};
        std::vector<std::string> rivals;
        for (const Index column : m_lists) {
            const ListMerit merit = meritOfList(m_table.columns[column]);
            if (merit == best)
                choice.values = {column};
            if (merit == best || merit >= ListMerit::Short)
                rivals.push_back(m_names[column]);
        }
        if (rivals.size() > 1)
            choice.warnings.push_back(concat("it has ", rivals.size(), " columns of vectors, ", quotedList(rivals),
                                             ", and ", inQuotes(m_names[choice.values[0]]), " was read: choose with ",
                                             m_request.flags.vectors));
        return choice;
    }

    ColumnChoice likeliest() const
    {
        std::optional<ListMerit> best;
        for (const Index column : m_lists)
            best = std::max(best, std::optional(meritOfList(m_table.columns[column])));
        if (best == ListMerit::Real)
            return listChoice(*best);

        const PlainColumns plain = choosePlainColumns(m_table, m_namedLabels);
        const auto count = std::ssize(plain.values);
        const bool plainAreMany = count > (plain.isFamily ? strayNumbers : 4 * strayNumbers);
        const bool takesList = best && !plainAreMany && (best > ListMerit::Uneven || count == 0);
        if (m_undecoded && !plainAreMany) {
            const std::string rest = takesList ? inQuotes(m_names[listChoice(*best).values[0]])
                : count > 0                    ? columnsText(m_names, plain.values)
                                               : "";
            throw undecodedError(
                m_table, *m_undecoded,
                rest.empty() ? "" : concat(". If the vectors are ", rest, ", say so with ", m_request.flags.vectors));
        }
        if (best == ListMerit::Whole && plainAreMany)
            throw twoReadings(listChoice(*best).values, plain.values);
        if (takesList && count > strayNumbers && best != ListMerit::Whole)
            throw twoReadings(listChoice(*best).values, plain.values);
        return takesList ? listChoice(*best) : plainChoice(plain);
    }

    ColumnChoice plainChoice(const PlainColumns &plain) const
    {
        if (plain.values.empty())
            throw fileError(m_table.name,
                            concat("holds no vectors: none of its columns (", quotedList(m_names),
                                   ") has numbers or lists of them. If one has, name it with ",
                                   m_request.flags.vectors));
        if (!plain.rivals.empty())
            throw twoReadings(plain.values, plain.rivals);
        if (m_table.source != Source::Frame && runsOf(plain.values).size() > 1)
            throw fileError(
                m_table.name,
                concat("its vectors seem to be ", columnsText(m_names, plain.values),
                       ", with other columns between. Save it with those side by side, or name a range with ",
                       m_request.flags.vectors));
        ColumnChoice choice{plain.values};
        if (plain.doubtsFirstColumn)
            choice.warnings.push_back(
                concat(firstColumnDoubt, ". If it has the labels, name it with ", m_request.flags.labels));
        return choice;
    }

    Error twoReadings(const Indices &one, const Indices &other) const
    {
        return fileError(m_table.name,
                         concat("its vectors could be ", columnsText(m_names, one), " or ", columnsText(m_names, other),
                                ". Name one of them, or a range over both, with ", m_request.flags.vectors));
    }

    const TableDescription &m_table;
    const ColumnRequest &m_request;
    std::vector<std::string> m_names;
    std::optional<Index> m_namedLabels;
    Indices m_lists;
    std::optional<Index> m_undecoded;
};

/// Compared in order: the file declares it, it tells the rows apart, its name's rank, and it is text.
using LabelMerit = std::array<int, 4>;

std::optional<LabelMerit> meritAsLabels(const ColumnDescription &column, Source source, bool beforeValues)
{
    const std::string &name = column.name;
    const bool isText = column.type == StoredType::Text;
    const bool isWhole = column.type == StoredType::Whole || (namesKey(name) && holdsWholeNumbers(column));
    std::set<std::string_view> distinct;
    for (const Cell &cell : column.first)
        distinct.insert(cell.text);
    if (column.type >= StoredType::WholeList)
        return std::nullopt;
    // In CSV, the labels are what stands before the values, even if it repeats, and an id is often only a serial
    // number.
    if (source == Source::Text) {
        distinct.erase("");
        const bool differ = 2 * distinct.size() > column.first.size();
        const bool eligible = beforeValues
            ? !distinct.empty() && (namesLabels(name) || isWhole || isText)
            : differ && (namesLabels(name) || namesKey(name) || (isText && column.undecoded.empty()));
        return eligible ? std::optional(LabelMerit{0, differ, namesLabels(name), isText}) : std::nullopt;
    }
    const bool differ = 10 * distinct.size() > 9 * column.first.size();
    // OpenAI's batches have an id of their own beside the user's.
    const int rank = namesWords(name) ? 4 : name == "custom_id" ? 3 : namesKey(name) ? 2 : namesLabels(name) ? 1 : 0;
    if (column.isIndex)
        return LabelMerit{(name.empty() || namesBareIndex(name)) && isWhole ? -1 : 1, differ, rank, isText};
    const bool isKey = isText ? column.undecoded.empty() || rank > 0 : isWhole && (source != Source::Frame || rank > 0);
    return differ && isKey ? std::optional(LabelMerit{0, differ, rank, isText}) : std::nullopt;
}

std::optional<Index> labelsBeside(const TableDescription &table, const Indices &values)
{
    std::optional<Index> labels;
    LabelMerit best{};
    for (Index column = 0; column < std::ssize(table.columns); ++column) {
        if (std::binary_search(values.begin(), values.end(), column))
            continue;
        const bool before = values.empty() || column < values.front();
        const std::optional<LabelMerit> merit = meritAsLabels(table.columns[column], table.source, before);
        const bool nearerText = table.source == Source::Text && before && merit == best && best.back() != 0;
        if (merit && (!labels || *merit > best || nearerText)) {
            labels = column;
            best = *merit;
        }
    }
    return labels;
}

/// A first column of whole numbers is plainly an index.
void warnOfOtherNumbers(const TableDescription &table, const ColumnRequest &request, ColumnChoice &choice)
{
    Indices others;
    for (Index column = 0; column < std::ssize(table.columns); ++column) {
        const ColumnDescription &one = table.columns[column];
        if ((one.type == StoredType::Real || (one.type == StoredType::Whole && column > 0)) && !one.isIndex
            && column != choice.labels && !std::binary_search(choice.values.begin(), choice.values.end(), column))
            others.push_back(column);
    }
    if (!others.empty())
        choice.warnings.push_back(concat("the numbers in ", columnsText(table.names(), others),
                                         " are not taken for dimensions, and so are no part of the vectors. ",
                                         request.flags.vectors, " chooses otherwise"));
}

} // namespace

ColumnChoice chooseColumns(TableDescription table, const ColumnRequest &request)
{
    findVectorsInText(table);
    const std::optional<ColumnRange> named = request.labels.empty()
        ? std::nullopt
        : findColumns(table.names(), request.labels, table.source == Source::Text);
    const std::optional<Index> labels = named && named->count == 1 ? std::optional(named->first) : std::nullopt;
    ColumnChoice choice = VectorChooser(table, request, labels).choose();
    choice.labels = labels && !std::binary_search(choice.values.begin(), choice.values.end(), *labels)
        ? labels
        : labelsBeside(table, choice.values);
    if (!choice.isList && request.vectors.empty())
        warnOfOtherNumbers(table, request, choice);
    return choice;
}

std::optional<Index> chooseLabels(const TableDescription &table)
{
    return labelsBeside(table, {});
}

bool leadsWithKeys(const std::vector<double> &first, double largestOther)
{
    const std::set<double> distinct(first.begin(), first.end());
    return !first.empty() && distinct.size() == first.size() && *distinct.begin() >= 0
        && (std::is_sorted(first.begin(), first.end()) || *distinct.begin() > largestOther);
}

} // namespace alignscope

#include "core/io/tables/plain_columns.h"

#include "core/data/column.h"
#include "core/data/text.h"
#include "core/io/tables/column_choice.h"
#include "core/io/tables/column_names.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

/// In fewer rows of text, a dimension may well have only whole numbers.
constexpr size_t rowsThatShowAType = 10;

template <typename Test>
Indices columnsWhere(Indices columns, Test test)
{
    std::erase_if(columns, std::not_fn(test));
    return columns;
}

Indices columnsWithout(const Indices &all, const Indices &some)
{
    Indices rest;
    std::set_difference(all.begin(), all.end(), some.begin(), some.end(), std::back_inserter(rest));
    return rest;
}

bool isMostlyZero(const ColumnDescription &column)
{
    const std::vector<double> numbers = firstNumbers(column);
    return 2 * std::count(numbers.begin(), numbers.end(), 0.0) > std::ssize(numbers);
}

class PlainChooser
{
public:
    PlainChooser(const TableDescription &table, std::optional<Index> labels) : m_table(table)
    {
        for (Index column = 0; column < std::ssize(table.columns); ++column) {
            const ColumnDescription &one = table.columns[column];
            m_names.push_back(one.name);
            if ((isWhole(column) || one.type == StoredType::Real) && !one.isIndex && one.undecoded.empty()
                && column != labels && !(namesCountOrClass(one.name) && holdsWholeNumbers(one)))
                m_numbers.push_back(column);
        }
    }

    PlainColumns choose() const
    {
        const std::vector<Indices> families = findFamilies();
        PlainColumns plain = families.empty() ? withoutFamily() : byFamily(families);
        // In a table of records, one number alone is a score or a count.
        const bool takesOne =
            m_table.source == TableDescription::Source::Text || m_table.source == TableDescription::Source::Frame;
        return plain.values.size() > 1 || takesOne ? plain : PlainColumns();
    }

private:
    bool isWhole(Index column) const { return m_table.columns[column].type == StoredType::Whole; }

    /// In text, a member whose numbers are missing or miswritten still belongs, so that it is not lost in silence.
    std::vector<Indices> findFamilies() const
    {
        const auto isSpoiled = [](const Cell &cell) {
            return cell.text.find_first_of("0123456789") != std::string::npos || spellsMissing(cell.text);
        };
        Indices members;
        for (Index column = 0; column < std::ssize(m_names); ++column) {
            const ColumnDescription &one = m_table.columns[column];
            if (std::binary_search(m_numbers.begin(), m_numbers.end(), column)
                || (m_table.source == TableDescription::Source::Text && one.type <= StoredType::Text
                    && std::all_of(one.first.begin(), one.first.end(), isSpoiled)))
                members.push_back(column);
        }
        std::vector<Indices> families = familiesOf(m_names, members);
        std::erase_if(families, [&](const Indices &family) { return columnsWithout(family, m_numbers) == family; });
        return families;
    }

    Indices withoutMeasurements(const Indices &columns) const
    {
        return columnsWhere(columns, [&](Index column) { return !namesMeasurement(m_names[column]); });
    }

    PlainColumns byFamily(const std::vector<Indices> &families) const
    {
        PlainColumns plain{families.front(), true};
        const auto size = std::ssize(plain.values);
        Indices rest = columnsWithout(m_numbers, plain.values);
        for (size_t other = 1; other < families.size(); ++other) {
            // Only a projection for a picture, such as UMAP_1 and UMAP_2, is plainly less than the largest.
            if (std::ssize(families[other]) >= strayNumbers || 2 * std::ssize(families[other]) >= size)
                return {plain.values, true, families[other]};
            rest = columnsWithout(rest, families[other]);
        }
        rest = withoutMeasurements(rest);
        std::erase_if(rest, [&](Index column) { return column == 0 && isWhole(column); });
        if (std::ssize(rest) >= (size > strayNumbers ? 2 * size : size))
            plain.rivals = rest;
        return plain;
    }

    PlainColumns withoutFamily() const
    {
        PlainColumns plain{m_numbers};
        if (const Indices rest = withoutMeasurements(m_numbers);
            std::ssize(rest) > strayNumbers && 3 * rest.size() > 2 * m_numbers.size())
            plain.values = rest;
        if (plain.values.size() > 1 && plain.values.front() == 0 && isWhole(0))
            settleFirstColumn(plain);
        m_table.declaresTypes() ? separateDeclaredTypes(plain) : trimWholeNumbers(plain.values);
        if (m_table.source != TableDescription::Source::Frame && plain.rivals.empty())
            keepLongestRun(plain);
        return plain;
    }

    /// It holds whole numbers, so it may be an index.
    void settleFirstColumn(PlainColumns &plain) const
    {
        const Indices others(plain.values.begin() + 1, plain.values.end());
        const std::vector<double> first = firstNumbers(m_table.columns[0]);
        const bool differ = std::set(first.begin(), first.end()).size() == first.size();
        double largest = 0;
        Index sparseColumns = 0;
        for (const Index column : others) {
            for (const double number : firstNumbers(m_table.columns[column]))
                largest = std::max(largest, number);
            sparseColumns += isMostlyZero(m_table.columns[column]) ? 1 : 0;
        }
        const bool amongReals = !std::all_of(others.begin(), others.end(), [&](Index one) { return isWhole(one); });
        const bool mayBeIndex = std::all_of(first.begin(), first.end(), [](double number) { return number >= 0; })
            && (sparseColumns == 0 || !isMostlyZero(m_table.columns[0]));
        const bool hasRowsEnough = first.size() >= rowsThatShowAType;
        if (m_table.declaresTypes() ? hasRowsEnough && leadsWithKeys(first, largest)
                                    : mayBeIndex && (amongReals || leadsWithKeys(first, largest)))
            plain.values = others;
        else
            plain.doubtsFirstColumn = mayBeIndex && !amongReals && (m_names[0].empty() || (differ && hasRowsEnough));
    }

    void separateDeclaredTypes(PlainColumns &plain) const
    {
        const Indices whole = columnsWhere(plain.values, [&](Index column) { return isWhole(column); });
        const Indices real = columnsWithout(plain.values, whole);
        if (real.size() > whole.size())
            plain.values = real;
        else if (m_table.source != TableDescription::Source::Frame && real.size() > 1)
            plain = {whole, false, real};
        else if (m_table.source != TableDescription::Source::Frame)
            plain.values = whole;
    }

    /// In text, a few columns of whole numbers at either end of real ones are classes or counts. A column of zeros may
    /// be a rare gene.
    void trimWholeNumbers(Indices &values) const
    {
        const auto isApart = [&](Index column) {
            const ColumnDescription &one = m_table.columns[column];
            return isWhole(column) && one.first.size() >= rowsThatShowAType && !isMostlyZero(one);
        };
        if (4 * std::count_if(values.begin(), values.end(), [&](Index one) { return isWhole(one); })
            > std::ssize(values))
            return;
        values.erase(values.begin(), std::find_if_not(values.begin(), values.end(), isApart));
        values.erase(std::find_if_not(values.rbegin(), values.rend(), isApart).base(), values.end());
    }

    static void keepLongestRun(PlainColumns &plain)
    {
        ColumnRange longest;
        for (const ColumnRange run : runsOf(plain.values))
            longest = run.count >= longest.count ? run : longest;
        const Indices rest = columnsWhere(plain.values, [&](Index column) { return !longest.contains(column); });
        plain.values = columnsWithout(plain.values, rest);
        if (std::ssize(rest) > strayNumbers || 2 * std::ssize(rest) > longest.count)
            plain.rivals = rest;
    }

    const TableDescription &m_table;
    std::vector<std::string> m_names; ///< Empty where the file gives none.
    Indices m_numbers; ///< The columns that could be dimensions.
};

} // namespace

PlainColumns choosePlainColumns(const TableDescription &table, std::optional<Index> labels)
{
    return PlainChooser(table, labels).choose();
}

std::string columnsText(const std::vector<std::string> &names, const Indices &columns)
{
    std::vector<std::string> runs;
    for (const ColumnRange run : runsOf(columns))
        runs.push_back(rangeText(names, run));
    return quotedList(runs);
}

} // namespace alignscope

#include "core/data/column.h"

#include "core/data/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace alignscope {
namespace {

constexpr double missingNumber = std::numeric_limits<double>::quiet_NaN();

/// Empty unless every value is a number or missing, and one at least is a number.
std::vector<double> numbersOf(const std::vector<Cell> &values, char decimalMark)
{
    std::vector<double> numbers;
    for (const Cell &value : values) {
        std::string text = value.text;
        std::replace(text.begin(), text.end(), decimalMark, '.');
        double number = missingNumber;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if ((error != std::errc() || end != text.data() + text.size()) && !spellsMissing(text))
            return {};
        numbers.push_back(std::isfinite(number) ? number : missingNumber);
    }
    return std::all_of(numbers.begin(), numbers.end(), [](double number) { return std::isnan(number); })
        ? std::vector<double>()
        : numbers;
}

/// It has a comma that cannot stand between thousands, as that of 6,096 can.
bool showsDecimalComma(const Cell &value)
{
    const std::string_view text = std::string_view(value.text).substr(value.text.starts_with('-') ? 1 : 0);
    const size_t comma = text.find(',');
    return comma != std::string_view::npos && (comma > 3 || text.size() != comma + 4 || text.starts_with('0'));
}

/// Whether there are at most `most` different values, and each occurs twice or more on average.
bool valuesRepeat(const CellList &cells, size_t most)
{
    std::unordered_set<std::string_view> distinct;
    for (const Cell &value : cells.values()) {
        if (!value.text.empty() && distinct.insert(value.text).second && distinct.size() > most)
            return false;
    }
    size_t filled = 0;
    for (size_t row = 0; row < cells.size() && filled < 2 * distinct.size(); ++row)
        filled += cells[row].text.empty() ? 0 : 1;
    return 2 * distinct.size() <= filled;
}

} // namespace

Column::Column(RawColumn raw) : m_name(std::move(raw.name)), m_cells(std::move(raw.cells))
{
    std::vector<Cell> &values = m_cells.finishValues();
    for (Cell &value : values) {
        if (const std::string_view text = trimmed(value.text); text.size() != value.text.size())
            value.text = std::string(text);
    }
    m_numbers = numbersOf(values, '.');
    if (m_numbers.empty() && (raw.hasDecimalCommas || std::any_of(values.begin(), values.end(), showsDecimalComma)))
        m_numbers = numbersOf(values, ',');
    for (size_t code = 0; code < m_numbers.size(); ++code) {
        std::string &text = values[code].text;
        std::replace(text.begin(), text.end(), ',', '.');
        if (std::isnan(m_numbers[code]))
            text.clear();
        else
            m_holdsFractions |= m_numbers[code] != std::round(m_numbers[code]);
    }
    if (m_numbers.empty())
        m_kind = valuesRepeat(m_cells, 10'000) ? Kind::Category : Kind::Text;
    else
        m_kind = !m_holdsFractions && valuesRepeat(m_cells, 50) ? Kind::Category : Kind::Number;
}

double Column::number(Index row) const
{
    return m_numbers.empty() ? missingNumber : m_numbers[m_cells.codeOf(row)];
}

Grouping Column::grouped(Index mostGroups) const
{
    return m_kind == Kind::Number ? groupedByRange(std::min<Index>(5, mostGroups)) : groupedByValue(mostGroups);
}

Grouping Column::withMissingRows(Grouping grouping) const
{
    const auto missing = static_cast<std::int32_t>(grouping.names.size());
    for (Index row = 0; row < rows(); ++row) {
        if (text(row).empty()) {
            grouping.groupOfRow[row] = missing;
            grouping.names.resize(missing + 1, "(missing)");
        }
    }
    return grouping;
}

Grouping Column::groupedByRange(Index ranges) const
{
    std::vector<double> sorted;
    for (Index row = 0; row < rows(); ++row) {
        if (!std::isnan(number(row)))
            sorted.push_back(number(row));
    }
    std::sort(sorted.begin(), sorted.end());
    Grouping grouping;
    std::vector<double> highest;
    auto first = sorted.begin();
    for (Index range = 1; range <= ranges && first != sorted.end(); ++range) {
        // Equal values stay together.
        const double last = std::max(*first, sorted[(range * std::ssize(sorted) - 1) / ranges]);
        highest.push_back(last);
        grouping.names.push_back(*first == last ? concat(last) : concat(*first, " to ", last));
        first = std::upper_bound(first, sorted.end(), last);
    }
    for (Index row = 0; row < rows(); ++row)
        grouping.groupOfRow.push_back(
            static_cast<std::int32_t>(std::lower_bound(highest.begin(), highest.end(), number(row)) - highest.begin()));
    return withMissingRows(std::move(grouping));
}

Grouping Column::groupedByValue(Index mostGroups) const
{
    std::unordered_map<std::string_view, Index> counts;
    Indices firstRows;
    for (Index row = 0; row < rows(); ++row) {
        if (!text(row).empty() && ++counts[text(row)] == 1)
            firstRows.push_back(row);
    }
    std::stable_sort(firstRows.begin(), firstRows.end(),
                     [&](Index a, Index b) { return counts[text(a)] > counts[text(b)]; });
    const bool hasOthers = std::ssize(firstRows) > mostGroups;
    firstRows.resize(hasOthers ? mostGroups - 1 : firstRows.size());
    if (!m_numbers.empty())
        std::sort(firstRows.begin(), firstRows.end(), [&](Index a, Index b) { return number(a) < number(b); });

    Grouping grouping;
    std::unordered_map<std::string_view, std::int32_t> groupOfValue;
    for (const Index row : firstRows) {
        groupOfValue[text(row)] = static_cast<std::int32_t>(grouping.names.size());
        grouping.names.push_back(text(row));
    }
    for (Index row = 0; row < rows(); ++row) {
        const auto found = groupOfValue.find(text(row));
        grouping.groupOfRow.push_back(found != groupOfValue.end() ? found->second
                                                                  : static_cast<std::int32_t>(firstRows.size()));
    }
    if (hasOthers)
        grouping.names.emplace_back("(other)");
    return withMissingRows(std::move(grouping));
}

std::string_view kindName(Column::Kind kind)
{
    return kind == Column::Kind::Text ? "text" : kind == Column::Kind::Category ? "category" : "number";
}

bool spellsMissing(std::string_view text)
{
    static constexpr std::array<std::string_view, 20> spellings{
        "",    "NA",  "N/A", "n/a",  "#N/A", "#NUM!", "#DIV/0!", "<NA>", "NULL",   "null",
        "\\N", "nan", "NaN", "None", "nil",  "[]",    "{}",      "NAN",  "(null)", "[NULL]"};
    return std::find(spellings.begin(), spellings.end(), trimmed(text)) != spellings.end();
}

} // namespace alignscope

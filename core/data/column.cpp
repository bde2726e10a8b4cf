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
std::vector<double> numbersOf(const std::vector<std::string> &texts)
{
    std::vector<double> numbers;
    for (const std::string &text : texts) {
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

/// Whether there are at most `most` different values, and each occurs twice or more on average.
bool valuesRepeat(const std::vector<std::string> &texts, size_t most)
{
    std::unordered_set<std::string_view> distinct;
    size_t filled = 0;
    for (const std::string &text : texts) {
        filled += text.empty() ? 0 : 1;
        if (!text.empty() && distinct.insert(text).second && distinct.size() > most)
            return false;
    }
    return 2 * distinct.size() <= filled;
}

} // namespace

Column::Column(RawColumn raw) : m_name(std::move(raw.name))
{
    m_texts.reserve(raw.cells.size());
    for (Cell &cell : raw.cells) {
        const std::string_view text = cell.type == Cell::Type::Missing ? "" : trimmed(cell.text);
        m_texts.push_back(text.size() == cell.text.size() ? std::move(cell.text) : std::string(text));
    }
    m_numbers = numbersOf(m_texts);
    for (size_t row = 0; row < m_numbers.size(); ++row) {
        if (std::isnan(m_numbers[row]))
            m_texts[row].clear();
        else
            m_holdsFractions |= m_numbers[row] != std::round(m_numbers[row]);
    }
    if (m_numbers.empty())
        m_kind = valuesRepeat(m_texts, 10'000) ? Kind::Category : Kind::Text;
    else
        m_kind = !m_holdsFractions && valuesRepeat(m_texts, 50) ? Kind::Category : Kind::Number;
}

double Column::number(Index row) const
{
    return m_numbers.empty() ? missingNumber : m_numbers[row];
}

Grouping Column::grouped(Index mostGroups) const
{
    return m_kind == Kind::Number ? groupedByRange(std::min<Index>(5, mostGroups)) : groupedByValue(mostGroups);
}

Grouping Column::withMissingRows(Grouping grouping) const
{
    const auto missing = static_cast<std::int32_t>(grouping.names.size());
    for (Index row = 0; row < rows(); ++row) {
        if (m_texts[row].empty()) {
            grouping.groupOfRow[row] = missing;
            grouping.names.resize(missing + 1, "(missing)");
        }
    }
    return grouping;
}

Grouping Column::groupedByRange(Index ranges) const
{
    std::vector<double> sorted = m_numbers;
    std::erase_if(sorted, [](double number) { return std::isnan(number); });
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
    for (const double number : m_numbers)
        grouping.groupOfRow.push_back(
            static_cast<std::int32_t>(std::lower_bound(highest.begin(), highest.end(), number) - highest.begin()));
    return withMissingRows(std::move(grouping));
}

Grouping Column::groupedByValue(Index mostGroups) const
{
    std::unordered_map<std::string_view, Index> counts;
    Indices firstRows;
    for (Index row = 0; row < rows(); ++row) {
        if (!m_texts[row].empty() && ++counts[m_texts[row]] == 1)
            firstRows.push_back(row);
    }
    std::stable_sort(firstRows.begin(), firstRows.end(),
                     [&](Index a, Index b) { return counts[m_texts[a]] > counts[m_texts[b]]; });
    const bool hasOthers = std::ssize(firstRows) > mostGroups;
    firstRows.resize(hasOthers ? mostGroups - 1 : firstRows.size());
    if (!m_numbers.empty())
        std::sort(firstRows.begin(), firstRows.end(), [&](Index a, Index b) { return m_numbers[a] < m_numbers[b]; });

    Grouping grouping;
    std::unordered_map<std::string_view, std::int32_t> groupOfValue;
    for (const Index row : firstRows) {
        groupOfValue[m_texts[row]] = static_cast<std::int32_t>(grouping.names.size());
        grouping.names.push_back(m_texts[row]);
    }
    for (const std::string &text : m_texts) {
        const auto found = groupOfValue.find(text);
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

#include "core/analysis/row_filter.h"

#include "core/data/text.h"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace alignscope {

std::optional<ColumnCondition> ColumnCondition::parse(std::string_view text)
{
    static constexpr std::array<std::pair<std::string_view, Relation>, 7> signs{{{"!=", Relation::Unequal},
                                                                                 {"<=", Relation::AtMost},
                                                                                 {">=", Relation::AtLeast},
                                                                                 {"==", Relation::Equal},
                                                                                 {"=", Relation::Equal},
                                                                                 {"<", Relation::Less},
                                                                                 {">", Relation::Greater}}};
    text = trimmed(text);
    for (size_t place = 1; place < text.size(); ++place) {
        for (const auto &[sign, relation] : signs) {
            if (!text.substr(place).starts_with(sign))
                continue;
            const std::string_view value = trimmed(text.substr(place + sign.size()));
            ColumnCondition condition;
            condition.m_columnName = trimmed(text.substr(0, place));
            condition.m_relation = relation;
            condition.m_foldedValue = foldCase(value);
            const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), condition.m_number);
            if (error != std::errc() || end != value.data() + value.size())
                condition.m_number = std::numeric_limits<double>::quiet_NaN();
            return condition;
        }
    }
    return std::nullopt;
}

bool ColumnCondition::holds(const Column &column, Index row) const
{
    const double number = column.number(row);
    switch (m_relation) {
    case Relation::Less:
        return number < m_number;
    case Relation::AtMost:
        return number <= m_number;
    case Relation::Greater:
        return number > m_number;
    case Relation::AtLeast:
        return number >= m_number;
    default:
        // Ids beyond 15 digits differ as text where they are equal as doubles.
        const bool equal =
            (number == m_number && std::abs(number) < 1e15) || foldCase(column.text(row)) == m_foldedValue;
        return equal == (m_relation == Relation::Equal);
    }
}

std::vector<ColumnCondition> parseConditions(std::string_view text)
{
    std::vector<ColumnCondition> conditions;
    while (!trimmed(text).empty()) {
        const std::string_view part = text.substr(0, text.find(';'));
        const std::optional<ColumnCondition> condition = ColumnCondition::parse(part);
        if (!condition)
            return {};
        conditions.push_back(*condition);
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    return conditions;
}

} // namespace alignscope

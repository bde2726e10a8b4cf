#pragma once

#include "core/data/column.h"

#include <optional>
#include <string_view>

namespace alignscope {

/// A test of one column, written as NAME=VALUE, NAME!=VALUE, NAME<NUMBER, NAME<=NUMBER, NAME>NUMBER or NAME>=NUMBER.
class ColumnCondition
{
public:
    /// Nothing if the text has no such form.
    static std::optional<ColumnCondition> parse(std::string_view text);

    const std::string &columnName() const { return m_columnName; }
    /// Equality ignores case, and compares numbers by value. An empty VALUE stands for a missing one. A row without a
    /// number is neither less nor greater than anything.
    bool holds(const Column &column, Index row) const;

private:
    enum class Relation { Equal, Unequal, Less, AtMost, Greater, AtLeast };

    std::string m_columnName;
    Relation m_relation = Relation::Equal;
    std::string m_foldedValue;
    double m_number = 0; ///< NaN if VALUE is no number.
};

/// The conditions of a text such as "cell_type=H1; depth>100". Empty unless every part is one.
std::vector<ColumnCondition> parseConditions(std::string_view text);

} // namespace alignscope

#pragma once

#include "core/data/cell.h"
#include "core/data/matrix.h"

namespace alignscope {

/// Rows sorted into a few named groups, for a legend or a breakdown.
struct Grouping
{
    std::vector<std::string> names; ///< No group is empty.
    std::vector<std::int32_t> groupOfRow; ///< Indices into `names`.
};

/// What is known about each row of an embedding set besides its label and its vector, such as a class or a count.
class Column
{
public:
    enum class Kind {
        Text, ///< Mostly distinct values, such as ids or sentences.
        Category, ///< Values that repeat: text, or up to 50 whole numbers.
        Number,
    };

    /// The values decide the kind. An empty cell is missing, and so is NA or NaN among numbers.
    /// Numbers may have decimal commas, if the file says so or some comma cannot be one between thousands.
    explicit Column(RawColumn raw);

    const std::string &name() const { return m_name; }
    Kind kind() const { return m_kind; }
    Index rows() const { return static_cast<Index>(m_cells.size()); }

    /// Empty if the value is missing.
    const std::string &text(Index row) const { return m_cells[row].text; }
    /// NaN if the value is missing, or if the column is not all numbers.
    double number(Index row) const;
    /// Numbers that are not all whole, so that they are measurements and cannot be classes.
    bool holdsFractions() const { return m_holdsFractions; }

    /// At most `mostGroups` groups (2 or more), and after them "(missing)" if any row is. Numbers are cut into up to
    /// five ranges of equally many rows. Other values are a group each, the commonest first or whole numbers rising;
    /// if there are too many, the rarest share the group "(other)".
    Grouping grouped(Index mostGroups) const;
    /// The same without ranges, whatever the kind.
    Grouping groupedByValue(Index mostGroups) const;

private:
    Grouping groupedByRange(Index ranges) const;
    Grouping withMissingRows(Grouping grouping) const;

    std::string m_name;
    Kind m_kind = Kind::Text;
    bool m_holdsFractions = false;
    CellList m_cells;
    std::vector<double> m_numbers; ///< One for each of the cells' values. Empty unless all are numbers.
};

/// "text", "category" or "number".
std::string_view kindName(Column::Kind kind);

/// Whether it is empty, or how a database, R, pandas or a spreadsheet writes a missing value.
bool spellsMissing(std::string_view text);

} // namespace alignscope

#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace alignscope {

/// One value of a table, as its file has it.
struct Cell
{
    /// `Literal` is any other value of a typed format, such as true or a list, in JSON's notation.
    enum class Type : std::uint8_t { Missing, Text, Number, Literal };

    std::string text; ///< The file's bytes, which need not be valid UTF-8. Show them through displayText().
    Type type = Type::Missing;

    bool operator==(const Cell &) const = default;
};

/// What a column holds. Of two that are seen in one column, the later holds.
enum class StoredType { Other, Text, Whole, Real, WholeList, RealList };

/// A column's cells. A value that repeats is held once, a row takes from one byte, and a long gap takes nothing.
class CellList
{
public:
    size_t size() const { return m_size; }
    const Cell &operator[](size_t row) const { return m_values[codeOf(row)]; }

    void push_back(Cell cell);
    /// New rows are missing.
    void resize(size_t rows);

    /// What the rows hold, the missing value first. A short value may be there more than once.
    const std::vector<Cell> &values() const { return m_values; }
    /// The row's place in values().
    std::uint32_t codeOf(size_t row) const
    {
        const auto next = std::upper_bound(m_runs.begin(), m_runs.end(), row,
                                           [](size_t wanted, const Run &run) { return wanted < run.firstRow; });
        if (next == m_runs.begin())
            return 0;
        const size_t place = (next - 1)->firstCode + row - (next - 1)->firstRow;
        return place < (next == m_runs.end() ? codeCount() : next->firstCode) ? codeAt(place) : 0;
    }
    /// For changing them in place, after which no cell may be added.
    std::vector<Cell> &finishValues();

    /// Those rows in that order. A negative one is missing.
    CellList gathered(const std::vector<std::ptrdiff_t> &rows) const;
    CellList slice(size_t first, size_t count) const;

private:
    /// Consecutive rows that have codes. Those between two runs are missing.
    struct Run
    {
        size_t firstRow = 0;
        size_t firstCode = 0;
    };

    size_t codeCount() const { return m_codes.size() / m_codeBytes; }
    std::uint32_t codeAt(size_t place) const
    {
        std::uint32_t code = 0;
        for (size_t byte = 0; byte < m_codeBytes; ++byte)
            code |= static_cast<std::uint32_t>(m_codes[place * m_codeBytes + byte]) << (8 * byte);
        return code;
    }
    void appendCode(std::uint32_t code);
    std::uint32_t &slotOf(const Cell &cell);
    std::uint32_t intern(Cell cell);

    size_t m_size = 0;
    std::vector<Cell> m_values = std::vector<Cell>(1);
    std::vector<Run> m_runs;
    std::vector<std::uint8_t> m_codes;
    size_t m_codeBytes = 1;
    std::vector<std::uint32_t> m_slots; ///< A hash table of codes, at most half full. 0 is a free slot.
    size_t m_usedSlots = 0;
};

/// A column as it was read, with one cell for each row.
struct RawColumn
{
    std::string name;
    CellList cells = {};
    bool hasDecimalCommas = false; ///< As between semicolons, so that 6,096 is not six thousand.
};

} // namespace alignscope

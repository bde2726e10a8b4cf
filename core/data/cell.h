#pragma once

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
};

/// What a format that has types says of a column. Of two that are seen in one column, the later holds.
enum class StoredType { Other, Text, Whole, Real, WholeList, RealList };

/// A column as it was read, with one cell for each row.
struct RawColumn
{
    std::string name;
    std::vector<Cell> cells = {};
};

} // namespace alignscope

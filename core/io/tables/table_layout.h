#pragma once

#include "core/io/tables/column_choice.h"

namespace alignscope {

/// Where CSV or one of its kin has its vectors and their labels.
struct TableLayout
{
    char separator = ','; ///< A space stands for any run of blanks.
    Index columns = 0;
    ColumnRange values = {}; ///< Empty if there are no vectors.
    bool isList = false; ///< One cell holds a row's whole vector, as in "[0.5, -1]".
    Index listLength = 0; ///< The most common one, or 0 if no list was seen.
    std::optional<Index> labelColumn = {};
    size_t recordsAbove = 0; ///< Titles and the header, not counting blank lines.
    std::vector<std::string> header = {}; ///< A name for each column, or nothing.
    std::optional<size_t> headerRecord = {}; ///< Which of the records above it is.
    Indices lists = {}; ///< All columns that hold lists.
    Indices numbersLeftOut = {}; ///< Such columns beside the values, as a count.

    /// The header's, and "column N" where it has none.
    std::vector<std::string> names() const;
};

/// The separator under which a file's first records are a table, unless they are word2vec text.
std::optional<char> tableSeparator(const std::vector<std::string> &records);

/// What the first records suggest.
TableLayout guessTableLayout(const std::vector<std::string> &records, char separator);

/// With the vectors in the column or the range that the user named. Nothing if the records have no such columns.
std::optional<TableLayout> namedTableLayout(const std::vector<std::string> &records, char separator,
                                            const std::string &vectorColumn);

/// The last cell that holds a vector. Without brackets only a row's last cell can.
std::optional<Index> listIn(const std::vector<std::string> &cells);

/// A number, also with a decimal comma. NaN for an empty cell, and for what R and spreadsheets write in its place.
std::optional<float> cellValue(std::string_view cell);

} // namespace alignscope

#pragma once

#include "core/io/tables/column_description.h"
#include "core/io/tables/column_range.h"

namespace alignscope {

/// How CSV or one of its kin is laid out.
struct TableLayout
{
    char separator = ','; ///< A space stands for any run of blanks.
    Index columns = 0;
    /// The longest run of numbers, or the column of lists, by which rows were told from titles. Empty if there is none.
    ColumnRange values = {};
    bool isList = false;
    size_t recordsAbove = 0; ///< Titles and the header, not counting blank lines.
    std::vector<std::string> header = {}; ///< A name for each column, or nothing.
    std::optional<size_t> headerRecord = {}; ///< Which of the records above it is.
    std::vector<std::vector<std::string>> rows = {}; ///< The cells of the first few.

    TableDescription description(const Path &path) const;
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

} // namespace alignscope

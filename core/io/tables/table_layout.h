#pragma once

#include "core/data/matrix.h"

#include <optional>
#include <string>
#include <vector>

namespace alignscope {

/// Where a table has its vectors and their labels.
struct TableLayout
{
    char separator = ','; ///< A space stands for any run of them.
    std::optional<Index> listColumn = {}; ///< Whose one cell holds a row's whole vector, as in "[0.5, -1]".
    Index columns = 0; ///< These count a list's values as a column each.
    Index firstValue = 0;
    Index width = 0; ///< 0 if there are no vectors.
    std::optional<Index> labelColumn = {};
    size_t linesAbove = 0; ///< Titles and the header, not counting blank lines.
    std::vector<std::string> numbersLeftOut = {}; ///< The names of such columns beside the values, as of a count.

    /// As splitCells(), with a list spread out.
    std::vector<std::string> cellsOf(std::string_view line) const;
};

/// The separator under which a file's first lines are a table, unless they are word2vec text.
std::optional<char> tableSeparator(const std::vector<std::string> &lines);
TableLayout findTableLayout(const std::vector<std::string> &lines, char separator);

/// A number, also with a decimal comma. NaN for an empty cell, and for what R and spreadsheets write in its place.
std::optional<float> cellValue(const std::string &cell);

} // namespace alignscope

#include "core/io/lists/score_file.h"

#include "core/io/lists/list_rows.h"
#include "core/io/streams/fields.h"

#include <algorithm>
#include <cmath>

namespace alignscope {
namespace {

bool isScored(const ListRow &row)
{
    return row.cells.size() >= 3 && std::isfinite(listedNumber(row.cells[2]).value_or(NAN));
}

/// Without an index column, and without the titles and the header that come before the first score.
ListRows scoreColumns(ListRows rows)
{
    for (ListRow &row : rows) {
        if (row.cells.size() >= 4 && (row.cells[0].empty() || (parseCount(row.cells[0]) && listedNumber(row.cells[3]))))
            row.cells.erase(row.cells.begin());
    }
    if (const auto first = std::find_if(rows.begin(), rows.end(), isScored); first - rows.begin() < 5)
        rows.erase(rows.begin(), first);
    return rows;
}

} // namespace

ScoredPairs readScores(const Path &path, const std::string &encoding)
{
    const ListRows rows = readListRows(path, encoding, scoreColumns, isScored);
    if (rows.empty())
        throw fileError(path, "holds no scores: each line should be a source label, a target label and a number");
    ScoredPairs list{{}, {}, path.string(), skippedLines(path, rows, isScored, "two labels and a number")};
    for (const ListRow &row : rows) {
        if (isScored(row)) {
            list.pairs.push_back({row.cells[0], row.cells[1]});
            list.scores.push_back(*listedNumber(row.cells[2]));
        }
    }
    return list;
}

} // namespace alignscope

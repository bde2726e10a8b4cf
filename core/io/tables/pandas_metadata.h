#pragma once

#include "core/data/matrix.h"

#include <optional>
#include <set>
#include <string>

/// What pandas says of a frame in the metadata of Parquet and Arrow, as JSON under the key "pandas".
namespace alignscope {

struct PandasIndex
{
    /// An index that counts is not among the columns.
    struct Range
    {
        std::string name;
        std::int64_t start = 0;
        std::int64_t step = 1;
    };

    std::set<std::string> columns;
    std::optional<Range> range; ///< Unless it only numbers the rows from 0.
};

/// Metadata that are absent or damaged declare nothing. Nor does a range that is not as long as the table's `rows`.
PandasIndex pandasIndexIn(const std::string &metadata, std::optional<Index> rows);

/// The metadata once the columns `before` have given way to the floats, or the list of floats, of those `after`. Empty
/// if they are damaged.
std::string withNewColumns(const std::string &metadata, const std::vector<std::string> &before,
                           const std::vector<std::string> &after, bool isList);

} // namespace alignscope

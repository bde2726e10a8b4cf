#pragma once

#include <memory>
#include <string>
#include <vector>

namespace alignscope {

class ParquetBatch;

/// A record's own text around its values: `before`, the values with `between` between them, and `after`.
struct TextFrame
{
    std::string before;
    std::string between = {}; ///< Empty if there is no place for values, and `before` is the whole record.
    std::string after = {};
    std::string missingValue = {}; ///< For plain columns: what stands in each of them if the vector is missing.
    bool decimalComma = false;
};

/// How the rows of a block stood in their file, so that it can be written again with other vectors.
struct TableOrigin
{
    size_t ownColumns = 0; ///< How many of the block's columns are the file's own.
    size_t vectorPlace = 0; ///< How many of those come before the vectors.
    std::vector<std::string> valueNames; ///< Of plain columns of values. Empty for one column of lists.
    bool namesDataSet = false; ///< The block's `vectorColumn` is a data set of HDF5, and no column.
    bool isTransposed = false; ///< That data set stores a vector in each column.
    bool endsWithRangeIndex = false; ///< The last of its own columns is a range of numbers from pandas's metadata.
    bool hasLabels = false; ///< The block's labels are more than row numbers.

    char separator = '\0'; ///< Of CSV and its kin.
    TextFrame heading; ///< Their titles and header, around the names of plain columns.
    std::string valueNamesAsWritten;
    std::vector<TextFrame> frames; ///< One for each row of CSV or of JSON Lines with lists.
    std::vector<std::shared_ptr<const ParquetBatch>>
        batches; ///< Of Parquet and Arrow: the block's rows, and perhaps more.
};

} // namespace alignscope

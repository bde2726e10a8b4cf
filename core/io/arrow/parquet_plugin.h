#pragma once

#include "core/data/cell.h"

#include <map>
#include <memory>
#include <optional>

/// What the engine asks of Apache Arrow. Arrow is large, and not every build has it, so the implementation is a module
/// of its own that is loaded when a Parquet or an Arrow file is first met. Failures throw std::runtime_error, without a
/// file name.
namespace alignscope {

/// A column. A struct with a list of numbers in it gives a field for each of its members, named as in "item.embedding".
struct ParquetField
{
    std::string name;
    StoredType kind = StoredType::Other;
    std::string undecoded = {}; ///< As in ColumnDescription.
};

/// Some consecutive rows, with all their fields.
class ParquetBatch
{
public:
    virtual ~ParquetBatch() = default;

    virtual std::int64_t rows() const = 0;
    /// Of a list field. 0 if the list is missing.
    virtual std::int64_t listLength(size_t field, std::int64_t row) const = 0;
    /// Writes a row's list, with NaN for a missing item.
    virtual void copyList(size_t field, std::int64_t row, float *values) const = 0;
    /// Writes the first `count` numbers of a field, `stride` apart, with NaN for a missing one.
    virtual void copyNumbers(size_t field, std::int64_t count, float *values, std::int64_t stride) const = 0;
    virtual Cell cell(size_t field, std::int64_t row) const = 0;
    /// The table's, under that key. Empty if there is none.
    virtual std::string metadata(const std::string &key) const = 0;
};

class ParquetReader
{
public:
    virtual ~ParquetReader() = default;

    virtual std::vector<ParquetField> fields() const = 0;
    /// A stream does not say.
    virtual std::optional<std::int64_t> rows() const = 0;
    virtual std::string metadata(const std::string &key) const = 0;
    /// What Parquet's footer says that all rows take in memory, or what Arrow's have taken so far.
    virtual double unpackedBytes() const = 0;
    /// One row at least. Null at the end.
    virtual std::shared_ptr<const ParquetBatch> next(std::int64_t mostRows) = 0;
};

/// Rows to write: either the original's fields with their types, or `columns`, with the vectors among them.
struct ParquetRows
{
    const ParquetBatch *original = nullptr;
    size_t replacedFields = 0; ///< Of the original, from `vectorPlace` on.
    std::vector<const RawColumn *> columns;

    size_t vectorPlace = 0;
    std::vector<std::string> valueNames; ///< One for a column of lists, or else one for each dimension.
    bool isList = true;
    const float *values = nullptr; ///< Row after row. A row that starts with NaN is missing.
    std::int64_t rows = 0;
    std::int64_t width = 0;
    std::string pandasMetadata = {}; ///< In place of the original's.
};

class ParquetWriter
{
public:
    virtual ~ParquetWriter() = default;

    /// The first call fixes the columns and their types.
    virtual void write(const ParquetRows &rows) = 0;
    virtual void close() = 0;
};

/// The module exports one, as `alignscopeParquet`.
struct ParquetPlugin
{
    /// These two read only the schema, and throw std::length_error, with their number, for more columns.
    std::unique_ptr<ParquetReader> (*openParquet)(const std::string &path, int mostColumns);
    std::unique_ptr<ParquetReader> (*openIpc)(const std::string &path, int mostColumns);
    std::unique_ptr<ParquetWriter> (*openWriter)(const std::string &path);
};

} // namespace alignscope

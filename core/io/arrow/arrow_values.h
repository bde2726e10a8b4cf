#pragma once

#include "core/io/arrow/parquet_plugin.h"

#include <arrow/array.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>

/// Between Arrow's arrays and our cells and floats.
namespace alignscope {

inline void require(const arrow::Status &status)
{
    if (status.IsOutOfMemory())
        throw std::bad_alloc();
    if (!status.ok())
        throw std::runtime_error(status.message());
}

template <typename Value>
Value valueOf(arrow::Result<Value> result)
{
    require(result.status());
    return std::move(result).ValueUnsafe();
}

/// Spark's vector: a struct of `type`, which is 0 if it is sparse, `size`, `indices` and `values`.
bool isSparkVector(const arrow::DataType &type);

/// A table's fields as the engine knows them.
struct ArrowLayout
{
    explicit ArrowLayout(std::shared_ptr<arrow::Schema> schema);

    std::string metadata(const std::string &key) const;

    std::shared_ptr<arrow::Schema> declared; ///< A batch may have a plain list where this has one of fixed size.
    std::vector<ParquetField> fields;
    std::vector<std::vector<int>> paths; ///< For each field: its column, and then its place in each struct.

private:
    void addField(const std::string &name, const arrow::DataType &type, const std::vector<int> &path);
};

class ArrowBatch : public ParquetBatch
{
public:
    ArrowBatch(std::shared_ptr<arrow::RecordBatch> batch, std::shared_ptr<const ArrowLayout> layout);

    const arrow::RecordBatch &batch() const { return *m_batch; }
    const ArrowLayout &layout() const { return *m_layout; }
    const arrow::Array &field(size_t field) const { return *m_columns[field]; }

    std::int64_t rows() const override { return m_batch->num_rows(); }
    std::int64_t listLength(size_t field, std::int64_t row) const override;
    void copyList(size_t field, std::int64_t row, float *values) const override;
    void copyNumbers(size_t field, std::int64_t count, float *values, std::int64_t stride) const override;
    Cell cell(size_t field, std::int64_t row) const override;
    std::string metadata(const std::string &key) const override { return m_layout->metadata(key); }

private:
    std::shared_ptr<arrow::RecordBatch> m_batch;
    std::shared_ptr<const ArrowLayout> m_layout;
    arrow::ArrayVector m_columns; ///< One for each field, without the wrapping of an extension type.
};

std::unique_ptr<ParquetWriter> openArrowWriter(const std::string &path);

} // namespace alignscope

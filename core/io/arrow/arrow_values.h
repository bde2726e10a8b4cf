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

StoredType kindOfType(const arrow::DataType &type);

class ArrowBatch : public ParquetBatch
{
public:
    explicit ArrowBatch(std::shared_ptr<arrow::RecordBatch> batch);

    const arrow::RecordBatch &batch() const { return *m_batch; }

    std::int64_t rows() const override { return m_batch->num_rows(); }
    std::int64_t listLength(size_t field, std::int64_t row) const override;
    void copyList(size_t field, std::int64_t row, float *values) const override;
    void copyNumbers(size_t field, std::int64_t count, float *values, std::int64_t stride) const override;
    Cell cell(size_t field, std::int64_t row) const override;

private:
    std::shared_ptr<arrow::RecordBatch> m_batch;
    arrow::ArrayVector m_columns; ///< Without the wrapping of an extension type.
};

std::unique_ptr<ParquetWriter> openArrowWriter(const std::string &path);

} // namespace alignscope

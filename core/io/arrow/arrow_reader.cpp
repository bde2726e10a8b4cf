#include "core/io/arrow/arrow_values.h"

#include <arrow/io/file.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/reader.h>
#include <parquet/statistics.h>

#include <algorithm>

namespace alignscope {
namespace {

/// Sums something over the chunks of all columns in all row groups.
template <typename Measure>
double sumOverChunks(const parquet::FileMetaData &footer, Measure measure)
{
    double sum = 0;
    for (int group = 0; group < footer.num_row_groups(); ++group) {
        const auto chunks = footer.RowGroup(group);
        for (int column = 0; column < chunks->num_columns(); ++column)
            sum += std::max(0.0, static_cast<double>(measure(*chunks->ColumnChunk(column), column)));
    }
    return sum;
}

class ArrowReader : public ParquetReader
{
public:
    explicit ArrowReader(const std::string &path)
    {
        open(path, true);
        // Arrow writes a missing list of fixed size, but fails to read it back as one. As a plain list it reads.
        const auto missingFixedLists = [&](const parquet::ColumnChunkMetaData &chunk, int column) {
            const auto field = m_batches->schema()->GetFieldByName(m_footer->schema()->GetColumnRoot(column)->name());
            return field && field->type()->id() == arrow::Type::FIXED_SIZE_LIST && chunk.is_stats_set()
                ? chunk.statistics()->null_count()
                : 0;
        };
        if (sumOverChunks(*m_footer, missingFixedLists) > 0)
            open(path, false);
    }

    std::vector<ParquetField> fields() const override
    {
        std::vector<ParquetField> all;
        for (const auto &field : m_batches->schema()->fields())
            all.push_back({field->name(), kindOfType(*field->type())});
        return all;
    }

    std::int64_t rows() const override { return m_footer->num_rows(); }

    double unpackedBytes() const override
    {
        return sumOverChunks(*m_footer, [](const parquet::ColumnChunkMetaData &chunk, int) {
            return std::max(4 * static_cast<double>(chunk.num_values()),
                            static_cast<double>(chunk.total_uncompressed_size()));
        });
    }

    std::shared_ptr<const ParquetBatch> next() override
    {
        const std::shared_ptr<arrow::RecordBatch> batch = valueOf(m_batches->Next());
        if (!batch)
            return nullptr;
        require(batch->Validate());
        return std::make_shared<ArrowBatch>(batch);
    }

private:
    void open(const std::string &path, bool withArrowTypes)
    {
        m_batches.reset();
        // A row group may hold gigabytes, so its pages are read as they are needed.
        parquet::ReaderProperties reading(arrow::system_memory_pool());
        reading.enable_buffered_stream();
        reading.set_buffer_size(1 << 16);
        reading.set_page_checksum_verification(true);
        parquet::arrow::FileReaderBuilder builder;
        require(builder.Open(valueOf(arrow::io::ReadableFile::Open(path, arrow::system_memory_pool())), reading));
        m_footer = builder.raw_reader()->metadata();
        if (const auto stored = m_footer->key_value_metadata(); stored && !withArrowTypes)
            require(std::const_pointer_cast<arrow::KeyValueMetadata>(stored)->Delete("ARROW:schema"));

        parquet::ArrowReaderProperties converting(false);
        converting.set_pre_buffer(false);
        const double rowBytes = 1 + unpackedBytes() / std::max(1.0, static_cast<double>(rows()));
        converting.set_batch_size(static_cast<std::int64_t>(std::clamp(1e6 / rowBytes, 64.0, 16384.0)));
        require(builder.memory_pool(arrow::system_memory_pool())->properties(converting)->Build(&m_file));
        m_batches = valueOf(m_file->GetRecordBatchReader());
    }

    std::shared_ptr<parquet::FileMetaData> m_footer;
    std::unique_ptr<parquet::arrow::FileReader> m_file;
    std::unique_ptr<arrow::RecordBatchReader> m_batches;
};

std::unique_ptr<ParquetReader> openArrowReader(const std::string &path)
{
    return std::make_unique<ArrowReader>(path);
}

} // namespace

extern "C" const ParquetPlugin alignscopeParquet{openArrowReader, openArrowWriter};

} // namespace alignscope

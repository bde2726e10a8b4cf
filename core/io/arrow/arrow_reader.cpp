#include "core/io/arrow/arrow_values.h"

#include <arrow/extension_type.h>
#include <arrow/io/file.h>
#include <arrow/ipc/reader.h>
#include <arrow/ipc/writer.h>
#include <arrow/util/base64.h>
#include <arrow/util/byte_size.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/statistics.h>

#include <algorithm>

namespace alignscope {
namespace {

/// Cuts the batches that a format gives to the size that is wanted.
class SlicingReader : public ParquetReader
{
public:
    std::vector<ParquetField> fields() const override { return m_layout->fields; }

    std::shared_ptr<const ParquetBatch> next(std::int64_t mostRows) override
    {
        while (!m_whole || m_taken == m_whole->num_rows()) {
            m_taken = 0;
            m_whole = nextWhole();
            if (!m_whole)
                return nullptr;
        }
        const std::shared_ptr<arrow::RecordBatch> slice = m_whole->Slice(m_taken, mostRows);
        m_taken += slice->num_rows();
        return std::make_shared<ArrowBatch>(slice, m_layout);
    }

    std::string metadata(const std::string &key) const override { return m_layout->metadata(key); }

protected:
    void setSchema(std::shared_ptr<arrow::Schema> schema)
    {
        m_layout = std::make_shared<ArrowLayout>(std::move(schema));
    }
    /// Validated. Null at the end.
    virtual std::shared_ptr<arrow::RecordBatch> nextWhole() = 0;

private:
    std::shared_ptr<const ArrowLayout> m_layout;
    std::shared_ptr<arrow::RecordBatch> m_whole;
    std::int64_t m_taken = 0;
};

/// Arrow writes a missing list of fixed size, but fails to read it back as one. As a plain list it reads.
std::shared_ptr<arrow::Field> withoutFixedLists(const std::shared_ptr<arrow::Field> &field)
{
    const arrow::DataType &type = *field->type();
    if (type.id() == arrow::Type::EXTENSION) {
        const auto stored = field->WithType(static_cast<const arrow::ExtensionType &>(type).storage_type());
        return stored->type()->id() == arrow::Type::FIXED_SIZE_LIST ? withoutFixedLists(stored) : field;
    }
    if (type.id() == arrow::Type::FIXED_SIZE_LIST)
        return field->WithType(arrow::list(type.field(0)));
    if (type.id() != arrow::Type::STRUCT)
        return field;
    arrow::FieldVector children = type.fields();
    std::transform(children.begin(), children.end(), children.begin(), withoutFixedLists);
    return field->WithType(arrow::struct_(children));
}

class ParquetFileReader : public SlicingReader
{
public:
    ParquetFileReader(const std::string &path, int mostColumns)
    {
        const auto file = valueOf(arrow::io::ReadableFile::Open(path, arrow::system_memory_pool()));
        m_footer = parquet::ReadMetaData(file);
        if (m_footer->num_columns() > mostColumns)
            throw std::length_error(std::to_string(m_footer->num_columns()));
        m_converting.set_pre_buffer(false);
        m_converting.set_arrow_extensions_enabled(true);
        std::shared_ptr<arrow::Schema> declared;
        require(parquet::arrow::FromParquetSchema(m_footer->schema(), m_converting, m_footer->key_value_metadata(),
                                                  &declared));
        setSchema(withoutMissingFixedLists(*declared));
        readFixedListsAsPlain(*declared);

        // A row group may hold gigabytes, so its pages are read as they are needed.
        parquet::ReaderProperties reading(arrow::system_memory_pool());
        reading.enable_buffered_stream();
        reading.set_buffer_size(std::clamp((1 << 25) / std::max(m_footer->num_columns(), 1), 1 << 10, 1 << 16));
        reading.set_page_checksum_verification(true);
        require(m_builder.Open(file, reading, m_footer));
        for (int group = 0; group < m_footer->num_row_groups(); ++group) {
            const auto chunks = m_footer->RowGroup(group);
            for (int column = 0; column < chunks->num_columns(); ++column) {
                const auto chunk = chunks->ColumnChunk(column);
                m_unpackedBytes += std::max({0.0, 4 * static_cast<double>(chunk->num_values()),
                                             static_cast<double>(chunk->total_uncompressed_size())});
            }
        }
    }

    std::optional<std::int64_t> rows() const override { return m_footer->num_rows(); }
    double unpackedBytes() const override { return m_unpackedBytes; }

private:
    static constexpr std::int64_t fewestBatchRows = 64;

    /// Such a column is written again as plain lists, which every reader opens.
    std::shared_ptr<arrow::Schema> withoutMissingFixedLists(const arrow::Schema &declared) const
    {
        arrow::FieldVector fields = declared.fields();
        for (int column = 0; column < m_footer->num_columns(); ++column) {
            const parquet::SchemaDescriptor &leaves = *m_footer->schema();
            if (leaves.Column(column)->max_repetition_level() == 0)
                continue;
            auto &field = fields.at(leaves.group_node()->FieldIndex(*leaves.GetColumnRoot(column)));
            for (int group = 0; group < m_footer->num_row_groups(); ++group) {
                const auto chunk = m_footer->RowGroup(group)->ColumnChunk(column);
                if (chunk->is_stats_set() && chunk->statistics()->null_count() > 0)
                    field = withoutFixedLists(field);
            }
        }
        return arrow::schema(fields, declared.metadata());
    }

    void readFixedListsAsPlain(const arrow::Schema &declared) const
    {
        arrow::FieldVector fields = declared.fields();
        std::transform(fields.begin(), fields.end(), fields.begin(), withoutFixedLists);
        const arrow::Schema plain(fields);
        if (const auto stored = m_footer->key_value_metadata(); stored && !plain.Equals(declared))
            require(std::const_pointer_cast<arrow::KeyValueMetadata>(stored)->Set(
                "ARROW:schema", arrow::util::base64_encode(valueOf(arrow::ipc::SerializeSchema(plain))->ToString())));
    }

    /// In the first rows. The footer does not tell, since a dictionary holds each text once.
    double textBytesInRow() const
    {
        std::vector<int> texts;
        for (int column = 0; column < m_footer->num_columns(); ++column) {
            const parquet::ColumnDescriptor &one = *m_footer->schema()->Column(column);
            if (one.physical_type() == parquet::Type::BYTE_ARRAY && one.max_repetition_level() == 0)
                texts.push_back(column);
        }
        if (texts.empty() || m_footer->num_row_groups() == 0)
            return 0;
        m_file->set_batch_size(fewestBatchRows);
        const auto first = valueOf(valueOf(m_file->GetRecordBatchReader({0}, texts))->Next());
        return first ? static_cast<double>(arrow::util::TotalBufferSize(*first)) / fewestBatchRows : 0;
    }

    std::shared_ptr<arrow::RecordBatch> nextWhole() override
    {
        if (!m_batches) {
            require(m_builder.memory_pool(arrow::system_memory_pool())->properties(m_converting)->Build(&m_file));
            const double rowBytes =
                1 + textBytesInRow() + m_unpackedBytes / std::max(1.0, static_cast<double>(m_footer->num_rows()));
            m_file->set_batch_size(
                static_cast<std::int64_t>(std::clamp<double>(1e6 / rowBytes, fewestBatchRows, 8192)));
            m_batches = valueOf(m_file->GetRecordBatchReader());
        }
        std::shared_ptr<arrow::RecordBatch> batch = valueOf(m_batches->Next());
        require(batch ? batch->Validate() : arrow::Status::OK());
        return batch;
    }

    std::shared_ptr<parquet::FileMetaData> m_footer;
    double m_unpackedBytes = 0;
    parquet::ArrowReaderProperties m_converting{false};
    parquet::arrow::FileReaderBuilder m_builder;
    std::unique_ptr<parquet::arrow::FileReader> m_file;
    std::unique_ptr<arrow::RecordBatchReader> m_batches;
};

/// Arrow's own two formats: a stream, and a file, which is also Feather.
class IpcReader : public SlicingReader
{
public:
    IpcReader(const std::string &path, int mostColumns)
    {
        const auto file = valueOf(arrow::io::ReadableFile::Open(path, arrow::system_memory_pool()));
        arrow::ipc::IpcReadOptions options;
        options.memory_pool = arrow::system_memory_pool();
        options.use_threads = false;
        const bool isStream = valueOf(file->Read(6))->ToString() != "ARROW1";
        if (isStream) {
            // This stream ends with the file, so a message that claims to be longer allocates nothing.
            const auto bounded = valueOf(arrow::io::RandomAccessFile::GetStream(file, 0, valueOf(file->GetSize())));
            m_stream = valueOf(arrow::ipc::RecordBatchStreamReader::Open(bounded, options));
        } else {
            m_file = valueOf(arrow::ipc::RecordBatchFileReader::Open(file, options));
            m_rows = valueOf(m_file->CountRows());
        }
        const std::shared_ptr<arrow::Schema> schema = isStream ? m_stream->schema() : m_file->schema();
        if (schema->num_fields() > mostColumns)
            throw std::length_error(std::to_string(schema->num_fields()));
        setSchema(schema);
    }

    std::optional<std::int64_t> rows() const override { return m_rows; }
    double unpackedBytes() const override { return m_unpackedBytes; }

private:
    std::shared_ptr<arrow::RecordBatch> nextWhole() override
    {
        if (m_file && m_nextBatch == m_file->num_record_batches())
            return nullptr;
        auto batch = valueOf(m_file ? m_file->ReadRecordBatch(m_nextBatch++) : m_stream->Next());
        if (!batch)
            return nullptr;
        // The buffers are the file's own bytes, so nothing has checked their offsets yet.
        require(batch->ValidateFull());
        m_unpackedBytes += static_cast<double>(batch->num_rows());
        for (const auto &column : batch->columns()) {
            if (column->type_id() != arrow::Type::DICTIONARY)
                m_unpackedBytes += static_cast<double>(arrow::util::TotalBufferSize(*column));
        }
        return batch;
    }

    std::shared_ptr<arrow::RecordBatchReader> m_stream;
    std::shared_ptr<arrow::ipc::RecordBatchFileReader> m_file;
    std::optional<std::int64_t> m_rows;
    int m_nextBatch = 0;
    double m_unpackedBytes = 0;
};

template <typename Reader>
std::unique_ptr<ParquetReader> openArrowReader(const std::string &path, int mostColumns)
{
    return std::make_unique<Reader>(path, mostColumns);
}

} // namespace

extern "C" const ParquetPlugin alignscopeParquet{openArrowReader<ParquetFileReader>, openArrowReader<IpcReader>,
                                                 openArrowWriter};

} // namespace alignscope

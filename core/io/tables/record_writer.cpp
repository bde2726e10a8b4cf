#include "core/io/tables/record_writer.h"

#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/tables/arrow_table.h"
#include "core/io/tables/pandas_metadata.h"

#include <utility>

namespace alignscope {
namespace {

/// The old names if there are as many, and otherwise their numbering carried on: "c1" to "c10", or "0" to "9".
std::vector<std::string> namesOfValues(const std::vector<std::string> &old, Index width,
                                       const std::vector<RawColumn> &others)
{
    if (std::ssize(old) == width)
        return old;
    const size_t digits = old.front().find_last_not_of("0123456789") + 1;
    const std::optional<Index> start =
        old.front().size() - digits < 10 ? parseCount(old.front().substr(digits)) : std::nullopt;
    std::vector<std::string> names;
    names.reserve(width);
    for (Index i = 0; i < width; ++i)
        names.push_back(
            unusedColumnName(concat(start ? old.front().substr(0, digits) : "x", start.value_or(1) + i), others));
    return names;
}

class ParquetRecordWriter : public RecordWriter
{
public:
    explicit ParquetRecordWriter(const Path &path) : m_path(path), m_file(path)
    {
        call([&] { m_writer = parquetPlugin(path).openWriter(m_file.draft()); });
    }

    void add(const VectorTable &block, const TableOrigin &origin, const Matrix &vectors) override
    {
        const OutputColumns columns(block, origin, vectors.cols());
        if (m_columns.value_or(columns.all.size()) != columns.all.size())
            throw fileError(m_path,
                            concat("cannot get the column ", inQuotes(block.columns[origin.ownColumns - 1].name),
                                   ", which turns up only after many rows: write JSON Lines"));
        const bool isFirst = !std::exchange(m_columns, columns.all.size());
        ParquetRows rows{nullptr,
                         0,
                         columns.all,
                         columns.vectorPlace,
                         columns.valueNames,
                         columns.isList,
                         vectors.data(),
                         vectors.rows(),
                         vectors.cols()};
        if (origin.batches.empty()) {
            call([&] { m_writer->write(rows); });
            return;
        }
        // The file's own columns pass through with their types, and no others join them.
        rows.replacedFields = std::max<size_t>(origin.valueNames.size(), 1);
        rows.vectorPlace = origin.vectorPlace;
        rows.columns.clear();
        if (const std::string pandas = isFirst ? origin.batches.front()->metadata("pandas") : ""; !pandas.empty())
            rows.pandasMetadata =
                withNewColumns(pandas, columns.isList ? std::vector{block.vectorColumn} : origin.valueNames,
                               columns.valueNames, columns.isList);
        Index done = 0;
        for (const std::shared_ptr<const ParquetBatch> &batch : origin.batches) {
            rows.original = batch.get();
            rows.rows = std::min(batch->rows(), vectors.rows() - done);
            rows.values = vectors.data() + done * vectors.cols();
            if (rows.rows > 0)
                call([&] { m_writer->write(rows); });
            done += rows.rows;
        }
    }

    void commit() override
    {
        call([&] { m_writer->close(); });
        m_file.commit();
    }

private:
    void call(const std::function<void()> &work) const { callParquet(m_path, "cannot be written", work); }

    Path m_path;
    OutputFile m_file;
    std::unique_ptr<ParquetWriter> m_writer;
    std::optional<size_t> m_columns;
};

} // namespace

bool alwaysKeepsColumns(const Path &path)
{
    const std::string extension = extensionOf(path);
    return extension == ".parquet" || extension == ".jsonl" || extension == ".ndjson" || extension == ".h5ad";
}

bool canKeepColumns(const Path &path)
{
    return alwaysKeepsColumns(path) || extensionOf(path) == ".csv" || extensionOf(path) == ".tsv";
}

std::unique_ptr<RecordWriter> openRecordWriter(const RecordOutput &output, const VectorTable &firstBlock,
                                               const TableOrigin &origin, Index width)
{
    if (extensionOf(output.path) == ".parquet")
        return std::make_unique<ParquetRecordWriter>(output.path);
    if (extensionOf(output.path) != ".h5ad")
        return openTextRecordWriter(output.path, firstBlock, origin, width);
    if (firstBlock.format != "anndata")
        throw fileError(output.path, "AnnData is written only as a copy of an AnnData input: use .parquet or .csv");
    return openAnnDataWriter(output, width);
}

OutputColumns::OutputColumns(const VectorTable &block, const TableOrigin &origin, Index width)
    : labels{unusedColumnName("label", block.columns)},
      vectorPlace(origin.ownColumns > 0 ? origin.vectorPlace : block.columns.size()), isList(origin.valueNames.empty())
{
    if (block.labelColumn.empty() && (origin.hasLabels || block.vectorColumn.empty())) {
        for (const std::string &label : block.labels)
            labels.cells.push_back({label, Cell::Type::Text});
        all.push_back(&labels);
        ++vectorPlace;
    }
    for (const RawColumn &column : block.columns)
        all.push_back(&column);
    const bool isNamed = !block.vectorColumn.empty() && !origin.namesDataSet;
    valueNames = isList ? std::vector{unusedColumnName(isNamed ? block.vectorColumn : "embedding", block.columns)}
                        : namesOfValues(origin.valueNames, width, block.columns);
}

} // namespace alignscope

#include "core/io/tables/arrow_table.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/limits.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/list_cell.h"
#include "core/io/tables/pandas_metadata.h"
#include "core/io/vectors/text_vectors.h"

#include <dlfcn.h>

#include <cmath>

namespace alignscope {
namespace {

bool holdsLists(const ParquetField &field)
{
    return field.kind == StoredType::RealList || field.kind == StoredType::WholeList;
}

bool looksLikeParquet(std::string_view head)
{
    return head.starts_with("PAR1\x15") || (head.starts_with("PAR1") && head.find('\0') != std::string_view::npos);
}

class ArrowRowReader
{
public:
    ArrowRowReader(Path name, size_t fileBytes, ParquetReader &reader, RowCollector &rows)
        : m_name(std::move(name)), m_fileBytes(fileBytes), m_reader(reader), m_fields(reader.fields()), m_rows(rows),
          m_index(pandasIndexIn(reader.metadata("pandas"), reader.rows()))
    {
    }

    void read(const std::optional<ColumnRequest> &request)
    {
        const auto isNumber = [](const auto &one) {
            return one.kind == StoredType::Real || one.kind == StoredType::Whole;
        };
        if (m_fields.size() - std::count_if(m_fields.begin(), m_fields.end(), isNumber) > limits::columns + 1)
            throw tooManyColumns(m_name);
        std::shared_ptr<const ParquetBatch> batch = nextBatch(probeLines);
        if (!batch)
            return;
        m_chosen = collectColumns(description(*batch), request, m_rows);
        if (m_chosen.values.contains(std::ssize(m_fields)))
            throw fileError(m_name, "its index cannot be a part of the vectors");
        m_rows.origin().endsWithRangeIndex = m_index.range.has_value();
        m_countsLists = request && !m_rows.wantsOrigin();
        while (batch) {
            const Index count = std::min(batch->rows(), m_rows.wanted());
            if (m_chosen.isList)
                checkLists(*batch, count);
            MatrixSpan values = m_rows.add(count);
            if (m_rows.wantsOrigin())
                m_rows.origin().batches.push_back(batch);
            // Sparse vectors are far larger as rows than in their batch.
            const Index mostRows = (1 << 22) / (m_rows.width() > 0 ? m_rows.width() : limits::dimensions);
            // Decoding a batch takes about as long as storing one, so they go side by side.
            std::shared_ptr<const ParquetBatch> next;
            parallelFor(2, [&](Index task, int) {
                if (task == 0) {
                    next = m_rows.wanted() > 0 ? nextBatch(mostRows) : nullptr;
                    return;
                }
                m_chosen.isList ? copyLists(*batch, values) : copyNumbers(*batch, values);
                addCells(*batch, count);
            });
            batch = next;
            WorkScope::current().report(
                static_cast<double>(m_rows.count())
                / static_cast<double>(std::max(m_rows.count(), m_rows.expected().value_or(2 * m_rows.count()))));
        }
    }

private:
    std::shared_ptr<const ParquetBatch> nextBatch(Index mostRows) const
    {
        checkUnpackedSize(m_name, std::max(m_reader.unpackedBytes(), static_cast<double>(m_reader.rows().value_or(0))),
                          m_fileBytes);
        return m_reader.next(mostRows);
    }

    Cell indexCell(Index row) const
    {
        return {std::to_string(m_index.range->start + row * m_index.range->step), Cell::Type::Number};
    }

    /// The fields, and after them an index that is only in the metadata.
    TableDescription description(const ParquetBatch &first) const
    {
        TableDescription table{m_name};
        for (size_t field = 0; field < m_fields.size(); ++field) {
            const auto &[name, kind, undecoded] = m_fields[field];
            ColumnDescription &column = table.columns.emplace_back(
                ColumnDescription{name,
                                  kind,
                                  {},
                                  {},
                                  m_index.columns.contains(name) || (namesBareIndex(name) && kind != StoredType::Real),
                                  undecoded});
            for (Index row = 0; row < first.rows(); ++row) {
                if (!holdsLists(m_fields[field]))
                    column.first.push_back(first.cell(field, row));
                else if (const Index length = first.listLength(field, row); length > 0)
                    column.lengths.push_back(length);
            }
        }
        if (m_index.range) {
            table.columns.push_back({.name = m_index.range->name, .type = StoredType::Whole, .isIndex = true});
            for (Index row = 0; row < first.rows(); ++row)
                table.columns.back().first.push_back(indexCell(row));
        }
        return table;
    }

    bool listsAreText() const { return !holdsLists(m_fields[m_chosen.values.first]); }

    Index listLength(const ParquetBatch &batch, Index row) const
    {
        return listsAreText() ? std::ssize(m_parsedLists[row]) : batch.listLength(m_chosen.values.first, row);
    }

    /// The first that is not missing sets the width.
    void checkLists(const ParquetBatch &batch, Index count)
    {
        m_parsedLists.resize(listsAreText() ? count : 0);
        for (Index row = 0; row < count; ++row) {
            std::optional<std::string> problem;
            if (listsAreText())
                problem = readList(batch.cell(m_chosen.values.first, row).text, m_parsedLists[row]);
            const Index length = problem ? 0 : listLength(batch, row);
            if (length > 0 && m_rows.width() == 0)
                m_rows.setWidth(length);
            if (length > 0 && length != m_rows.width())
                problem = concat(counted(m_rows.width(), "value"), " expected, ", length, " found");
            if (problem)
                throw fileError(m_name, concat("row ", m_rows.count() + row + 1, ": ", *problem));
        }
    }

    void copyLists(const ParquetBatch &batch, MatrixSpan values) const
    {
        for (Index row = 0; row < values.rows(); ++row) {
            if (listLength(batch, row) == 0)
                values.row(row).setConstant(NAN);
            else if (listsAreText())
                std::copy(m_parsedLists[row].begin(), m_parsedLists[row].end(), values.row(row).data());
            else
                batch.copyList(m_chosen.values.first, row, values.row(row).data());
        }
    }

    void copyNumbers(const ParquetBatch &batch, MatrixSpan values) const
    {
        for (Index column = 0; column < values.cols(); ++column)
            batch.copyNumbers(m_chosen.values.first + column, values.rows(), values.data() + column, values.cols());
    }

    Cell cellAt(const ParquetBatch &batch, size_t field, Index row) const
    {
        // As text, a second column of vectors would take three times the memory of the first.
        constexpr Index longestShownList = 32;
        const Index length = m_countsLists && holdsLists(m_fields[field]) ? batch.listLength(field, row) : 0;
        return length > longestShownList ? Cell{'[' + std::to_string(length) + " numbers]", Cell::Type::Text}
                                         : batch.cell(field, row);
    }

    void addCells(const ParquetBatch &batch, Index count)
    {
        for (size_t field = 0; field < m_chosen.places.size(); ++field) {
            for (Index row = 0; row < count && m_chosen.places[field]; ++row)
                m_rows.addCell(*m_chosen.places[field],
                               field < m_fields.size() ? cellAt(batch, field, row)
                                                       : indexCell(m_rows.count() - count + row));
        }
    }

    Path m_name;
    size_t m_fileBytes;
    ParquetReader &m_reader;
    std::vector<ParquetField> m_fields;
    RowCollector &m_rows;
    PandasIndex m_index;
    CollectedColumns m_chosen;
    bool m_countsLists = false;
    std::vector<std::vector<float>> m_parsedLists; ///< Of the current batch, if the lists are text.
};

} // namespace

bool looksLikeArrowTable(std::string_view head)
{
    using namespace std::string_view_literals;
    // A stream starts with the mark of a message, and that message's length, a multiple of 8.
    const bool isStream =
        head.size() > 8 && head.starts_with("\xff\xff\xff\xff") && head[4] % 8 == 0 && head[7] == '\0';
    return looksLikeParquet(head) || isStream || head.starts_with("ARROW1\0"sv);
}

const ParquetPlugin &parquetPlugin(const Path &path)
{
    static const Path module = programPath().parent_path().parent_path() / "lib/alignscope/alignscope-parquet.so";
    if (std::error_code ignored; !std::filesystem::exists(module, ignored))
        throw fileError(
            path,
            "is Parquet or Arrow, but this Alignscope was built without Apache Arrow, which that needs. Build it with "
            "./dev, or use JSON Lines or CSV");
    // It is never closed, and opening it again only counts up.
    void *handle = dlopen(module.c_str(), RTLD_LAZY | RTLD_LOCAL);
    const void *plugin = handle != nullptr ? dlsym(handle, "alignscopeParquet") : nullptr;
    if (plugin == nullptr)
        throw fileError(
            path, concat("is Parquet or Arrow, but Apache Arrow, which that needs, cannot be loaded: ", dlerror()));
    return *static_cast<const ParquetPlugin *>(plugin);
}

void callParquet(const Path &path, std::string_view failure, const std::function<void()> &call)
{
    try {
        call();
    } catch (const Error &) {
        throw;
    } catch (const Cancelled &) {
        throw;
    } catch (const std::bad_alloc &) {
        throw;
    } catch (const std::exception &error) {
        const std::string_view reason = error.what();
        throw fileError(path, concat(failure, ": ", displayText(reason.substr(0, reason.find('\n')))));
    }
}

void readArrowTable(InputFile &file, const std::optional<ColumnRequest> &request, RowCollector &rows)
{
    const ParquetPlugin &plugin = parquetPlugin(file.path());
    const bool isParquet = looksLikeParquet(file.head());
    const SeekableFile seekable(file);
    const std::string failure =
        concat("cannot be read as ", isParquet ? "Parquet" : "Arrow", ", and may be damaged or cut off");
    callParquet(file.path(), failure, [&] {
        std::unique_ptr<ParquetReader> reader;
        try {
            reader = (isParquet ? plugin.openParquet : plugin.openIpc)(seekable.path(), limits::arrowColumns);
        } catch (const std::length_error &columns) {
            throw fileError(file.path(),
                            concat("has ", columns.what(), " columns, beyond the limit of ",
                                   counted(limits::arrowColumns, "column"),
                                   ": save the vectors as one column of lists"));
        }
        if (reader->rows().value_or(0) < 0)
            throw std::runtime_error("its number of rows is impossible");
        rows.beginWithoutWidth(isParquet ? "parquet" : "arrow", reader->rows());
        ArrowRowReader(file.path(), std::filesystem::file_size(seekable.path()), *reader, rows).read(request);
    });
}

} // namespace alignscope

#include "core/io/tables/parquet.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/tables/column_choice.h"
#include "core/io/tables/list_cell.h"
#include "core/io/vectors/text_vectors.h"

#include <dlfcn.h>

#include <cmath>

namespace alignscope {
namespace {

bool holdsLists(const ParquetField &field)
{
    return field.kind == StoredType::RealList || field.kind == StoredType::WholeList;
}

class ParquetRowReader
{
public:
    ParquetRowReader(Path name, ParquetReader &reader, RowCollector &rows)
        : m_name(std::move(name)), m_reader(reader), m_fields(reader.fields()), m_rows(rows)
    {
    }

    void read(const std::optional<std::string> &vectorColumn)
    {
        m_rows.beginWithoutWidth("parquet", m_reader.rows());
        std::shared_ptr<const ParquetBatch> batch = m_reader.next();
        if (!batch)
            return;
        std::vector<TypedColumn> columns;
        for (size_t field = 0; field < m_fields.size(); ++field) {
            TypedColumn &column = columns.emplace_back(TypedColumn{m_fields[field].name, m_fields[field].kind});
            for (Index row = 0; row < std::min<Index>(batch->rows(), probeLines) && !holdsLists(m_fields[field]); ++row)
                column.first.push_back(batch->cell(field, row));
        }
        m_chosen = chooseColumns(m_name, std::move(columns), vectorColumn, m_rows);
        if (vectorColumn && !m_chosen.isList)
            m_rows.setWidth(m_chosen.values.count);
        while (batch) {
            const Index count = std::min(batch->rows(), m_rows.wanted());
            if (m_chosen.isList)
                checkLists(*batch, count);
            MatrixSpan values = m_rows.add(count);
            if (m_rows.wantsOrigin())
                m_rows.origin().batches.push_back(batch);
            // Decoding a batch takes about as long as storing one, so they go side by side.
            std::shared_ptr<const ParquetBatch> next;
            parallelFor(2, [&](Index task, int) {
                if (task == 0) {
                    next = m_rows.wanted() > 0 ? m_reader.next() : nullptr;
                    return;
                }
                m_chosen.isList ? copyLists(*batch, values) : copyNumbers(*batch, values);
                addCells(*batch, count);
            });
            batch = next;
            WorkScope::current().report(static_cast<double>(m_rows.count())
                                        / static_cast<double>(std::max(m_rows.count(), *m_rows.expected())));
        }
    }

private:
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

    void addCells(const ParquetBatch &batch, Index count)
    {
        for (size_t field = 0; field < m_fields.size(); ++field) {
            if (!m_chosen.collected[field])
                continue;
            std::vector<Cell> &cells = m_rows.cellsOf(*m_chosen.collected[field]);
            for (Index row = 0; row < count; ++row)
                cells.push_back(batch.cell(field, row));
        }
    }

    Path m_name;
    ParquetReader &m_reader;
    std::vector<ParquetField> m_fields;
    RowCollector &m_rows;
    ChosenColumns m_chosen;
    std::vector<std::vector<float>> m_parsedLists; ///< Of the current batch, if the lists are text.
};

} // namespace

bool looksLikeParquet(std::string_view head)
{
    return head.starts_with("PAR1\x15") || (head.starts_with("PAR1") && head.find('\0') != std::string_view::npos);
}

const ParquetPlugin &parquetPlugin(const Path &path)
{
    static const Path module = programPath().parent_path().parent_path() / "lib/alignscope/alignscope-parquet.so";
    if (std::error_code ignored; !std::filesystem::exists(module, ignored))
        throw fileError(
            path,
            "is Parquet, but this Alignscope was built without Apache Arrow, which that needs. Build it with "
            "./dev, or use JSON Lines or CSV");
    // It is never closed, and opening it again only counts up.
    void *handle = dlopen(module.c_str(), RTLD_LAZY | RTLD_LOCAL);
    const void *plugin = handle != nullptr ? dlsym(handle, "alignscopeParquet") : nullptr;
    if (plugin == nullptr)
        throw fileError(path, concat("is Parquet, but Apache Arrow, which that needs, cannot be loaded: ", dlerror()));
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

void readParquet(InputFile &file, const std::optional<std::string> &vectorColumn, RowCollector &rows)
{
    const ParquetPlugin &plugin = parquetPlugin(file.path());
    const SeekableFile seekable(file);
    callParquet(file.path(), "cannot be read as Parquet, and may be damaged or cut off", [&] {
        const std::unique_ptr<ParquetReader> reader = plugin.openReader(seekable.path());
        if (reader->rows() < 0)
            throw std::runtime_error("its number of rows is impossible");
        checkUnpackedSize(file.path(), std::max(reader->unpackedBytes(), static_cast<double>(reader->rows())),
                          std::filesystem::file_size(seekable.path()));
        ParquetRowReader(file.path(), *reader, rows).read(vectorColumn);
    });
}

} // namespace alignscope

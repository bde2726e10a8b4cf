#include "core/io/arrow/arrow_values.h"

#include <arrow/array/builder_base.h>
#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_nested.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/io/file.h>
#include <arrow/util/utf8.h>
#include <parquet/arrow/writer.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace alignscope {
namespace {

using TypePtr = std::shared_ptr<arrow::DataType>;

template <typename Number>
std::optional<Number> numberIn(const Cell &cell)
{
    Number number{};
    const auto [end, error] = std::from_chars(cell.text.data(), cell.text.data() + cell.text.size(), number);
    return cell.type == Cell::Type::Number && error == std::errc() && end == cell.text.data() + cell.text.size()
        ? std::optional(number)
        : std::nullopt;
}

/// A whole number that a double would round, such as a long id, is none.
std::optional<double> realIn(const Cell &cell)
{
    return cell.text.size() > 15 && cell.text.find_first_of(".eE") == std::string::npos ? std::nullopt
                                                                                        : numberIn<double>(cell);
}

std::optional<bool> truthIn(const Cell &cell)
{
    return cell.type == Cell::Type::Literal && (cell.text == "true" || cell.text == "false")
        ? std::optional(cell.text == "true")
        : std::nullopt;
}

std::optional<std::string_view> validTextIn(const Cell &cell)
{
    return arrow::util::ValidateUTF8(cell.text) ? std::optional<std::string_view>(cell.text) : std::nullopt;
}

/// The narrowest that holds all cells. Text stays text, so that an id such as 007 keeps its zeros.
TypePtr typeOfCells(const std::vector<Cell> &cells)
{
    const auto isMissing = [](const Cell &cell) { return cell.type == Cell::Type::Missing; };
    const auto allAre = [&](auto valueIn) {
        return std::all_of(cells.begin(), cells.end(),
                           [&](const Cell &cell) { return isMissing(cell) || valueIn(cell).has_value(); });
    };
    if (std::all_of(cells.begin(), cells.end(), isMissing))
        return arrow::utf8();
    return allAre(numberIn<std::int64_t>) ? arrow::int64()
        : allAre(realIn)                  ? arrow::float64()
        : allAre(truthIn)                 ? arrow::boolean()
        : allAre(validTextIn)             ? arrow::utf8()
                                          : arrow::binary();
}

std::shared_ptr<arrow::Array> arrayOfCells(const std::vector<Cell> &cells, const arrow::Field &field)
{
    const auto build = [&](auto builder, auto valueIn) {
        for (const Cell &cell : cells) {
            const auto value = valueIn(cell);
            if (cell.type != Cell::Type::Missing && !value)
                throw std::runtime_error("the column \"" + field.name() + "\" began as " + field.type()->ToString()
                                         + ", but later holds \"" + cell.text.substr(0, 48)
                                         + "\": write JSON Lines or CSV, whose columns have no one type");
            require(cell.type == Cell::Type::Missing ? builder.AppendNull() : builder.Append(*value));
        }
        return valueOf(builder.Finish());
    };
    arrow::MemoryPool *pool = arrow::system_memory_pool();
    switch (field.type()->id()) {
    case arrow::Type::INT64:
        return build(arrow::Int64Builder(pool), numberIn<std::int64_t>);
    case arrow::Type::DOUBLE:
        return build(arrow::DoubleBuilder(pool), realIn);
    case arrow::Type::BOOL:
        return build(arrow::BooleanBuilder(pool), truthIn);
    case arrow::Type::STRING:
        return build(arrow::StringBuilder(pool), validTextIn);
    default:
        return build(arrow::BinaryBuilder(pool),
                     [](const Cell &cell) { return std::optional<std::string_view>(cell.text); });
    }
}

/// The original's kind of list and its doubles are kept. All other numbers become floats.
TypePtr typeOfVectors(const ParquetRows &rows, const TypePtr &original)
{
    const arrow::Type::type id = original ? original->id() : arrow::Type::NA;
    const bool wasList = id == arrow::Type::LIST || id == arrow::Type::LARGE_LIST || id == arrow::Type::FIXED_SIZE_LIST;
    const bool wasDouble = (wasList ? original->field(0)->type()->id() : id) == arrow::Type::DOUBLE;
    const TypePtr number = wasDouble ? arrow::float64() : arrow::float32();
    const auto item = wasList ? original->field(0)->WithType(number) : arrow::field("element", number);
    return !rows.isList                      ? number
        : id == arrow::Type::FIXED_SIZE_LIST ? arrow::fixed_size_list(item, static_cast<int>(rows.width))
        : id == arrow::Type::LARGE_LIST      ? arrow::large_list(item)
                                             : arrow::list(item);
}

void appendNumbers(arrow::ArrayBuilder &builder, const float *values, std::int64_t count)
{
    require(builder.type()->id() == arrow::Type::FLOAT
                ? static_cast<arrow::FloatBuilder &>(builder).AppendValues(values, count)
                : static_cast<arrow::DoubleBuilder &>(builder).AppendValues(values, values + count));
}

/// All lists, or for plain columns the one of that `dimension`.
std::shared_ptr<arrow::Array> arrayOfVectors(const ParquetRows &rows, const TypePtr &type, size_t dimension)
{
    const std::unique_ptr<arrow::ArrayBuilder> builder = valueOf(arrow::MakeBuilder(type, arrow::system_memory_pool()));
    const auto appendList = [&](auto &lists, const float *values) {
        require(lists.Append());
        appendNumbers(*lists.value_builder(), values, rows.width);
    };
    for (const float *row = rows.values; row < rows.values + rows.rows * rows.width; row += rows.width) {
        if (std::isnan(*row))
            require(builder->AppendNull());
        else if (!rows.isList)
            appendNumbers(*builder, row + dimension, 1);
        else if (type->id() == arrow::Type::FIXED_SIZE_LIST)
            appendList(static_cast<arrow::FixedSizeListBuilder &>(*builder), row);
        else if (type->id() == arrow::Type::LARGE_LIST)
            appendList(static_cast<arrow::LargeListBuilder &>(*builder), row);
        else
            appendList(static_cast<arrow::ListBuilder &>(*builder), row);
    }
    return valueOf(builder->Finish());
}

class ArrowWriter : public ParquetWriter
{
public:
    explicit ArrowWriter(const std::string &path) : m_output(valueOf(arrow::io::FileOutputStream::Open(path)))
    {
        arrow::util::InitializeUTF8();
    }

    void write(const ParquetRows &rows) override
    {
        const auto *original =
            rows.original != nullptr ? &static_cast<const ArrowBatch *>(rows.original)->batch() : nullptr;
        if (!m_file)
            begin(rows, original);
        arrow::ArrayVector arrays =
            original != nullptr ? original->Slice(0, rows.rows)->columns() : arrow::ArrayVector();
        const auto place = static_cast<std::ptrdiff_t>(rows.vectorPlace);
        if (original != nullptr)
            arrays.erase(arrays.begin() + place,
                         arrays.begin() + place + static_cast<std::ptrdiff_t>(rows.replacedFields));
        for (size_t i = 0; i < rows.columns.size(); ++i)
            arrays.push_back(arrayOfCells(rows.columns[i]->cells, *m_cellFields.at(i)));
        for (size_t i = 0; i < rows.valueNames.size(); ++i)
            arrays.insert(arrays.begin() + place + static_cast<std::ptrdiff_t>(i),
                          arrayOfVectors(rows, m_vectorType, i));
        require(m_file->WriteRecordBatch(*arrow::RecordBatch::Make(m_file->schema(), rows.rows, arrays)));
    }

    void close() override
    {
        require(m_file->Close());
        require(m_output->Close());
    }

private:
    void begin(const ParquetRows &rows, const arrow::RecordBatch *original)
    {
        arrow::FieldVector fields = original != nullptr ? original->schema()->fields() : arrow::FieldVector();
        const auto place = static_cast<std::ptrdiff_t>(rows.vectorPlace);
        m_vectorType = typeOfVectors(rows, original != nullptr ? fields[place]->type() : nullptr);
        if (original != nullptr)
            fields.erase(fields.begin() + place,
                         fields.begin() + place + static_cast<std::ptrdiff_t>(rows.replacedFields));
        for (const RawColumn *column : rows.columns)
            fields.push_back(m_cellFields.emplace_back(arrow::field(column->name, typeOfCells(column->cells))));

        // A row group is held in memory until it is full. Vectors gain nothing from a dictionary.
        parquet::WriterProperties::Builder writing;
        writing.memory_pool(arrow::system_memory_pool())
            ->compression(arrow::Compression::SNAPPY)
            ->enable_page_checksum();
        writing.max_row_group_length(std::clamp<std::int64_t>((1 << 23) / rows.width, 1, 100'000))
            ->disable_dictionary();
        for (const auto &field : fields)
            writing.enable_dictionary(field->name());
        for (size_t i = 0; i < rows.valueNames.size(); ++i)
            fields.insert(fields.begin() + place + static_cast<std::ptrdiff_t>(i),
                          arrow::field(rows.valueNames[i], m_vectorType));
        const arrow::Schema schema(fields, original != nullptr ? original->schema()->metadata() : nullptr);
        m_file = valueOf(
            parquet::arrow::FileWriter::Open(schema, arrow::system_memory_pool(), m_output, writing.build(),
                                             parquet::ArrowWriterProperties::Builder().store_schema()->build()));
    }

    std::shared_ptr<arrow::io::FileOutputStream> m_output;
    std::unique_ptr<parquet::arrow::FileWriter> m_file;
    TypePtr m_vectorType;
    arrow::FieldVector m_cellFields;
};

} // namespace

std::unique_ptr<ParquetWriter> openArrowWriter(const std::string &path)
{
    return std::make_unique<ArrowWriter>(path);
}

} // namespace alignscope

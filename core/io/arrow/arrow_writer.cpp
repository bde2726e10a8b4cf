#include "core/io/arrow/arrow_values.h"

#include <arrow/array/builder_base.h>
#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_nested.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/compute/cast.h>
#include <arrow/io/file.h>
#include <arrow/util/bitmap_ops.h>
#include <arrow/util/key_value_metadata.h>
#include <arrow/util/utf8.h>
#include <parquet/arrow/writer.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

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

std::shared_ptr<arrow::Array> arrayOfCells(const CellList &cells, const arrow::Field &field)
{
    const auto build = [&](auto builder, auto valueIn) {
        for (size_t row = 0; row < cells.size(); ++row) {
            const Cell &cell = cells[row];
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
    if (original && isSparkVector(*original))
        return original;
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

/// A dense one.
void appendSparkVector(arrow::StructBuilder &builder, const float *values, std::int64_t count)
{
    require(builder.Append());
    require(static_cast<arrow::Int8Builder *>(builder.field_builder(0))->Append(1));
    require(builder.field_builder(1)->AppendNull());
    require(builder.field_builder(2)->AppendNull());
    auto &lists = static_cast<arrow::ListBuilder &>(*builder.field_builder(3));
    require(lists.Append());
    appendNumbers(*lists.value_builder(), values, count);
}

/// All lists, or for plain columns the one of that `dimension`.
std::shared_ptr<arrow::Array> arrayOfVectors(const ParquetRows &rows, const TypePtr &type, size_t dimension)
{
    const std::unique_ptr<arrow::ArrayBuilder> builder = valueOf(arrow::MakeBuilder(type, arrow::system_memory_pool()));
    const auto appendList = [&](auto &lists, const float *values) {
        require(lists.Append());
        appendNumbers(*lists.value_builder(), values, rows.width);
    };
    const auto wasMissing = [&](std::int64_t row) {
        return static_cast<const ArrowBatch *>(rows.original)->field(rows.vectorPlace).IsNull(row);
    };
    for (const float *row = rows.values; row < rows.values + rows.rows * rows.width; row += rows.width) {
        // Many a reader fails on a missing list of fixed size, so there is one only where the input had it.
        if (std::isnan(*row) && (type->id() != arrow::Type::FIXED_SIZE_LIST || wasMissing(builder->length())))
            require(builder->AppendNull());
        else if (type->id() == arrow::Type::STRUCT)
            appendSparkVector(static_cast<arrow::StructBuilder &>(*builder), row, rows.width);
        else if (!rows.isList && type->id() == arrow::Type::FLOAT)
            require(static_cast<arrow::FloatBuilder &>(*builder).Append(row[dimension]));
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

/// The struct with `vectors` at that path below it.
std::shared_ptr<arrow::Array> withMember(const std::shared_ptr<arrow::Array> &array, std::span<const int> path,
                                         const std::shared_ptr<arrow::Array> &vectors)
{
    if (path.empty())
        return vectors;
    arrow::ArrayVector members = static_cast<const arrow::StructArray &>(*array).fields();
    arrow::FieldVector fields = array->type()->fields();
    members[path[0]] = withMember(members[path[0]], path.subspan(1), vectors);
    fields[path[0]] = fields[path[0]]->WithType(members[path[0]]->type())->WithNullable(true);
    const auto present = array->null_count() == 0
        ? nullptr
        : valueOf(arrow::internal::CopyBitmap(arrow::system_memory_pool(), array->null_bitmap_data(), array->offset(),
                                              array->length()));
    return valueOf(arrow::StructArray::Make(members, fields, present));
}

struct Columns
{
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;

    void add(const std::shared_ptr<arrow::Field> &field, const std::shared_ptr<arrow::Array> &array)
    {
        fields.push_back(field);
        arrays.push_back(array);
    }

    void addVectors(const ParquetRows &rows, const TypePtr &type)
    {
        for (size_t i = 0; i < rows.valueNames.size(); ++i)
            add(arrow::field(rows.valueNames[i], type), arrayOfVectors(rows, type, i));
    }
};

/// Parquet's writer fails on the categories of polars, whose values are views.
TypePtr writableType(const TypePtr &type)
{
    const auto *coded = dynamic_cast<const arrow::DictionaryType *>(type.get());
    return coded != nullptr && coded->value_type()->id() == arrow::Type::STRING_VIEW
        ? arrow::dictionary(coded->index_type(), arrow::utf8(), coded->ordered())
        : type;
}

/// The original's columns, in the types that its file declared, around the new vectors.
Columns columnsAroundVectors(const ParquetRows &rows, const ArrowBatch &original)
{
    const arrow::Schema &declared = *original.layout().declared;
    const std::vector<std::vector<int>> &paths = original.layout().paths;
    const std::vector<int> &path = paths[rows.vectorPlace];
    for (size_t i = 0; i < rows.replacedFields && !rows.isList; ++i) {
        if (paths[rows.vectorPlace + i].size() > 1)
            throw std::runtime_error("the vectors are members of a struct, one for each dimension: write JSON Lines");
    }
    const TypePtr type = typeOfVectors(rows, valueOf(arrow::FieldPath(path).Get(declared))->type());
    Columns columns;
    for (int column = 0; column < declared.num_fields(); ++column) {
        const bool isReplaced = column >= path[0] && column < path[0] + static_cast<int>(rows.replacedFields);
        if (isReplaced && path.size() == 1) {
            if (column == path[0])
                columns.addVectors(rows, type);
            continue;
        }
        const std::shared_ptr<arrow::Field> &field = declared.field(column);
        std::shared_ptr<arrow::Array> array = original.batch().column(column)->Slice(0, rows.rows);
        if (const TypePtr written = writableType(field->type()); !array->type()->Equals(written))
            array = valueOf(arrow::compute::Cast(*array, written));
        if (isReplaced)
            array = withMember(array, std::span(path).subspan(1), arrayOfVectors(rows, type, 0));
        columns.add(field->WithType(array->type()), array);
    }
    return columns;
}

/// Spark and Hugging Face keep their own account of the types, which is dropped if it no longer holds.
std::shared_ptr<const arrow::KeyValueMetadata> metadataFor(const Columns &columns, const ParquetRows &rows,
                                                           const arrow::Schema &declared)
{
    const bool sameTypes =
        std::equal(columns.fields.begin(), columns.fields.end(), declared.fields().begin(), declared.fields().end(),
                   [](const auto &a, const auto &b) { return a->name() == b->name() && a->type()->Equals(b->type()); });
    const auto kept = std::make_shared<arrow::KeyValueMetadata>();
    for (std::int64_t i = 0; declared.metadata() && i < declared.metadata()->size(); ++i) {
        const std::string &key = declared.metadata()->key(i);
        if (key == "pandas" && !sameTypes && !rows.pandasMetadata.empty())
            kept->Append(key, rows.pandasMetadata);
        else if (sameTypes || (key != "huggingface" && key != "org.apache.spark.sql.parquet.row.metadata"))
            kept->Append(key, declared.metadata()->value(i));
    }
    return kept->size() > 0 ? kept : nullptr;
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
        const auto *original = static_cast<const ArrowBatch *>(rows.original);
        const Columns columns = original != nullptr ? columnsAroundVectors(rows, *original) : columnsOfCells(rows);
        if (!m_file)
            begin(rows,
                  arrow::Schema(columns.fields,
                                original != nullptr ? metadataFor(columns, rows, *original->layout().declared)
                                                    : nullptr));
        else if (!m_file->schema()->Equals(arrow::Schema(columns.fields)))
            throw std::runtime_error("the files that it is made of differ in their columns or types: write JSON Lines");
        require(m_file->WriteRecordBatch(*arrow::RecordBatch::Make(m_file->schema(), rows.rows, columns.arrays)));
    }

    void close() override
    {
        require(m_file->Close());
        require(m_output->Close());
    }

private:
    Columns columnsOfCells(const ParquetRows &rows)
    {
        Columns columns;
        for (size_t i = 0; i <= rows.columns.size(); ++i) {
            if (i == rows.vectorPlace)
                columns.addVectors(rows, typeOfVectors(rows, nullptr));
            if (i == rows.columns.size())
                break;
            const RawColumn &column = *rows.columns[i];
            if (i == m_cellFields.size())
                m_cellFields.push_back(arrow::field(column.name, typeOfCells(column.cells.values())));
            columns.add(m_cellFields[i], arrayOfCells(column.cells, *m_cellFields[i]));
        }
        return columns;
    }

    void begin(const ParquetRows &rows, const arrow::Schema &schema)
    {
        // A row group is held in memory until it is full. Vectors gain nothing from a dictionary.
        parquet::WriterProperties::Builder writing;
        writing.memory_pool(arrow::system_memory_pool())
            ->compression(arrow::Compression::SNAPPY)
            ->enable_page_checksum();
        writing.max_row_group_length(std::clamp<std::int64_t>((1 << 23) / rows.width, 1, 100'000))
            ->disable_dictionary();
        for (const auto &field : schema.fields())
            writing.enable_dictionary(field->name());
        for (const std::string &name : rows.valueNames)
            writing.disable_dictionary(name);
        m_file = valueOf(
            parquet::arrow::FileWriter::Open(schema, arrow::system_memory_pool(), m_output, writing.build(),
                                             parquet::ArrowWriterProperties::Builder().store_schema()->build()));
    }

    std::shared_ptr<arrow::io::FileOutputStream> m_output;
    std::unique_ptr<parquet::arrow::FileWriter> m_file;
    arrow::FieldVector m_cellFields;
};

} // namespace

std::unique_ptr<ParquetWriter> openArrowWriter(const std::string &path)
{
    return std::make_unique<ArrowWriter>(path);
}

} // namespace alignscope

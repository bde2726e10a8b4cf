#include "core/io/arrow/arrow_values.h"

#include <arrow/extension_type.h>
#include <arrow/scalar.h>
#include <arrow/util/decimal.h>
#include <arrow/util/float16.h>
#include <arrow/util/key_value_metadata.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

namespace alignscope {
namespace {

using arrow::Type;

/// One row's part of a list array's items.
struct ListSlice
{
    const arrow::Array &items;
    std::int64_t first;
    std::int64_t count;
};

bool isAnyList(Type::type id)
{
    return id == Type::LIST || id == Type::LARGE_LIST || id == Type::FIXED_SIZE_LIST || id == Type::MAP
        || arrow::is_list_view(id);
}

ListSlice sliceOfList(const arrow::Array &array, std::int64_t row)
{
    const auto sliceOf = [&](const auto &lists) {
        return ListSlice{*lists.values(), lists.value_offset(row), lists.IsNull(row) ? 0 : lists.value_length(row)};
    };
    if (array.type_id() == Type::FIXED_SIZE_LIST)
        return sliceOf(static_cast<const arrow::FixedSizeListArray &>(array));
    if (array.type_id() == Type::LIST_VIEW)
        return sliceOf(static_cast<const arrow::ListViewArray &>(array));
    if (array.type_id() == Type::LARGE_LIST_VIEW)
        return sliceOf(static_cast<const arrow::LargeListViewArray &>(array));
    return array.type_id() == Type::LARGE_LIST ? sliceOf(static_cast<const arrow::LargeListArray &>(array))
                                               : sliceOf(static_cast<const arrow::ListArray &>(array));
}

/// Calls `use` with the array's values in their own C++ type. False if they are no numbers.
template <typename Use>
bool withNumbers(const arrow::Array &array, Use use)
{
    const auto as = [&]<typename Number>(Type::type id, Number) {
        if (array.type_id() == id)
            use(array.data()->GetValues<Number>(1));
        return array.type_id() == id;
    };
    return as(Type::FLOAT, 0.0F) || as(Type::DOUBLE, 0.0) || as(Type::HALF_FLOAT, arrow::util::Float16())
        || as(Type::INT64, std::int64_t{}) || as(Type::INT32, std::int32_t{}) || as(Type::INT16, std::int16_t{})
        || as(Type::INT8, std::int8_t{}) || as(Type::UINT64, std::uint64_t{}) || as(Type::UINT32, std::uint32_t{})
        || as(Type::UINT16, std::uint16_t{}) || as(Type::UINT8, std::uint8_t{});
}

/// False if they are no decimals.
bool copyDecimals(const arrow::Array &array, std::int64_t first, std::int64_t count, float *values, std::int64_t stride)
{
    const auto as = [&]<typename Decimal>(Type::type id, Decimal) {
        for (std::int64_t i = 0; i < count && array.type_id() == id; ++i)
            values[i * stride] =
                static_cast<float>(Decimal(static_cast<const arrow::FixedSizeBinaryArray &>(array).GetValue(first + i))
                                       .ToDouble(static_cast<const arrow::DecimalType &>(*array.type()).scale()));
        return array.type_id() == id;
    };
    return as(Type::DECIMAL128, arrow::Decimal128()) || as(Type::DECIMAL256, arrow::Decimal256())
        || as(Type::DECIMAL64, arrow::Decimal64()) || as(Type::DECIMAL32, arrow::Decimal32());
}

void copyFloats(const arrow::Array &array, std::int64_t first, std::int64_t count, float *values, std::int64_t stride)
{
    const bool copied = withNumbers(array, [&](const auto *numbers) {
        if (stride == 1 && std::is_same_v<decltype(numbers), const float *>)
            std::memcpy(values, numbers + first, count * sizeof(float));
        else
            for (std::int64_t i = 0; i < count; ++i)
                values[i * stride] = static_cast<float>(numbers[first + i]);
    });
    if (!copied && !copyDecimals(array, first, count, values, stride))
        throw std::runtime_error("a column of the vectors holds " + array.type()->ToString() + ", not numbers");
    for (std::int64_t i = 0, end = array.null_count() > 0 ? count : 0; i < end; ++i)
        values[i * stride] = array.IsNull(first + i) ? NAN : values[i * stride];
}

template <typename Number>
Cell cellOfNumber(Number number)
{
    if constexpr (std::is_class_v<Number>) {
        return cellOfNumber(number.ToFloat());
    } else {
        std::array<char, 32> digits{};
        std::string text(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
        if (std::is_floating_point_v<Number> && text.find_first_of(".e") == std::string::npos)
            text += ".0";
        return std::isfinite(static_cast<double>(number)) ? Cell{text, Cell::Type::Number} : Cell();
    }
}

std::string hexadecimal(std::string_view bytes)
{
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const unsigned char byte : bytes)
        text.append({digits[byte / 16], digits[byte % 16]});
    return text;
}

/// Sixteen bytes are a UUID.
std::string textOfFixedBytes(std::string_view bytes)
{
    std::string text = hexadecimal(bytes);
    for (const size_t at : {20, 16, 12, 8})
        text.insert(std::min(at, text.size()), bytes.size() == 16 ? "-" : "");
    return text;
}

std::string jsonOfCell(const Cell &cell)
{
    if (cell.type != Cell::Type::Text)
        return cell.type == Cell::Type::Missing ? "null" : cell.text;
    std::string text = "\"";
    for (const char byte : cell.text) {
        const bool needsEscape = byte == '"' || byte == '\\' || static_cast<unsigned char>(byte) < ' ';
        text += needsEscape ? "\\u00" + hexadecimal({&byte, 1}) : std::string(1, byte);
    }
    return text + '"';
}

Cell cellAt(const arrow::Array &array, std::int64_t row);

Cell nestedCellAt(const arrow::Array &array, std::int64_t row)
{
    std::string text;
    if (array.type_id() == Type::STRUCT) {
        for (int field = 0; field < array.num_fields(); ++field)
            text += (field > 0 ? "," : "") + jsonOfCell({array.type()->field(field)->name(), Cell::Type::Text}) + ':'
                + jsonOfCell(cellAt(*static_cast<const arrow::StructArray &>(array).field(field), row));
        return {'{' + text + '}', Cell::Type::Literal};
    }
    const ListSlice list = sliceOfList(array, row);
    for (std::int64_t i = 0; i < list.count; ++i)
        text += (i > 0 ? "," : "") + jsonOfCell(cellAt(list.items, list.first + i));
    return {'[' + text + ']', Cell::Type::Literal};
}

Cell cellAt(const arrow::Array &array, std::int64_t row)
{
    Cell cell;
    if (array.IsNull(row) || withNumbers(array, [&](const auto *numbers) { cell = cellOfNumber(numbers[row]); }))
        return cell;
    switch (array.type_id()) {
    case Type::STRING:
    case Type::BINARY:
        return {static_cast<const arrow::BinaryArray &>(array).GetString(row), Cell::Type::Text};
    case Type::LARGE_STRING:
    case Type::LARGE_BINARY:
        return {static_cast<const arrow::LargeBinaryArray &>(array).GetString(row), Cell::Type::Text};
    case Type::STRING_VIEW:
    case Type::BINARY_VIEW:
        return {static_cast<const arrow::BinaryViewArray &>(array).GetString(row), Cell::Type::Text};
    case Type::FIXED_SIZE_BINARY:
        return {textOfFixedBytes(static_cast<const arrow::FixedSizeBinaryArray &>(array).GetView(row)),
                Cell::Type::Text};
    case Type::BOOL:
        return {static_cast<const arrow::BooleanArray &>(array).Value(row) ? "true" : "false", Cell::Type::Literal};
    case Type::DICTIONARY: {
        const auto &coded = static_cast<const arrow::DictionaryArray &>(array);
        return cellAt(*coded.dictionary(), coded.GetValueIndex(row));
    }
    case Type::EXTENSION:
        return cellAt(*static_cast<const arrow::ExtensionArray &>(array).storage(), row);
    default:
        return isAnyList(array.type_id()) || array.type_id() == Type::STRUCT
            ? nestedCellAt(array, row)
            : Cell{valueOf(array.GetScalar(row))->ToString(), Cell::Type::Text};
    }
}

StoredType kindOfType(const arrow::DataType &type)
{
    using Kind = StoredType;
    const Type::type id = type.id();
    if (id == Type::EXTENSION)
        return kindOfType(*static_cast<const arrow::ExtensionType &>(type).storage_type());
    if (isSparkVector(type))
        return Kind::RealList;
    if (isAnyList(id)) {
        const arrow::DataType &item = *type.field(0)->type();
        const Kind kind = item.id() == Type::EXTENSION ? Kind::Other : kindOfType(item);
        return kind == Kind::Real ? Kind::RealList : kind == Kind::Whole ? Kind::WholeList : Kind::Other;
    }
    if (arrow::is_decimal(id))
        return static_cast<const arrow::DecimalType &>(type).scale() > 0 ? Kind::Real : Kind::Whole;
    if (arrow::is_base_binary_like(id) || arrow::is_binary_view_like(id) || id == Type::DICTIONARY
        || id == Type::FIXED_SIZE_BINARY)
        return Kind::Text;
    return arrow::is_floating(id) ? Kind::Real : arrow::is_integer(id) ? Kind::Whole : Kind::Other;
}

bool hasListInside(const arrow::DataType &type)
{
    return type.id() == Type::STRUCT && !isSparkVector(type)
        && std::any_of(type.fields().begin(), type.fields().end(), [](const auto &member) {
               return kindOfType(*member->type()) >= StoredType::WholeList || hasListInside(*member->type());
           });
}

/// One row of a column for which isSparkVector() holds.
struct SparkVector
{
    SparkVector(const arrow::Array &array, std::int64_t place)
        : members(static_cast<const arrow::StructArray &>(array)), row(place)
    {
    }

    bool isSparse() const { return static_cast<const arrow::Int8Array &>(*members.field(0)).Value(row) == 0; }
    ListSlice values() const { return sliceOfList(*members.field(3), row); }

    std::int64_t length() const
    {
        if (members.IsNull(row) || (isSparse() && members.field(1)->IsNull(row)))
            return 0;
        return isSparse() ? std::max(0, static_cast<const arrow::Int32Array &>(*members.field(1)).Value(row))
                          : values().count;
    }

    void copyTo(float *dense) const
    {
        const ListSlice given = values();
        if (!isSparse()) {
            copyFloats(given.items, given.first, given.count, dense, 1);
            return;
        }
        const ListSlice indices = sliceOfList(*members.field(2), row);
        const std::int64_t width = length();
        std::fill_n(dense, width, 0.0F);
        for (std::int64_t i = 0; i < std::max(given.count, indices.count); ++i) {
            const int place = given.count == indices.count
                ? static_cast<const arrow::Int32Array &>(indices.items).Value(indices.first + i)
                : -1;
            if (place < 0 || place >= width)
                throw std::runtime_error("the indices of a sparse vector do not fit its size or its values");
            copyFloats(given.items, given.first + i, 1, dense + place, 1);
        }
    }

    const arrow::StructArray &members;
    std::int64_t row;
};

} // namespace

bool isSparkVector(const arrow::DataType &type)
{
    const auto has = [&](int place, std::string_view name, Type::type id, Type::type item) {
        const arrow::Field &member = *type.field(place);
        return member.name() == name && member.type()->id() == id
            && (id != Type::LIST || member.type()->field(0)->type()->id() == item);
    };
    return type.id() == Type::STRUCT && type.num_fields() == 4 && has(0, "type", Type::INT8, Type::NA)
        && has(1, "size", Type::INT32, Type::NA) && has(2, "indices", Type::LIST, Type::INT32)
        && has(3, "values", Type::LIST, Type::DOUBLE);
}

ArrowLayout::ArrowLayout(std::shared_ptr<arrow::Schema> schema) : declared(std::move(schema))
{
    for (int column = 0; column < declared->num_fields(); ++column)
        addField(declared->field(column)->name(), *declared->field(column)->type(), {column});
}

void ArrowLayout::addField(const std::string &name, const arrow::DataType &type, const std::vector<int> &path)
{
    if (hasListInside(type)) {
        for (int member = 0; member < type.num_fields(); ++member) {
            std::vector<int> below = path;
            below.push_back(member);
            addField(name + '.' + type.field(member)->name(), *type.field(member)->type(), below);
        }
        return;
    }
    const bool isSparse = type.id() == Type::MAP
        && kindOfType(*static_cast<const arrow::MapType &>(type).item_type()) == StoredType::Real;
    fields.push_back({name, kindOfType(type),
                      type.id() == Type::FIXED_SIZE_BINARY ? "bytes"
                          : isSparse                       ? "sparse vectors"
                                                           : ""});
    paths.push_back(path);
}

std::string ArrowLayout::metadata(const std::string &key) const
{
    return declared->metadata() ? declared->metadata()->Get(key).ValueOr("") : "";
}

ArrowBatch::ArrowBatch(std::shared_ptr<arrow::RecordBatch> batch, std::shared_ptr<const ArrowLayout> layout)
    : m_batch(std::move(batch)), m_layout(std::move(layout))
{
    for (const std::vector<int> &path : m_layout->paths) {
        std::shared_ptr<arrow::Array> array = m_batch->column(path.front());
        for (size_t step = 1; step < path.size(); ++step)
            array = valueOf(static_cast<const arrow::StructArray &>(*array).GetFlattenedField(
                path[step], arrow::system_memory_pool()));
        if (array->type_id() == Type::EXTENSION)
            array = std::shared_ptr(static_cast<const arrow::ExtensionArray &>(*array).storage());
        m_columns.push_back(std::move(array));
    }
}

std::int64_t ArrowBatch::listLength(size_t field, std::int64_t row) const
{
    const arrow::Array &lists = *m_columns[field];
    return lists.type_id() == Type::STRUCT ? SparkVector(lists, row).length() : sliceOfList(lists, row).count;
}

void ArrowBatch::copyList(size_t field, std::int64_t row, float *values) const
{
    if (m_columns[field]->type_id() == Type::STRUCT) {
        SparkVector(*m_columns[field], row).copyTo(values);
        return;
    }
    const ListSlice list = sliceOfList(*m_columns[field], row);
    copyFloats(list.items, list.first, list.count, values, 1);
}

void ArrowBatch::copyNumbers(size_t field, std::int64_t count, float *values, std::int64_t stride) const
{
    copyFloats(*m_columns[field], 0, count, values, stride);
}

Cell ArrowBatch::cell(size_t field, std::int64_t row) const
{
    return cellAt(*m_columns[field], row);
}

} // namespace alignscope

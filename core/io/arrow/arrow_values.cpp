#include "core/io/arrow/arrow_values.h"

#include <arrow/extension_type.h>
#include <arrow/scalar.h>
#include <arrow/util/float16.h>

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
    return id == Type::LIST || id == Type::LARGE_LIST || id == Type::FIXED_SIZE_LIST || id == Type::MAP;
}

ListSlice sliceOfList(const arrow::Array &array, std::int64_t row)
{
    const auto sliceOf = [&](const auto &lists) {
        return ListSlice{*lists.values(), lists.value_offset(row), lists.IsNull(row) ? 0 : lists.value_length(row)};
    };
    if (array.type_id() == Type::FIXED_SIZE_LIST)
        return sliceOf(static_cast<const arrow::FixedSizeListArray &>(array));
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

void copyFloats(const arrow::Array &array, std::int64_t first, std::int64_t count, float *values, std::int64_t stride)
{
    const bool copied = withNumbers(array, [&](const auto *numbers) {
        if (stride == 1 && std::is_same_v<decltype(numbers), const float *>)
            std::memcpy(values, numbers + first, count * sizeof(float));
        else
            for (std::int64_t i = 0; i < count; ++i)
                values[i * stride] = static_cast<float>(numbers[first + i]);
    });
    if (!copied)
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

} // namespace

StoredType kindOfType(const arrow::DataType &type)
{
    using Kind = StoredType;
    const Type::type id = type.id();
    if (id == Type::EXTENSION)
        return kindOfType(*static_cast<const arrow::ExtensionType &>(type).storage_type());
    if (isAnyList(id)) {
        const Type::type item = type.field(0)->type()->id();
        return arrow::is_floating(item) ? Kind::RealList : arrow::is_integer(item) ? Kind::WholeList : Kind::Other;
    }
    if (arrow::is_base_binary_like(id) || id == Type::STRING_VIEW || id == Type::DICTIONARY
        || id == Type::FIXED_SIZE_BINARY)
        return Kind::Text;
    return arrow::is_floating(id) ? Kind::Real : arrow::is_integer(id) ? Kind::Whole : Kind::Other;
}

ArrowBatch::ArrowBatch(std::shared_ptr<arrow::RecordBatch> batch)
    : m_batch(std::move(batch)), m_columns(m_batch->columns())
{
    for (std::shared_ptr<arrow::Array> &column : m_columns) {
        if (column->type_id() == Type::EXTENSION)
            column = std::shared_ptr(static_cast<const arrow::ExtensionArray &>(*column).storage());
    }
}

std::int64_t ArrowBatch::listLength(size_t field, std::int64_t row) const
{
    return sliceOfList(*m_columns[field], row).count;
}

void ArrowBatch::copyList(size_t field, std::int64_t row, float *values) const
{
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

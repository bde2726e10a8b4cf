#include "core/io/vectors/binary_values.h"

#include "core/data/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <map>

namespace alignscope {
namespace {

static_assert(std::endian::native == std::endian::little, "Files are read and written as little-endian memory.");

template <typename Stored>
void convert(const char *bytes, Index count, float *values)
{
    for (Index i = 0; i < count; ++i) {
        std::array<char, sizeof(Stored)> one{};
        std::memcpy(one.data(), bytes + i * sizeof(Stored), sizeof(Stored));
        values[i] = static_cast<float>(std::bit_cast<Stored>(one));
    }
}

template <typename Stored>
constexpr ValueType typeOf{convert<Stored>, sizeof(Stored)};

} // namespace

std::optional<ValueType> ValueType::named(std::string_view name)
{
    static const std::map<std::string_view, ValueType> types{
        {"f2", typeOf<Eigen::half>},   {"bf2", typeOf<Eigen::bfloat16>}, {"f4", typeOf<float>},
        {"f8", typeOf<double>},        {"i1", typeOf<std::int8_t>},      {"u1", typeOf<std::uint8_t>},
        {"i2", typeOf<std::int16_t>},  {"u2", typeOf<std::uint16_t>},    {"i4", typeOf<std::int32_t>},
        {"u4", typeOf<std::uint32_t>}, {"i8", typeOf<std::int64_t>},     {"u8", typeOf<std::uint64_t>}};
    return types.contains(name) ? std::optional(types.at(name)) : std::nullopt;
}

bool ValueType::read(InputFile &file, Index count, float *values) const
{
    if (convert == typeOf<float>.convert && !bigEndian)
        return file.read(values, count * sizeof(float)) == count * sizeof(float);
    std::string stored = file.readUpTo(count * bytes);
    if (std::ssize(stored) < count * bytes)
        return false;
    for (auto item = stored.begin(); bigEndian && item != stored.end(); item += bytes)
        std::reverse(item, item + bytes);
    convert(stored.data(), count, values);
    return true;
}

void readDenseRows(InputFile &file, const ValueType &type, Index rows, Index columns, RowCollector &collector)
{
    while (const Index count = std::min(collector.wantedAtOnce(), rows - collector.count())) {
        if (!type.read(file, count * columns, collector.add(count).data()))
            throw fileError(
                file.path(),
                concat("is cut off: it ends before the ", rows, " × ", columns, " values that its header promises"));
    }
}

std::string_view bytesOfRow(const Eigen::Ref<const RowVector> &row)
{
    return {reinterpret_cast<const char *>(row.data()), row.size() * sizeof(float)};
}

} // namespace alignscope

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/limits.h"
#include "core/io/vectors/binary_values.h"
#include "core/io/vectors/binary_vectors.h"

#include <array>
#include <map>

namespace alignscope {
namespace {

std::optional<ValueType> fbinTypeOf(const Path &path)
{
    static const std::map<std::string, std::string_view> types{
        {".fbin", "f4"}, {".f16bin", "f2"}, {".u8bin", "u1"}, {".i8bin", "i1"}};
    const auto found = types.find(extensionOf(withoutPacking(path)));
    return found != types.end() ? ValueType::named(found->second) : std::nullopt;
}

} // namespace

bool looksLikeFbin(const InputFile &file)
{
    std::array<std::uint32_t, 2> shape{};
    file.head().copy(reinterpret_cast<char *>(shape.data()), sizeof shape);
    const auto [rows, width] = shape;
    const bool fitsItsSize = file.size() == sizeof shape + size_t{rows} * width * sizeof(float);
    return rows > 0 && width > 0 && width <= limits::dimensions
        && (fbinTypeOf(file.path()) || (fitsItsSize && extensionOf(file.path()) != ".ibin"));
}

void readFbin(InputFile &file, RowCollector &rows)
{
    const auto [count, width] = file.readNumber<std::array<std::uint32_t, 2>>();
    rows.begin("fbin", width, count, true);
    readDenseRows(file, fbinTypeOf(file.path()).value_or(*ValueType::named("f4")), count, width, rows);
    if (rows.count() == count && !file.readUpTo(1).empty())
        rows.warn(concat("it goes on after the ", counted(count, "row"), " that its header promises"));
}

} // namespace alignscope

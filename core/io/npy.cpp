#include "core/io/npy.h"

#include "core/data/text.h"
#include "core/io/fields.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

namespace alignscope {
namespace {

static_assert(std::endian::native == std::endian::little, "Files are read and written as little-endian memory.");

constexpr std::string_view magic = "\x93NUMPY";

using Converter = void (*)(const char *bytes, Index count, float *values);

template <typename Stored>
void convert(const char *bytes, Index count, float *values)
{
    for (Index i = 0; i < count; ++i) {
        std::array<char, sizeof(Stored)> one{};
        std::memcpy(one.data(), bytes + i * sizeof(Stored), sizeof(Stored));
        values[i] = static_cast<float>(std::bit_cast<Stored>(one));
    }
}

struct Header
{
    Converter converter = nullptr;
    Index itemBytes = 0;
    bool bigEndian = false;
    bool fortranOrder = false;
    Index rows = 0;
    Index columns = 0;
};

/// What stands between `open` and `close` after the key, in the header's Python dictionary.
std::string_view entry(std::string_view text, std::string_view key, std::string_view open, std::string_view close)
{
    const size_t at = text.find(key);
    const size_t start = at == std::string_view::npos ? at : text.find_first_of(open, text.find(':', at));
    if (start == std::string_view::npos)
        return {};
    return trimmed(text.substr(start + 1, text.find_first_of(close, start + 1) - start - 1));
}

Header readHeader(InputFile &file)
{
    const std::string start = file.readUpTo(magic.size() + 2);
    std::uint32_t length = 0;
    file.read(&length, start.size() > magic.size() && start[magic.size()] == 1 ? 2 : 4);
    const std::string text = file.readUpTo(std::min(length, 1U << 20U));
    if (text.size() != length || length == 0)
        throw fileError(file.path(), "the .npy header is damaged or cut off");

    static const std::map<std::string_view, Converter> converters{
        {"f2", convert<Eigen::half>},  {"f4", convert<float>},        {"f8", convert<double>},
        {"i1", convert<std::int8_t>},  {"u1", convert<std::uint8_t>}, {"i2", convert<std::int16_t>},
        {"i4", convert<std::int32_t>}, {"i8", convert<std::int64_t>}};
    const std::string_view type = entry(text, "descr", "'\"", "'\"");
    if (type == "|O")
        throw fileError(file.path(), "holds pickled Python objects, which are never opened: save one array of floats");
    const auto found = converters.find(type.substr(std::min<size_t>(1, type.size())));
    if (found == converters.end())
        throw fileError(file.path(),
                        concat("holds values of type ", inQuotes(type), ", but vectors need plain numbers"));

    const std::string_view shapeText = entry(text, "shape", "(", ")");
    std::vector<std::string> shape = splitCells(shapeText, ',');
    if (shape.size() != 2)
        throw fileError(file.path(),
                        concat("has the shape (", displayText(shapeText), "), but vectors need rows × dimensions"));
    for (std::string &extent : shape)
        std::erase(extent, 'L'); // Python 2 wrote long integers so.
    const Index rows = parseCount(shape[0]).value_or(-1);
    const Index columns = parseCount(shape[1]).value_or(-1);
    if (rows < 0 || columns < 0 || static_cast<double>(rows) * static_cast<double>(columns) > 1e15)
        throw fileError(file.path(), "the .npy header is damaged: its shape is impossible");
    return {
        found->second, type.back() - '0', type.front() == '>', entry(text, "fortran_order", ":", ",}") == "True", rows,
        columns};
}

/// Memory grows with what has arrived, so a header that promises too much costs nothing.
Matrix readValues(InputFile &file, const Header &header, Index lines, Index length)
{
    const Index linesAtOnce = std::max<Index>(1, (1 << 18) / length);
    Matrix values(0, length);
    for (Index done = 0; done < lines; done += linesAtOnce) {
        const Index count = std::min(linesAtOnce, lines - done);
        std::string bytes = file.readUpTo(count * length * header.itemBytes);
        if (std::ssize(bytes) < count * length * header.itemBytes) {
            throw fileError(file.path(),
                            concat("is cut off: it ends before the ", header.rows, " × ", header.columns,
                                   " values that its header promises"));
        }
        for (auto item = bytes.begin(); header.bigEndian && item != bytes.end(); item += header.itemBytes)
            std::reverse(item, item + header.itemBytes);
        if (values.rows() < done + count)
            values.conservativeResize(std::min(lines, 2 * (done + count)), Eigen::NoChange);
        header.converter(bytes.data(), count * length, values.row(done).data());
    }
    return values;
}

} // namespace

bool looksLikeNpy(std::string_view head)
{
    return head.starts_with(magic);
}

NpyMatrix readNpy(InputFile &file, Index maxRows)
{
    const Header header = readHeader(file);
    const Index rows = std::min(header.rows, maxRows);
    if (rows == 0 || header.columns == 0)
        return {};
    if (header.fortranOrder)
        return {readValues(file, header, header.columns, header.rows).leftCols(rows).transpose(), header.rows};
    return {readValues(file, header, rows, header.columns), header.rows};
}

void writeNpy(OutputFile &file, const MatrixView &values)
{
    std::string header =
        concat("{'descr': '<f4', 'fortran_order': False, 'shape': (", values.rows(), ", ", values.cols(), "), }");
    // The data start at byte 128, which leaves room for any shape.
    constexpr char headerLength = 128 - 10;
    header.resize(headerLength - 1, ' ');
    file.write(concat(magic, '\1', '\0', headerLength, '\0', header, '\n'));
    for (Index row = 0; row < values.rows(); ++row)
        file.write({reinterpret_cast<const char *>(values.row(row).data()), values.cols() * sizeof(float)});
}

} // namespace alignscope

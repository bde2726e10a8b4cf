#include "core/io/vectors/npy.h"

#include "core/data/text.h"
#include "core/io/streams/csv.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/limits.h"
#include "core/io/vectors/binary_values.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <cstring>
#include <optional>

namespace alignscope {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

/// What stands between `open` and `close` after the key, in the header's Python dictionary.
std::string_view entry(std::string_view text, std::string_view key, std::string_view open, std::string_view close)
{
    const size_t at = text.find(key);
    const size_t start = at == std::string_view::npos ? at : text.find_first_of(open, text.find(':', at));
    if (start == std::string_view::npos)
        return {};
    return trimmed(text.substr(start + 1, text.find_first_of(close, start + 1) - start - 1));
}

/// Its rows are spread over the whole file, so all that are wanted are held at once.
void readByColumns(InputFile &file, const ValueType &type, Index rows, Index columns, RowCollector &collector)
{
    const Index kept = std::min(rows, collector.wanted());
    std::vector<float> values;
    for (Index column = 0; column < columns; ++column) {
        for (Index done = 0; done < kept; done += 1 << 18) {
            const Index count = std::min<Index>(1 << 18, kept - done);
            values.resize(values.size() + count);
            if (!type.read(file, count, &values[values.size() - count]))
                throw fileError(file.path(), "is cut off: it ends before the values that its header promises");
        }
        file.skip((rows - kept) * type.bytes);
    }
    while (const Index count = std::min(collector.wantedAtOnce(), kept - collector.count())) {
        const auto block = Eigen::MatrixXf::Map(values.data(), kept, columns).middleRows(collector.count(), count);
        collector.add(count) = block;
    }
}

} // namespace

bool looksLikeNpy(std::string_view head)
{
    return head.starts_with(magic);
}

NpyHeader readNpyHeader(InputFile &file)
{
    const std::string start = file.readUpTo(magic.size() + 2);
    std::uint32_t length = 0;
    file.read(&length, start.size() > magic.size() && start[magic.size()] == 1 ? 2 : 4);
    const std::string text = file.readUpTo(std::min<size_t>(length, limits::npyHeaderBytes));
    if (text.size() != length || length == 0)
        throw fileError(file.path(), "the .npy header is damaged, cut off or longer than 1 MB");

    NpyHeader header{
        std::string(entry(text, "descr", "'\"", "'\"")), entry(text, "fortran_order", ":", ",}") == "True", {}};
    double values = 1;
    for (std::string &extent : splitCells(entry(text, "shape", "(", ")"), ',')) {
        std::erase(extent, 'L'); // Python 2 wrote long integers so.
        header.shape.push_back(parseCount(extent).value_or(-1));
        values *= std::max(1.0, static_cast<double>(header.shape.back()));
        if (header.shape.back() < 0 || values > 1e15)
            throw fileError(file.path(), "the .npy header is damaged: its shape is impossible");
    }
    // A model's pooled output often keeps an extent of 1.
    for (auto extent = header.shape.begin(); header.shape.size() > 2 && extent != header.shape.end();)
        extent = *extent == 1 ? header.shape.erase(extent) : extent + 1;
    return header;
}

void readNpy(InputFile &file, RowCollector &rows)
{
    NpyHeader header = readNpyHeader(file);
    if (header.shape.size() == 1)
        header.shape.insert(header.shape.begin(), 1);
    if (header.type == "|O")
        throw fileError(file.path(),
                        "holds pickled Python objects, which are never opened: save one array of floats, as in "
                        "numpy.save(\"x.npy\", numpy.stack(rows).astype(\"float32\"))");
    std::optional<ValueType> type = ValueType::named(header.type.substr(std::min<size_t>(1, header.type.size())));
    if (!type)
        throw fileError(file.path(),
                        concat("holds values of type ", inQuotes(header.type), ", but vectors need plain numbers"));
    if (header.shape.size() != 2)
        throw fileError(file.path(),
                        concat("has a shape of ", counted(std::ssize(header.shape), "extent"),
                               ", but vectors need rows × dimensions"));
    type->bigEndian = header.type.front() == '>';
    rows.begin("npy", header.shape[1], header.shape[0], true);
    (header.fortranOrder ? readByColumns : readDenseRows)(file, *type, header.shape[0], header.shape[1], rows);
}

std::vector<std::string> readNpyLabels(InputFile &file)
{
    const NpyHeader header = readNpyHeader(file);
    const auto length = header.holdsLabels() ? parseCount(header.type.substr(2)).value_or(0) : 0;
    if (length < 1 || length > static_cast<Index>(limits::labelBytes))
        throw fileError(file.path(), "holds no plain strings: save the labels with numpy.array(labels, dtype=str)");
    const bool wide = header.type[1] == 'U';
    std::vector<std::string> labels;
    std::vector<UChar32> points(length);
    while (std::ssize(labels) < header.shape[0]) {
        const std::string bytes = file.readUpTo(length * (wide ? 4 : 1));
        if (std::ssize(bytes) < length * (wide ? 4 : 1))
            throw fileError(file.path(), "is cut off");
        std::string &label = labels.emplace_back(wide ? "" : bytes);
        if (wide) {
            std::memcpy(points.data(), bytes.data(), bytes.size());
            for (UChar32 &point : points)
                point = header.type[0] == '>' ? static_cast<UChar32>(__builtin_bswap32(point)) : point;
            icu::UnicodeString::fromUTF32(points.data(), static_cast<int32_t>(length)).toUTF8String(label);
        }
        label.resize(std::min(label.find('\0'), label.size()));
        label.shrink_to_fit();
    }
    file.verify();
    return labels;
}

std::string npyHeader(Index rows, Index columns)
{
    std::string header = concat("{'descr': '<f4', 'fortran_order': False, 'shape': (", rows, ", ", columns, "), }");
    // The data start at byte 128, which leaves room for any shape.
    constexpr char headerLength = 128 - 10;
    header.resize(headerLength - 1, ' ');
    return concat(magic, '\1', '\0', headerLength, '\0', header, '\n');
}

void writeNpy(OutputFile &file, const MatrixView &values)
{
    file.write(npyHeader(values.rows(), values.cols()));
    for (const auto &row : values.rowwise())
        file.write(bytesOfRow(row));
}

} // namespace alignscope

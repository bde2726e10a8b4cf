#include "core/io/vectors/text_vectors.h"

#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/limits.h"
#include "core/io/tables/delimited_vectors.h"
#include "core/io/tables/json_lines.h"

#include <algorithm>
#include <map>

namespace alignscope {
namespace {

/// Text has no NUL, and few other control characters.
bool areBinary(const std::vector<std::string> &lines)
{
    const std::string all = join(lines, "");
    const auto controls = std::count_if(all.begin(), all.end(), [](unsigned char c) { return c < ' ' && c != '\t'; });
    return all.find('\0') != std::string::npos || (30 * controls > std::ssize(all) && !isValidUtf8(all));
}

} // namespace

void readTextVectors(LineReader &reader, const ReadOptions &options, RowCollector &rows)
{
    const std::vector<std::string> lines = reader.peek(probeLines);
    if (areBinary(lines)) {
        throw fileError(
            reader.path(),
            "is neither text nor a binary format that we read. If it is UTF-16, give --encoding. If it is "
            "bare numbers, convert it in Python, with their type and the rows' width: numpy.save(\"x.npy\", "
            "numpy.fromfile(path, \"float32\").reshape(-1, WIDTH)). GloVe's vectors.bin is \"float64\", "
            "with a bias at the end of each row, and the words' rows in its first half");
    }
    if (looksLikeJsonLines(lines)) {
        readJsonLines(reader, columnRequestIn(options), rows);
        return;
    }
    // Cutting such a line into fields would take gigabytes.
    for (const std::string &line : lines) {
        if (std::count_if(line.begin(), line.end(),
                          [](char c) { return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '|'; })
            > 20 * limits::dimensions)
            throw fileError(reader.path(),
                            concat("has a line far beyond the limit of ", counted(limits::dimensions, "dimension")));
    }
    if (hasCommasAfterValues(lines) || !readDelimitedVectors(reader, options, rows))
        readWord2vecText(reader, rows);
}

Index mostCommon(const Indices &values)
{
    std::map<Index, int> counts;
    for (const Index value : values)
        ++counts[value];
    const auto best = std::max_element(counts.begin(), counts.end(),
                                       [](const auto &a, const auto &b) { return a.second < b.second; });
    return best == counts.end() ? 0 : best->first;
}

bool areCoordinates(const std::vector<std::string> &firstColumn)
{
    return std::all_of(firstColumn.begin(), firstColumn.end(), [](const auto &cell) { return parseNumber(cell); })
        && !std::all_of(firstColumn.begin(), firstColumn.end(), [](const auto &cell) { return parseCount(cell); });
}

} // namespace alignscope

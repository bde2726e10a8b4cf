#include "core/io/vectors/text_vectors.h"

#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/limits.h"
#include "core/io/tables/table_layout.h"

#include <algorithm>
#include <map>

namespace alignscope {

void readTextVectors(LineReader &reader, RowCollector &rows)
{
    const std::vector<std::string> lines = reader.peek(probeLines);
    if (std::any_of(lines.begin(), lines.end(),
                    [](const auto &line) { return line.find('\0') != std::string::npos; })) {
        throw fileError(reader.path(),
                        "is neither text nor a binary format that we read. If it is UTF-16, give --encoding");
    }
    // Cutting such a line into fields would take gigabytes.
    for (const std::string &line : lines) {
        if (std::count_if(line.begin(), line.end(),
                          [](char c) { return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '|'; })
            > 20 * limits::dimensions)
            throw fileError(reader.path(),
                            concat("has a line far beyond the limit of ", counted(limits::dimensions, "dimension")));
    }
    const std::optional<char> separator = tableSeparator(lines);
    separator ? readDelimitedVectors(reader, *separator, rows) : readWord2vecText(reader, rows);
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

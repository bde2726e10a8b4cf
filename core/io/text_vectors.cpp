#include "core/io/text_vectors.h"

#include "core/io/fields.h"

#include <algorithm>
#include <map>

namespace alignscope {

VectorTable readTextVectors(LineReader &reader, Index maxRows)
{
    const std::vector<std::string> lines = reader.peek(probeLines);
    if (std::any_of(lines.begin(), lines.end(),
                    [](const auto &line) { return line.find('\0') != std::string::npos; })) {
        throw fileError(reader.path(),
                        "is neither a .npy file nor text. If it is UTF-16, give --encoding; if it is a binary model, "
                        "save its vectors as word2vec text");
    }
    const std::optional<char> separator = tableSeparator(lines);
    return separator ? readDelimitedVectors(reader, *separator, maxRows) : readWord2vecText(reader, maxRows);
}

float *RowCollector::add()
{
    if (m_count == m_rows.rows())
        m_rows.conservativeResize(m_count + m_count / 2 + 1, Eigen::NoChange);
    return m_rows.row(m_count++).data();
}

Matrix RowCollector::take()
{
    m_rows.conservativeResize(m_count, Eigen::NoChange);
    return std::move(m_rows);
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

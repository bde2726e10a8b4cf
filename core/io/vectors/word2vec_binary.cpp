#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/limits.h"
#include "core/io/vectors/binary_vectors.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>
#include <utility>

namespace alignscope {
namespace {

std::optional<std::pair<Index, Index>> shapeIn(std::string_view line)
{
    std::vector<std::string_view> fields;
    splitAtBlanks(line.substr(0, line.find('\r')), fields);
    return fields.size() == 2 && parseCount(fields[0]) && parseCount(fields[1])
        ? std::optional(std::pair(*parseCount(fields[0]), *parseCount(fields[1])))
        : std::nullopt;
}

/// Bytes that are read as floats from the wrong place mostly give absurd sizes, and so does text.
bool arePlausibleValues(std::string_view bytes)
{
    for (float value = 0; !bytes.empty(); bytes.remove_prefix(sizeof value)) {
        std::memcpy(&value, bytes.data(), sizeof value);
        if (std::isnan(value) || std::abs(value) > 1e9F || (value != 0 && std::abs(value) < 1e-15F))
            return false;
    }
    return true;
}

/// The format ends a label at its first space, but gensim also writes labels that have more. `after` starts behind
/// that space. Returns how many of its bytes belong to the label and to the space that truly ends it.
size_t restOfLabel(std::string_view after, size_t valueBytes)
{
    if (arePlausibleValues(after.substr(0, valueBytes)))
        return 0;
    const auto isControl = [](unsigned char byte) { return byte < ' ' && byte != '\t'; };
    for (size_t end = 0; end + valueBytes < after.size() && !isControl(after[end]); ++end) {
        if (after[end] == ' ' && isValidUtf8(after.substr(0, end))
            && arePlausibleValues(after.substr(end + 1, valueBytes)))
            return end + 1;
    }
    return 0;
}

} // namespace

bool looksLikeWord2vecBinary(std::string_view head)
{
    const size_t end = head.find('\n');
    const auto shape = end == std::string_view::npos ? std::nullopt : shapeIn(head.substr(0, end));
    if (!shape)
        return false;
    head.remove_prefix(end + 1);

    // Text may have odd bytes in its labels, but they are followed by numbers, each of two bytes or more.
    const auto width = static_cast<size_t>(std::min<Index>(shape->second, 500));
    const std::string_view line = head.substr(0, head.find('\n'));
    const size_t numeric = line.size() - (line.find_last_not_of("0123456789.,eE+- \t\rnaifNAI") + 1);
    const std::string_view values = head.substr(head.find(' ') + 1, 4 * width);
    const bool controls = std::any_of(values.begin(), values.end(),
                                      [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < ' '); });
    return numeric < 2 * width
        && (controls || !isValidUtf8(head.substr(0, head.size() > 4000 ? head.rfind(' ') : head.size())));
}

void readWord2vecBinary(InputFile &file, RowCollector &rows)
{
    const auto [promised, width] = *shapeIn(*file.readLabel('\n'));
    rows.begin("word2vec-binary", width, promised);
    constexpr size_t longestPhrase = 256;
    const size_t valueBytes = width * sizeof(float);
    std::string buffer;
    std::string_view rest;
    const auto hold = [&](size_t bytes) {
        if (rest.size() < bytes)
            rest = buffer = std::string(rest) + file.readUpTo(bytes + (1U << 16U));
    };
    for (bool warned = false; rows.wanted() > 0;) {
        hold(longestPhrase);
        if (rest.find(' ') == std::string_view::npos)
            hold(limits::labelBytes + 1);
        const size_t space = std::min(rest.find(' '), rest.size());
        if (space > limits::labelBytes)
            throw fileError(file.path(), "is damaged: it has a label longer than 1 MB");
        hold(space + 1 + valueBytes + longestPhrase);
        if (rest.size() < space + 1 + valueBytes) {
            if (rest.size() > 2)
                rows.warn(concat("the file is cut off in row ", rows.count() + 1, "; the rows before it were read"));
            else if (rows.count() != promised)
                rows.warn(concat("the header says ", counted(promised, "row"), ", but there are ", rows.count()));
            return;
        }
        const size_t end = space + restOfLabel(rest.substr(space + 1, valueBytes + longestPhrase), valueBytes);
        // The original tool ends each row with a line break, and gensim does not.
        std::string label(rest.substr(0, end));
        label.erase(0, label.find_first_not_of('\n'));
        if (end > space && !std::exchange(warned, true))
            rows.warn(concat("row ", rows.count() + 1, " has a space in its label, ", inQuotes(label),
                             ", which this format does not allow: its end was told by the values"));
        std::memcpy(rows.add(1).data(), &rest[end + 1], valueBytes);
        rows.addLabel(std::move(label));
        rest.remove_prefix(end + 1 + valueBytes);
    }
}

} // namespace alignscope

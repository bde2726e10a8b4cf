#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/vectors/binary_vectors.h"

#include <algorithm>
#include <optional>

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
    RowVector values(width);
    while (rows.wanted() > 0) {
        const size_t start = file.position();
        std::optional<std::string> label = file.readLabel(' ');
        if (!label || file.read(values.data(), width * sizeof(float)) != width * sizeof(float)) {
            if (file.position() > start + 2)
                rows.warn(concat("the file is cut off in row ", rows.count() + 1, "; the rows before it were read"));
            else if (rows.count() != promised)
                rows.warn(concat("the header says ", counted(promised, "row"), ", but there are ", rows.count()));
            return;
        }
        // The original tool ends each row with a line break, and gensim does not.
        label->erase(0, label->find_first_not_of('\n'));
        rows.add(1) = values;
        rows.addLabel(std::move(*label));
    }
}

} // namespace alignscope

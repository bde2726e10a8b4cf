#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/limits.h"
#include "core/io/vectors/binary_vectors.h"

#include <algorithm>
#include <optional>

namespace alignscope {

bool looksLikeFvecs(const InputFile &file)
{
    const std::string_view head = file.head();
    std::int32_t width = 0;
    head.copy(reinterpret_cast<char *>(&width), sizeof width);
    if (width < 1 || width > limits::dimensions)
        return false;
    const size_t next = sizeof(float) * (1 + static_cast<size_t>(width));
    if (head.size() >= next + sizeof width && head.substr(next, sizeof width) == head.substr(0, sizeof width))
        return true;
    // The second row of a wide file begins beyond the head.
    return extensionOf(withoutPacking(file.path())) == ".fvecs" || head.size() == next
        || (head.size() < next + sizeof width && file.isPlain() && file.size() % next == 0);
}

void readFvecs(InputFile &file, RowCollector &rows)
{
    const auto width = file.readNumber<std::int32_t>();
    const auto bytes = static_cast<Index>(file.size());
    rows.begin("fvecs", width, bytes > 0 && width > 0 ? std::optional(bytes / (4 + 4 * Index{width})) : std::nullopt);
    RowVector values(width);
    for (std::int32_t next = width; rows.wanted() > 0;) {
        if (next != width)
            throw fileError(
                file.path(),
                concat("row ", rows.count() + 1, " has ", counted(next, "dimension"), ", but the first has ", width));
        if (file.read(values.data(), width * sizeof(float)) != width * sizeof(float)) {
            rows.warn(concat("the file is cut off in row ", rows.count() + 1, "; the rows before it were read"));
            return;
        }
        rows.add(1) = values;
        if (file.read(&next, sizeof next) < sizeof next)
            return;
    }
}

} // namespace alignscope

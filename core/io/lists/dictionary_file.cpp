#include "core/io/lists/dictionary_file.h"

#include "core/data/text.h"
#include "core/io/streams/table.h"

namespace alignscope {

void writeDictionary(const Path &path, const std::vector<Translation> &entries, const EmbeddingSet &source,
                     const EmbeddingSet &target)
{
    Table table{{"source", "target", "score", "cosine", "confidence"}};
    for (const Translation &entry : entries) {
        table.rows.push_back({displayText(source.labels()[entry.source]), displayText(target.labels()[entry.target]),
                              entry.score, entry.cosine, entry.confidence});
    }
    writeTable(path, table);
}

} // namespace alignscope

#include "core/io/lists/dictionary_file.h"

#include "core/data/text.h"
#include "core/io/streams/table.h"

namespace alignscope {

void writeDictionary(const Path &path, const std::vector<Translation> &entries, const EmbeddingSet &source,
                     const EmbeddingSet &target, const std::vector<bool> &accepted)
{
    Table table{{"source", "target", "score", "cosine", "confidence"}};
    if (!accepted.empty())
        table.header.emplace_back("status");
    for (const Translation &entry : entries) {
        const bool isAccepted = !accepted.empty() && accepted[table.rows.size()];
        table.rows.push_back({displayText(source.labels()[entry.source]), displayText(target.labels()[entry.target]),
                              entry.score, entry.cosine, isAccepted ? 1.0 : entry.confidence});
        if (!accepted.empty())
            table.rows.back().emplace_back(isAccepted ? "accepted" : "induced");
    }
    writeTable(path, table);
}

} // namespace alignscope

#include "app/gui/dropped_files.h"

namespace alignscope {
namespace {

bool textHoldsVectors(const Path &path)
{
    // A pair list may have numbers too: our own dictionaries have three beside each pair.
    constexpr Index fewestDimensions = 4;
    try {
        std::error_code ignored;
        return std::filesystem::is_regular_file(path, ignored)
            && readVectors(path, {.maxRows = 20}).vectors.cols() >= fewestDimensions;
    } catch (const Error &) {
        return false;
    }
}

} // namespace

DroppedFiles sortDroppedFiles(const std::vector<Path> &paths)
{
    DroppedFiles dropped;
    for (const Path &path : paths) {
        const std::string extension = extensionOf(path);
        if (extension == ".vocab" || path.filename() == "tokenizer.json" || path.filename() == "metadata.tsv")
            continue;
        const bool isText = extension == ".txt" || extension == ".csv" || extension == ".tsv";
        (isText && !textHoldsVectors(path) ? dropped.lists : dropped.vectors).push_back(path);
    }
    return dropped;
}

} // namespace alignscope

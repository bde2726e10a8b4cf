#include "app/gui/shell/dropped_files.h"

#include "core/model/space_record.h"
#include "widgets/common/user_text.h"

#include <QRegularExpression>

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

/// Null if they cannot be read without a choice. Opening the file will then ask for it.
EmbeddingSetPtr firstRowsOfFile(const Path &path)
{
    // Enough to tell one space from another, and read in a moment.
    constexpr Index rows = 2000;
    try {
        std::error_code ignored;
        return std::filesystem::is_regular_file(path, ignored) ? loadEmbeddings(path, {.maxRows = rows}) : nullptr;
    } catch (const Error &) {
        return nullptr;
    }
}

/// By its name alone, since a file that is sorted by it has one value in its first rows.
std::string columnNamedLike(const EmbeddingSet &set, const QString &pattern)
{
    const QRegularExpression like(pattern, QRegularExpression::CaseInsensitiveOption);
    const auto found = std::ranges::find_if(set.columns(), [&](const Column &column) {
        return !column.holdsFractions() && plainText(column.name()).contains(like);
    });
    return found != set.columns().end() ? found->name() : std::string();
}

Suggestion suggestForOne(const Path &path)
{
    const EmbeddingSetPtr set = firstRowsOfFile(path);
    if (set && set->columns().empty())
        return {Verb::Fit, "It is one set of vectors, with no column to split it by, so it needs a second file."};
    if (const std::string batches = set ? columnNamedLike(*set, "batch|donor|sample|plate|site|dataset") : "";
        !batches.empty())
        return {Verb::Join, plainText(concat("Its column ", inQuotes(batches), " seems to name batches.")), batches};
    if (const std::string times = set ? columnNamedLike(*set, "date|week|month|year|version") : ""; !times.empty())
        return {Verb::Compare, plainText(concat("Its column ", inQuotes(times), " can show what changed, and when.")),
                times};
    return {
        Verb::Join,
        "One file can be split by a column. Join brings the parts together, and Compare tests whether they differ."};
}

Suggestion suggestForTwo(const Path &first, const Path &second)
{
    const EmbeddingSetPtr source = firstRowsOfFile(first);
    const EmbeddingSetPtr target = firstRowsOfFile(second);
    if (!source || !target)
        return {Verb::Fit, "Two files can be mapped one onto the other."};
    if (source->dimensions() != target->dimensions())
        return {Verb::Fit,
                plainText(concat("They have ", source->dimensions(), " and ", target->dimensions(),
                                 " dimensions, so they are two spaces, and need a map."))};
    const SpaceRecords records = recordSpaces(*source, *target);
    const bool canTell = records.source.centres.rows() > 0;
    const bool sameNames = !source->dimensionNames().empty() && source->dimensionNames() == target->dimensionNames();
    if (canTell ? matchSpace(records, Side::Source, {}, source->dimensionNames(), target->vectors()).warnings.empty()
                : sameNames)
        return {Verb::Compare,
                "They seem to lie in one space already. If they are batches that should mix, choose Join."};
    return {Verb::Fit,
            canTell ? "They are equally wide, but seem to be of two spaces, which need a map."
                    : "They may be two spaces, which need a map. If one model made both, choose Compare."};
}

} // namespace

Suggestion suggestVerb(const DroppedFiles &dropped)
{
    const std::vector<Path> &files = dropped.vectors;
    if (files.size() > 2)
        return {Verb::Join,
                "Three or more files can be brought into one space. Compare would test each against the first."};
    return files.size() == 1 ? suggestForOne(files[0]) : suggestForTwo(files[0], files[1]);
}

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

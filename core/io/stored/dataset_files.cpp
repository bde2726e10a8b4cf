#include "core/io/stored/dataset_files.h"

namespace alignscope {
namespace {

Path sampleFolder(const std::string &name)
{
    return programPath().parent_path().parent_path() / "share/alignscope" / name;
}

/// Its last `count` parts, or all if it has no more.
Path tailOf(const Path &path, size_t count)
{
    std::error_code ignored;
    const Path whole = std::filesystem::absolute(path, ignored).lexically_normal();
    std::vector<Path> parts(whole.begin(), whole.end());
    std::erase(parts, Path());
    Path tail;
    for (size_t i = parts.size() - std::min(count, parts.size()); i < parts.size(); ++i)
        tail /= parts[i];
    return tail;
}

} // namespace

ReadOptions DatasetFiles::readingOf(Side side) const
{
    const FileChoices &own = choices[side];
    return {reading.maxRows,  reading.encoding, own.labels,        own.tensor,        own.labelColumn,
            own.vectorColumn, own.metadata,     reading.lowerCase, reading.rawTokens, own.metadataByOrder};
}

void DatasetFiles::setReading(Side side, const ReadOptions &options)
{
    choices[side] = {options.tensor, options.labelColumn, options.vectorColumn,
                     options.labels, options.metadata,    options.metadataByOrder};
    reading = {.maxRows = options.maxRows,
               .encoding = options.encoding,
               .lowerCase = options.lowerCase,
               .rawTokens = options.rawTokens};
}

std::vector<Path> DatasetFiles::all() const
{
    std::vector<Path> paths;
    for (const Path &path : {source, target, pairs, test}) {
        for (Path &member : withCompanions(path))
            paths.push_back(std::move(member));
    }
    for (const Side side : bothSides)
        paths.insert(paths.end(), {choices[side].labels, choices[side].metadata});
    std::erase(paths, Path());
    return paths;
}

BySide<std::string> DatasetFiles::shortNames() const
{
    constexpr size_t whole = std::numeric_limits<size_t>::max();
    const bool sameFile = tailOf(source, whole) == tailOf(target, whole);
    size_t parts = 1;
    while (!sameFile && tailOf(source, parts) == tailOf(target, parts))
        ++parts;
    BySide<std::string> names;
    for (const Side side : bothSides) {
        const std::string &part =
            choices[side].vectorColumn.empty() ? choices[side].tensor : choices[side].vectorColumn;
        names[side] = tailOf(vectors(side), parts).string() + (sameFile && !part.empty() ? " (" + part + ')' : "");
    }
    return names;
}

DatasetFiles sampleFiles()
{
    const Path folder = sampleFolder("sample");
    return {folder / "en.npy", folder / "fr.npy", folder / "seed.txt", folder / "test.txt"};
}

DatasetFiles cellsSampleFiles()
{
    const Path folder = sampleFolder("cells");
    return {folder / "atac.csv", folder / "rna.csv", folder / "train.txt", folder / "test.txt"};
}

} // namespace alignscope

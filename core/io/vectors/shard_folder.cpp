#include "core/io/vectors/shard_folder.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/foreign_files.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

namespace alignscope {
namespace {

/// What stands before the first digit.
std::string seriesOf(const Path &shard)
{
    const std::string name = withoutPacking(shard.filename()).stem();
    return name.substr(0, name.find_first_of("0123456789"));
}

auto firstOfAnotherSeries(const std::vector<Path> &shards)
{
    return std::find_if(shards.begin(), shards.end(),
                        [&](const Path &shard) { return seriesOf(shard) != seriesOf(shards.front()); });
}

} // namespace

std::vector<Path> shardsIn(const Path &folder)
{
    static const std::set<std::string> formats{".parquet", ".pq",  ".arrow", ".feather", ".jsonl",
                                               ".ndjson",  ".csv", ".tsv",   ".npy",     ".mtx"};
    refuseOtherFolders(folder);
    std::map<std::string, std::vector<Path>> ofFormat;
    std::error_code ignored;
    for (const auto &entry : std::filesystem::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename();
        std::string extension = extensionOf(withoutPacking(entry.path()));
        if (extension == ".safetensors" || name == "pytorch_model.bin" || name.ends_with(".safetensors.index.json"))
            return {};
        // Spark calls its JSON Lines .json. Hugging Face keeps the results of earlier steps beside a data set.
        extension = extension == ".json" && name.starts_with("part-") ? ".jsonl" : extension;
        if (formats.contains(extension) && !name.starts_with('.') && !name.starts_with('_')
            && !name.starts_with("cache-") && !entry.is_directory(ignored) && entry.file_size(ignored) > 0)
            ofFormat[extension].push_back(entry.path());
    }
    if (const auto matrices = ofFormat.find(".mtx"); matrices != ofFormat.end() && matrices->second.size() == 1)
        return matrices->second;
    if (ofFormat.size() > 1)
        throw fileError(folder,
                        concat("is a folder with both ", ofFormat.begin()->first, " and ", ofFormat.rbegin()->first,
                               " files, so it is not one table. Name a file in it"));
    std::vector<Path> shards = ofFormat.empty() ? std::vector<Path>() : ofFormat.begin()->second;
    std::sort(shards.begin(), shards.end(),
              [](const Path &a, const Path &b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
    // Files of these formats are seldom shards, so their names must say so.
    const bool isSeldomCut = ofFormat.contains(".csv") || ofFormat.contains(".tsv") || ofFormat.contains(".npy");
    return isSeldomCut && firstOfAnotherSeries(shards) != shards.end() ? std::vector<Path>() : shards;
}

ShardJoiner::ShardJoiner(const std::vector<Path> &shards, RowCollector &rows) : m_rows(rows)
{
    if (const auto other = firstOfAnotherSeries(shards); other != shards.end())
        rows.warn(concat("all its ", shards.size(), " files were read as one table, though ",
                         inQuotes(shards.front().filename().string()), " and ", inQuotes(other->filename().string()),
                         " are not named alike"));
}

void ShardJoiner::begin(const VectorTable &block, const TableOrigin &origin)
{
    m_first = {.labels = {},
               .vectors = {},
               .name = block.name,
               .format = block.format,
               .warnings = {},
               .labelColumn = block.labelColumn,
               .vectorColumn = block.vectorColumn,
               .dimensionNames = block.dimensionNames};
    m_hasLabels = origin.hasLabels;
    m_rows.begin(block.format, block.vectors.cols());
    if (!block.vectorColumn.empty())
        m_rows.setVectorColumn(block.vectorColumn, block.vectorCandidates);
    m_rows.setDimensionNames(block.dimensionNames);
    m_rows.origin() = origin;
    m_rows.origin().frames.clear();
    m_rows.origin().batches.clear();
}

void ShardJoiner::add(const VectorTable &block, const TableOrigin &origin)
{
    if (!m_first)
        begin(block, origin);
    if (block.vectors.cols() != m_rows.width() || block.vectorColumn != m_first->vectorColumn
        || block.dimensionNames != m_first->dimensionNames)
        throw fileError(block.name,
                        concat("does not continue ", m_first->name, ": its vectors differ in their width or columns"));
    const auto hasLabelColumn = [&](const RawColumn &column) { return column.name == m_first->labelColumn; };
    if (m_first->labelColumn.empty() ? block.labelColumn.empty() && origin.hasLabels != m_hasLabels
                                     : std::none_of(block.columns.begin(), block.columns.end(), hasLabelColumn))
        throw fileError(block.name, concat("does not continue ", m_first->name, ": only one of the two has labels"));

    m_rows.add(block.vectors.rows()) = block.vectors;
    for (const RawColumn &column : block.columns) {
        const auto [entry, isNew] = m_placeOfColumn.try_emplace(column.name);
        if (isNew)
            entry->second = m_rows.addColumn(column.name);
        if (hasLabelColumn(column))
            m_rows.setLabelColumn(entry->second);
        for (size_t row = 0; row < column.cells.size(); ++row)
            m_rows.addCell(entry->second, column.cells[row]);
    }
    for (size_t row = 0; row < block.labels.size() && m_hasLabels && m_first->labelColumn.empty(); ++row)
        m_rows.addLabel(block.labels[row]);
    TableOrigin &whole = m_rows.origin();
    whole.frames.insert(whole.frames.end(), origin.frames.begin(), origin.frames.end());
    whole.batches.insert(whole.batches.end(), origin.batches.begin(), origin.batches.end());
}

} // namespace alignscope

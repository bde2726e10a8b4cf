#include "core/workflow/joining.h"

#include "core/align/groups.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/stored/dataset_files.h"
#include "core/io/tables/record_writer.h"
#include "core/workflow/aligned_file.h"
#include "core/workflow/repeat_command.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

const RawColumn *columnOf(const VectorTable &block, const std::string &name)
{
    const auto found = std::ranges::find(block.columns, name, &RawColumn::name);
    return found == block.columns.end() ? nullptr : &*found;
}

/// The block's rows by the names of their parts. It is empty if the block lacks the columns.
std::map<std::string, Indices> rowsByPart(const VectorTable &block, const std::string &by)
{
    std::vector<const RawColumn *> columns;
    for (const std::string &name :
         columnsNamed(by, [&](const std::string &one) { return columnOf(block, one) != nullptr; }))
        columns.push_back(columnOf(block, name));
    std::map<std::string, Indices> rows;
    if (by.empty() || std::ranges::count(columns, nullptr) > 0)
        return rows;
    std::vector<std::string> values(columns.size());
    for (Index row = 0; row < block.vectors.rows(); ++row) {
        std::ranges::transform(columns, values.begin(),
                               [&](const RawColumn *column) { return valueOf(column->cells[row].text); });
        rows[partNameOf(values)].push_back(row);
    }
    return rows;
}

} // namespace

SpaceRecords featureRecords(const std::vector<std::string> &dimensionNames)
{
    const SpaceRecord record{"the first part", 1, dimensionNames};
    return {record, record};
}

std::vector<EmbeddingSetPtr> loadForJoin(const JoinFiles &files, std::vector<std::string> dimensionNames)
{
    if (files.paths.size() > 1 && !files.reading.labels.empty())
        throw OptionError("one file of labels cannot serve several files: put each file's labels beside it");
    const WorkScope &whole = WorkScope::current();
    std::vector<EmbeddingSetPtr> sets;
    for (const Path &path : files.paths) {
        const WorkScope one(whole.stopToken(), [&, done = static_cast<double>(sets.size())](double fraction) {
            whole.report((done + fraction) / static_cast<double>(files.paths.size()));
        });
        VectorTable table = readVectors(path, files.reading);
        if (sets.empty() && dimensionNames.empty())
            dimensionNames = table.dimensionNames;
        conformTo(featureRecords(dimensionNames), Side::Source, table.vectors, table);
        sets.push_back(std::make_shared<const EmbeddingSet>(std::move(table)));
    }
    return sets;
}

ReadOptions readingForJoin(const Path &path, ReadOptions reading, const JoinSettings &settings)
{
    // A pipe can be read only once.
    if (!reading.vectorColumn.empty() || !std::filesystem::is_regular_file(path))
        return reading;
    ReadOptions glance = reading;
    glance.maxRows = std::min<Index>(reading.maxRows, 1000);
    VectorTable table;
    try {
        table = readVectors(path, glance);
    } catch (const ChoiceNeeded &needed) {
        if (!reading.tensor.empty() || std::ranges::find(needed.choices, "X_pca") == needed.choices.end())
            throw;
        reading.tensor = "X_pca";
    }
    std::vector<std::string> named = columnsNamed(settings.by, [](const std::string &) { return false; });
    named.insert(
        named.end(),
        {settings.by, settings.check, settings.groups, settings.controls.substr(0, settings.controls.find('='))});
    const auto isFree = [&](const std::string &name) {
        return name.empty() || std::ranges::find(named, name) == named.end();
    };
    const std::vector<std::string> &names = table.dimensionNames;
    const auto first = std::ranges::find_if(names, isFree);
    const auto last = std::find_if(names.rbegin(), names.rend(), isFree);
    if (!table.vectorColumn.empty() && first != names.end() && (first != names.begin() || last != names.rbegin()))
        reading.vectorColumn = *first + ':' + *last;
    return reading;
}

std::vector<std::string> partNamesOf(const std::vector<Path> &paths)
{
    std::vector<std::string> names(paths.size());
    std::vector<Path> folders(paths.size());
    for (size_t place = 0; place < paths.size(); ++place) {
        const Path whole = std::filesystem::absolute(paths[place] / "").lexically_normal().parent_path();
        const bool isPacked = std::set<std::string>{".gz", ".bz2", ".xz", ".zst"}.contains(extensionOf(whole));
        names[place] = (isPacked ? whole.stem() : whole).stem();
        folders[place] = whole.parent_path();
    }
    while (std::set(names.begin(), names.end()).size() < names.size()) {
        if (std::ranges::none_of(folders, &Path::has_relative_path))
            throw Error("two of the files have the same folder and name, so their parts could not be told apart");
        for (size_t place = 0; place < paths.size(); ++place) {
            names[place] = folders[place].filename() / names[place];
            folders[place] = folders[place].parent_path();
        }
    }
    return names;
}

ApplyJob jobForJoin(const JoinResult &joined, const Path &input, const std::string &part, const std::string &into)
{
    ApplyJob job{{}, joined.space.width(), Side::Source, input, {}, {}};
    job.fittedOn = featureRecords(joined.dimensionNames);
    const Chain back = into.empty() ? Chain() : joined.space.part(into).back;
    if (!part.empty()) {
        job.chain = followedBy(joined.space.part(part).into, back);
        return job;
    }
    job.mapBlock = [space = joined.space, by = joined.settings.by, back,
                    stem = partNamesOf({input}).front()](const VectorTable &block, const MatrixView &rows) {
        std::map<std::string, Indices> ofParts = rowsByPart(block, by);
        if (ofParts.empty() && space.find(stem) == nullptr)
            throw OptionError(
                concat("say with --part which of the map's parts the rows are of: ", quotedList(space.names())));
        if (ofParts.empty())
            ofParts[stem] = evenlySpaced(rows.rows(), rows.rows());
        Matrix mapped = rows;
        for (const auto &[name, chosen] : ofParts) {
            if (!name.empty())
                mapped(chosen, Eigen::all) = transformed(gather(rows, chosen), followedBy(space.part(name).into, back));
        }
        return mapped;
    };
    return job;
}

SavedMap mapBetween(const JoinResult &joined, const std::string &source, const std::string &target)
{
    SavedMap map{joined.space.between(source, target), {"join", {}}, joined.settings.seed,
                 {Verdict::Outcome::Aligned},          {},           featureRecords(joined.dimensionNames)};
    map.verdict.grain = Verdict::Grain::Groups;
    for (const PartReport &part : joined.parts) {
        if (part.name == source || part.name == target)
            map.verdict.outcome = std::max(map.verdict.outcome, part.outcome);
    }
    return map;
}

std::vector<std::string> writeAligned(const Path &output, const JoinFiles &files, Parts parts, const JoinResult &joined,
                                      const std::string &obsmKey)
{
    const std::vector<EmbeddingSetPtr> &sets = parts.pool.sets();
    if (sets.size() == 1 && canKeepColumns(output)
        && (!sets.front()->vectorColumn().empty() || extensionOf(output) == ".h5ad")) {
        const bool byColumn = parts.all.size() > 1 || !parts.warnings.empty();
        ApplyJob job = jobForJoin(joined, files.paths.front(), byColumn ? "" : parts.all.front().name, {});
        job.reading = files.reading;
        job.output = output;
        job.keepColumns = true;
        job.obsmKey = obsmKey;
        // The file is read again, a block at a time, so its rows need not stay in memory.
        {
            const Parts released = std::move(parts);
        }
        return applyToFile(job).warnings;
    }
    std::vector<std::string_view> partOfRow(parts.pool.rows());
    for (const Part &part : parts.all) {
        for (const Index row : part.rows)
            partOfRow[row] = part.name;
    }
    writeAlignedSets(output, sets, alignedRows(parts, joined.space), partOfRow);
    return {};
}

std::string checkText(const ColumnCheck &check)
{
    return concat("Neighbours tell ", inQuotes(check.column), " for ", percentText(check.before),
                  " of the rows before, and ", percentText(check.after), " after.");
}

std::string repeatCommand(const JoinFiles &files, const JoinSettings &settings)
{
    std::vector<std::string> words{"alignscope-cli join"};
    std::ranges::transform(files.paths, std::back_inserter(words), pathWord);
    const ReadOptions &reading = files.reading;
    const std::map<std::string, std::string> choices{
        {"encoding", reading.encoding},
        {"tensor", reading.tensor},
        {"label-column", reading.labelColumn},
        {"vector-column", reading.vectorColumn},
        {"labels", reading.labels},
        {"metadata", reading.metadata},
        {"max-rows", reading.maxRows == ReadOptions().maxRows ? "" : std::to_string(reading.maxRows)}};
    for (const auto &[name, value] : choices) {
        if (!value.empty())
            words.push_back(flagWord(name, value));
    }
    for (const auto &[name, value] : optionValuesOf(settings))
        words.push_back(flagWord(name, optionText(value)));
    return join(words, " ") + " -o joined.safetensors";
}

Table partsTable(const JoinResult &joined)
{
    Table table{{"part", "rows", "verdict", "mixing_before", "mixing_after", "kept", "moved", "matched", "left_alone"}};
    for (const PartReport &part : joined.parts) {
        std::vector<std::string> regions;
        regions.reserve(part.loneRegions.size());
        for (const LoneRegion &region : part.loneRegions)
            regions.push_back(concat("about ", counted(region.rows, "row"),
                                     !region.commonestValue.empty() ? " of " + inQuotes(region.commonestValue)
                                         : region.examples.empty()  ? ""
                                                                    : " like " + inQuotes(region.examples.front())));
        table.rows.push_back({part.name, static_cast<double>(part.rows), Verdict{part.outcome}.name(),
                              part.mixingBefore, part.mixingAfter, part.kept, part.moved, part.matched,
                              join(regions, "; ")});
    }
    return table;
}

Path batchesSampleFile()
{
    return cellsSampleFiles().source.parent_path().parent_path() / "batches" / "cell-lines.csv";
}

} // namespace alignscope

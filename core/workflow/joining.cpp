#include "core/workflow/joining.h"

#include "core/align/groups.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/lists/pair_file.h"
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

SpaceRecords recordsOf(const JoinResult &joined, const std::string &source, const std::string &target)
{
    if (!joined.space.isLinked)
        return recordsForOrder(joined.dimensionNames, joined.dimensionNames);
    return recordSpaces(*anchorsAsSet(joined.space.part(source)), *anchorsAsSet(joined.space.part(target)));
}

SpaceRecords recordsForOrder(const std::vector<std::string> &wanted, const std::vector<std::string> &names)
{
    const SpaceRecord record{"the first part", 1, wanted};
    return placesByName(wanted, names).empty() ? SpaceRecords() : SpaceRecords{record, record};
}

PairFile pairFileFrom(const std::string &text, const std::vector<std::string> &names)
{
    for (const std::string &source : names) {
        for (const std::string &target : names) {
            for (const char *comma : {",", ", "}) {
                if (const std::string start = concat(source, comma, target, '=');
                    text.starts_with(start) && text != start)
                    return {source, target, text.substr(start.size())};
            }
        }
    }
    throw OptionError(concat("pairs are given as A,B=FILE, not ", inQuotes(text), ". A and B are among the parts ",
                             quotedList(names)));
}

Parts partsOf(const JoinFiles &files, std::vector<EmbeddingSetPtr> sets, const std::string &by)
{
    Parts parts(std::move(sets), partNamesOf(files.paths), by);
    for (const PairFile &file : files.pairs) {
        parts.pairs.push_back(
            {file.source, file.target, std::bind_front(lookUp, readPairs(file.path, files.reading.encoding))});
    }
    return parts;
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
        conformTo(recordsForOrder(dimensionNames, table.dimensionNames), Side::Source, table.vectors, table);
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
    const SharedSpace &space = joined.space;
    const std::string stem = partNamesOf({input}).front();
    const std::string unnamed =
        concat("say with --part which of the map's parts the rows are of: ", quotedList(space.names()));
    const bool isOnePart = !part.empty() || joined.settings.by.empty();
    if (isOnePart && part.empty() && space.find(stem) == nullptr)
        throw OptionError(unnamed);
    const SpacePart &own = isOnePart ? space.part(part.empty() ? stem : part) : space.parts.front();
    ApplyJob job{{}, own.width, Side::Source, input, {}, {}};
    job.fittedOn = recordsOf(joined, own.name, into.empty() ? own.name : into);
    job.intoSharedSpace = space.isLinked && into.empty();
    const Chain back = into.empty() ? Chain() : space.part(into).back;
    if (isOnePart) {
        job.chain = followedBy(own.into, back);
        return job;
    }
    // The rows are of many parts, so they need not look like the first one's.
    job.fittedOn.source.centres = {};
    job.mapBlock = [=, by = joined.settings.by](const VectorTable &block, const MatrixView &rows) {
        std::map<std::string, Indices> ofParts = rowsByPart(block, by);
        if (ofParts.empty() && space.find(stem) == nullptr)
            throw OptionError(unnamed);
        if (ofParts.empty())
            ofParts[stem] = evenlySpaced(rows.rows(), rows.rows());
        Matrix mapped =
            space.isLinked ? Matrix(Matrix::Zero(rows.rows(), outputWidth(back, space.width()))) : Matrix(rows);
        for (const auto &[name, chosen] : ofParts) {
            if (!name.empty())
                mapped(chosen, Eigen::all) = transformed(gather(rows, chosen), followedBy(space.part(name).into, back));
        }
        return mapped;
    };
    return job;
}

Verdict verdictBetween(const JoinResult &joined, const std::string &source, const std::string &target)
{
    Verdict verdict{.outcome = Verdict::Outcome::Aligned, .grain = Verdict::Grain::Rows};
    for (const PartReport &part : joined.parts) {
        if (part.name != source && part.name != target)
            continue;
        if (verdict.reason.empty() || part.outcome > verdict.outcome)
            verdict.reason = concat("The map is of a join, which says of ", inQuotes(part.name), ": ", part.reason);
        verdict.outcome = std::max(verdict.outcome, part.outcome);
        verdict.grain = part.grain == Verdict::Grain::Rows ? verdict.grain : part.grain;
    }
    verdict.sameFeatures = joined.verdict.sameFeatures;
    return verdict;
}

std::vector<std::string> warningsAboutPart(const JoinResult &joined, const std::string &part)
{
    if (verdictBetween(joined, part, part).outcome != Verdict::Outcome::Failed || !joined.space.isLinked)
        return {};
    return {
        concat("the part ", inQuotes(part), " could not be joined, so its place in the shared space means nothing")};
}

SavedMap mapBetween(const JoinResult &joined, const std::string &source, const std::string &target)
{
    return {joined.space.between(source, target),   {"join", {}}, joined.settings.seed,
            verdictBetween(joined, source, target), {},           recordsOf(joined, source, target)};
}

FitResult fitBetween(const JoinResult &joined, const std::string &source, const std::string &target)
{
    SavedMap map = mapBetween(joined, source, target);
    return {.mapping = std::move(map.mapping),
            .recipe = std::move(map.recipe),
            .seed = static_cast<std::uint64_t>(map.seed),
            .verdict = std::move(map.verdict),
            .warnings = {},
            .fittedOn = std::move(map.fittedOn)};
}

std::vector<std::string> writeAligned(const Path &output, const JoinFiles &files, Parts parts, const JoinResult &joined,
                                      const std::string &obsmKey)
{
    const std::vector<EmbeddingSetPtr> &sets = parts.pool.sets();
    if (sets.size() == 1 && !files.reading.lowerCase && canKeepColumns(output)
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
    for (const PairFile &list : files.pairs)
        words.push_back(flagWord(
            "pairs", concat(list.source, ',', list.target, '=', std::filesystem::absolute(list.path).string())));
    for (const auto &[name, isOn] :
         {std::pair{"--lower-case", reading.lowerCase}, {"--raw-tokens", reading.rawTokens}}) {
        if (isOn)
            words.emplace_back(name);
    }
    for (const auto &[name, value] : optionValuesOf(settings))
        words.push_back(std::holds_alternative<bool>(value) ? "--" + name : flagWord(name, optionText(value)));
    return join(words, " ") + " -o joined.safetensors";
}

Path batchesSampleFile()
{
    return cellsSampleFiles().source.parent_path().parent_path() / "batches" / "cell-lines.csv";
}

} // namespace alignscope

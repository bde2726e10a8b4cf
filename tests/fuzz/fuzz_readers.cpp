// libFuzzer's entry into each parser. The variable ALIGNSCOPE_FUZZ names one; run.py has their seeds.
// A reader may refuse anything with an Error. Whatever else it does to a bad file is a finding.

#include "core/compute/scheduler.h"
#include "core/io/lists/pair_file.h"
#include "core/io/lists/score_file.h"
#include "core/io/stored/join_workspace_file.h"
#include "core/io/stored/joined_map_file.h"
#include "core/io/stored/map_file.h"
#include "core/io/stored/recipe_file.h"
#include "core/io/stored/workspace_file.h"
#include "core/io/tables/metadata.h"
#include "core/io/tables/record_writer.h"
#include "core/io/vectors/binary_vectors.h"
#include "core/io/vectors/label_files.h"
#include "core/io/vectors/npy.h"
#include "core/io/vectors/text_vectors.h"
#include "core/sweep/sweep_file.h"
#include "core/sweep/sweep_results.h"
#include "core/toy/toy_file.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace alignscope;

namespace {

using Reader = std::function<void(const Path &)>;

Reader rowsBy(const std::function<void(InputFile &, RowCollector &)> &read)
{
    return [read](const Path &path) {
        InputFile file(path);
        RowCollector rows(path, 1000, {});
        rows.setLabeller([](VectorTable &, Index) { });
        read(file, rows);
    };
}

Reader labelsNamed(const char *name)
{
    return [name](const Path &path) {
        InputFile file(path);
        readLabelList({name, [&](char *into, size_t count) { return file.read(into, count); }}, {});
    };
}

void useMap(const Path &path)
{
    const Mapping mapping = readMap(path).mapping;
    if (mapping.sourceWidth < 100 && outputWidth(mapping.source, mapping.sourceWidth) < 100)
        transformed(Matrix::Ones(2, mapping.sourceWidth), mapping.source);
}

void useJoinedMap(const Path &path)
{
    for (const SpacePart &part : readJoinedMap(path).space.parts) {
        if (part.width < 100 && outputWidth(part.into, part.width) < 100)
            transformed(transformed(Matrix::Ones(2, part.width), part.into), part.back);
    }
}

void readAnyText(InputFile &file, RowCollector &rows)
{
    LineReader reader(file, {});
    readTextVectors(reader, {}, rows);
}

/// Also writes the table again, in both text formats.
void keepColumns(const Path &path)
{
    static const Path folder = std::filesystem::temp_directory_path();
    for (const char *name : {"alignscope-fuzz.csv", "alignscope-fuzz.jsonl"}) {
        streamRecords(path, {.maxRows = 1000}, true, [&](const VectorTable &block, const TableOrigin &origin, auto) {
            openRecordWriter({folder / name}, block, origin, 3)
                ->add(block, origin, Matrix::Ones(block.vectors.rows(), 3));
        });
    }
}

void readNamedColumns(const Path &path)
{
    loadEmbeddings(path, {.maxRows = 1000, .labelColumn = "1", .vectorColumn = "2:3", .lowerCase = true});
}

void useAsMetadata(const Path &path)
{
    VectorTable block{{"a", "b"}, Matrix::Ones(2, 2), "vectors", "", {}};
    MetadataJoin(path, {}, false).addTo(block, 0, true, 2);
    const EmbeddingSet set(std::move(block));
    for (const Column &column : set.columns())
        column.grouped(2);
}

void readBinary(InputFile &file, RowCollector &rows)
{
    if (looksLikeWord2vecBinary(file.head()))
        readWord2vecBinary(file, rows);
}

void useSweepResults(const Path &path)
{
    const SweepResults results = readSweepResults(path);
    heatMap(results, results.options.front(), results.options.back(), results.scores.front());
}

std::vector<Reader> readersNamed(const std::string &name)
{
    const Reader anyVectors = [](const Path &path) { loadEmbeddings(path, {.maxRows = 1000}); };
    const std::map<std::string, std::vector<Reader>> all{
        {"word2vec-text", {rowsBy(readAnyText)}},
        {"table", {anyVectors, keepColumns, readNamedColumns}},
        {"word2vec-binary", {rowsBy(readBinary)}},
        {"fbin", {rowsBy(readFbin)}},
        {"json-lines", {anyVectors, keepColumns}},
        {"parquet", {anyVectors}},
        {"arrow", {anyVectors}},
        {"hdf5", {anyVectors}},
        {"matrix-market", {anyVectors}},
        {"metadata", {useAsMetadata}},
        {"fvecs", {rowsBy(readFvecs)}},
        {"npy", {rowsBy(readNpy), labelsNamed("x.npy")}},
        {"fasttext", {rowsBy(readFastText)}},
        {"safetensors", {anyVectors}},
        {"archive", {anyVectors}},
        {"labels", {labelsNamed("x.vocab"), labelsNamed("x.tsv"), labelsNamed("x.csv")}},
        {"tokenizer", {labelsNamed("x.json")}},
        {"pairs", {[](const Path &path) { readPairs(path); }}},
        {"scores", {[](const Path &path) { readScores(path); }}},
        {"map", {useMap}},
        {"joined-map", {useJoinedMap}},
        {"recipe", {[](const Path &path) { readRecipe(path); }}},
        {"sweep", {[](const Path &path) { readSweepSpec(path); }}},
        {"sweep-results", {useSweepResults}},
        {"workspace", {[](const Path &path) { readWorkspace(path); }}},
        {"join-workspace", {[](const Path &path) { readJoinWorkspace(path); }}},
        {"toy-workspace", {[](const Path &path) { readToyWorkspace(path); }}},
    };
    return all.at(name);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *bytes, size_t size)
{
    static const char *const name = std::getenv("ALIGNSCOPE_FUZZ");
    static const std::vector<Reader> readers = readersNamed(name != nullptr ? name : "table");
    static const int file = memfd_create("input", 0);
    if (ftruncate(file, 0) != 0 || pwrite(file, bytes, size, 0) != static_cast<ssize_t>(size))
        std::abort();
    for (const Reader &read : readers) {
        try {
            read("/proc/self/fd/" + std::to_string(file));
        } catch (const Error &) {
            continue;
        }
    }
    return 0;
}

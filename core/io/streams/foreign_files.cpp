#include "core/io/streams/foreign_files.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"

#include <algorithm>
#include <array>

namespace alignscope {

namespace {

/// Its first four bytes name the kind of index, as in "IxF2", and the width follows as an int32.
bool looksLikeFaissIndex(std::string_view head)
{
    const auto isPrintable = [](unsigned char byte) { return byte > ' ' && byte < 127; };
    return head.size() > 32 && head[0] == 'I' && std::all_of(head.begin(), head.begin() + 4, isPrintable)
        && head[6] == '\0' && head[7] == '\0';
}

} // namespace

Error pickleError(const Path &path)
{
    return fileError(
        path,
        "is a Python pickle, which could run any code and is never opened. If you trust it, convert it in Python: "
        "numpy.save(\"x.npy\", array) for an array or for torch.load(path), "
        "numpy.save(\"labels.npy\", numpy.array(pickle.load(open(path, \"rb\")), dtype=str)) for a list of labels, or "
        "gensim's vectors.save_word2vec_format(\"x.vec\")");
}

void refusePickle(const InputFile &file)
{
    using namespace std::string_view_literals;
    const std::string_view head = file.head();
    const std::string extension = extensionOf(withoutPacking(file.path()));
    // From protocol 2 on, a pickle starts with its version and an opcode. Before, with the list or the dictionary.
    const bool versioned = head.size() > 2 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5 && head[2] != '\0';
    const std::array starts{"(lp0\n"sv, "(lp1\n"sv, "(dp0\n"sv, "(dp1\n"sv,       "]q\0"sv,
                            "]q\1"sv,   "}q\0"sv,   "}q\1"sv,   "cnumpy.core."sv, "cnumpy._core."sv};
    if (versioned || extension == ".pkl" || extension == ".pickle"
        || std::any_of(starts.begin(), starts.end(), [&](std::string_view start) { return head.starts_with(start); }))
        throw pickleError(file.path());
}

void refuseOtherFolders(const Path &folder)
{
    const auto has = [&](const char *name) {
        std::error_code ignored;
        return std::filesystem::exists(folder / name, ignored);
    };
    if (has(".zgroup") || has(".zarray") || has("zarr.json"))
        throw fileError(folder,
                        "is a Zarr store. Convert it in Python: anndata.read_zarr(path).write_h5ad(\"x.h5ad\"), or for "
                        "one array numpy.save(\"x.npy\", zarr.open(path)[:])");
    if (has("_versions"))
        throw fileError(folder,
                        "is a Lance data set. Convert it in Python: "
                        "pyarrow.parquet.write_table(lance.dataset(path).to_table(), \"x.parquet\")");
    if (has("_delta_log"))
        throw fileError(folder,
                        "is a Delta table, whose files may hold deleted rows. Convert it in Python: "
                        "polars.read_delta(path).write_parquet(\"x.parquet\")");
}

void refuseOtherKinds(const InputFile &file)
{
    using namespace std::string_view_literals;
    constexpr std::string_view ofR =
        "is R's own format, RDS or RData. Convert it in R: write.csv(readRDS(path), \"x.csv\"), "
        "or with load(path) for RData. Of a Seurat object, write Embeddings(object, \"pca\")";
    static constexpr auto kinds = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"version https://git-lfs"sv, "is a Git LFS pointer, not the file itself: fetch it with git lfs pull"},
        {"<!doctype"sv, "is a web page, not vectors: the download probably failed"},
        {"<html>"sv, "is a web page, not vectors: the download probably failed"},
        {"<?xml"sv, "is an XML page, not vectors: the download probably failed"},
        {"FEA1"sv,
         "is a Feather file of version 1. Convert it in Python: pandas.read_feather(path).to_parquet(\"x.parquet\")"},
        {"MATLAB 5.0 MAT-file"sv,
         "is a MATLAB file of version 5 to 7. Save it again in MATLAB with save(\"x.mat\", \"X\", \"-v7.3\"), or "
         "convert it "
         "in Python: numpy.save(\"x.npy\", scipy.io.loadmat(path)[\"X\"])"},
        {"X\n\0\0\0"sv, ofR},
        {"B\n\2\0\0"sv, ofR},
        {"B\n\3\0\0"sv, ofR},
        {"RDX2\n"sv, ofR},
        {"RDX3\n"sv, ofR},
        {"RDA2\n"sv, ofR},
        {"RDA3\n"sv, ofR},
        {"SQLite format 3\0"sv, "is an SQLite database: export the table as CSV, with the vectors as lists of numbers"},
        {"Obj\1"sv, "is an Avro file. Convert it in Python: polars.read_avro(path).write_parquet(\"x.parquet\")"},
        {"CDF\1"sv, "is a classic NetCDF file. Convert it to HDF5: nccopy -k nc4 x.nc x.h5"},
        {"CDF\2"sv, "is a classic NetCDF file. Convert it to HDF5: nccopy -k nc4 x.nc x.h5"},
        {"FCS3."sv,
         "is an FCS file of cytometry. Convert it in R: write.csv(flowCore::exprs(flowCore::read.FCS(path)), "
         "\"x.csv\")"},
        {"GGUF"sv, "is a GGUF model: use its safetensors file"},
        {"7z\xbc\xaf"sv, "is a 7-Zip archive: unpack it first"},
        {"\xd0\xcf\x11\xe0"sv, "is a workbook: save the sheet as CSV"},
    });
    std::string_view head = file.head();
    const std::string extension = extensionOf(withoutPacking(file.path()));
    if (head.empty())
        throw fileError(file.path(), "is empty");
    refusePickle(file);
    if (looksLikeFaissIndex(head))
        throw fileError(
            file.path(),
            "is a FAISS index. Save its vectors in Python: index = faiss.read_index(path); "
            "numpy.save(\"x.npy\", index.reconstruct_n(0, index.ntotal)). An IndexIDMap has them in index.index");
    if (extension == ".rds" || extension == ".rdata" || extension == ".rda")
        throw fileError(file.path(), ofR);
    if (extension == ".orc")
        throw fileError(file.path(),
                        "is an ORC file. Convert it in Python: pandas.read_orc(path).to_parquet(\"x.parquet\")");
    if (extension == ".ivecs" || extension == ".bvecs" || extension == ".ibin")
        throw fileError(file.path(), "holds whole numbers, and of its family only .fvecs and .fbin are read");
    head.remove_prefix(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
    if (const size_t second = head.find_first_not_of(" \t\r\n", 1); second != std::string_view::npos) {
        const bool isPrettyObject = head[0] == '{' && head[second] == '"' && head.find_first_of("\r\n") < second;
        if (isPrettyObject || (head[0] == '[' && head[second] == '['))
            throw fileError(file.path(), "is JSON, but not JSON Lines: save its vectors with numpy.save, or as CSV");
        if (head[0] == '[' && head[second] == '{')
            throw fileError(file.path(),
                            "is JSON, but not JSON Lines, which has one object a line. Convert it: jq -c '.[]' x.json "
                            "> x.jsonl");
    }
    for (const auto &[start, what] : kinds) {
        if (head.starts_with(start) || (start.starts_with('<') && foldCase(head.substr(0, start.size())) == start))
            throw fileError(file.path(), what);
    }
}

} // namespace alignscope

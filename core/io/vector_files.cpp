#include "core/io/vector_files.h"

#include "core/data/text.h"
#include "core/io/npy.h"
#include "core/io/text_vectors.h"

#include <algorithm>

namespace alignscope {
namespace {

using namespace std::string_view_literals;

/// Says what a file is when its first bytes show that it holds no vectors that we read.
void refuseOtherKinds(const InputFile &file)
{
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kinds{{
        {"\x1f\x8b"sv, "is compressed with gzip: unpack it first"},
        {"BZh91AY"sv, "is compressed with bzip2: unpack it first"},
        {"\xfd\x37zXZ"sv, "is compressed with xz: unpack it first"},
        {"PK\x03\x04"sv, "is a zip archive: unpack it first"},
        {"\x80"sv, "looks like a Python pickle, which is never opened: save the vectors with numpy.save or as text"},
        {"\xba\x16\x4f\x2f"sv, "is a fastText model: use the .vec file that comes with it"},
        {"version https://git-lfs"sv, "is a Git LFS pointer, not the file itself: fetch it with git lfs pull"},
        {"<!doctype"sv, "is a web page, not vectors: the download probably failed"},
        {"<html>"sv, "is a web page, not vectors: the download probably failed"},
        {"<?xml"sv, "is an XML page, not vectors: the download probably failed"},
    }};
    std::string_view head = file.head();
    if (head.empty())
        throw fileError(file.path(), "is empty");
    head.remove_prefix(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
    for (const auto &[start, what] : kinds) {
        if (head.starts_with(start) || (start.starts_with('<') && foldCase(head.substr(0, start.size())) == start))
            throw fileError(file.path(), what);
    }
}

Path vocabularyOf(Path path)
{
    return path.replace_extension(".vocab");
}

void readLabels(VectorTable &table, Index rowsInFile, const Path &path, const std::string &encoding)
{
    InputFile file(path);
    LineReader reader(file, encoding);
    std::vector<std::string> labels;
    for (LineReader::Line line; reader.next(line);)
        labels.emplace_back(trimmed(line.text));
    // Blank lines are labels only if they are needed to make up the number.
    while (std::ssize(labels) > rowsInFile && labels.back().empty())
        labels.pop_back();
    if (std::ssize(labels) > rowsInFile)
        std::erase(labels, "");
    if (std::ssize(labels) != rowsInFile) {
        throw fileError(
            table.name,
            concat(counted(rowsInFile, "row"), ", but ", path.string(), " has ", counted(std::ssize(labels), "label")));
    }
    labels.resize(table.vectors.rows());
    table.labels = std::move(labels);
}

bool isNpy(const Path &path)
{
    return extensionOf(path) == ".npy";
}

void checkWritableFormat(const Path &path)
{
    if (const std::string extension = extensionOf(path); !isNpy(path) && extension != ".vec" && extension != ".txt")
        throw fileError(path, "the extension picks the format: use .vec or .txt for word2vec text, or .npy");
}

} // namespace

VectorTable readVectors(const Path &path, const ReadOptions &options)
{
    InputFile file(path);
    VectorTable table;
    Path labels = options.labels;
    Index rowsInFile = 0;
    if (looksLikeNpy(file.head())) {
        NpyMatrix array = readNpy(file, options.maxRows);
        table.vectors = std::move(array.values);
        table.format = "npy";
        rowsInFile = array.rowsInFile;
        if (std::error_code ignored; labels.empty() && std::filesystem::exists(vocabularyOf(path), ignored))
            labels = vocabularyOf(path);
    } else {
        refuseOtherKinds(file);
        LineReader reader(file, options.encoding);
        // Labels can only be checked against the rows if all are read.
        table = readTextVectors(reader, labels.empty() ? options.maxRows : ReadOptions().maxRows);
        rowsInFile = table.vectors.rows();
        table.vectors.conservativeResize(std::min(rowsInFile, options.maxRows), Eigen::NoChange);
    }
    table.name = path.string();
    if (table.vectors.size() == 0)
        throw fileError(path, "holds no vectors");
    if (!labels.empty())
        readLabels(table, rowsInFile, labels, options.encoding);
    else if (table.labels.empty())
        table.labels = rowNumberLabels(table.vectors.rows());
    return table;
}

EmbeddingSetPtr loadEmbeddings(const Path &path, const ReadOptions &options)
{
    return std::make_shared<const EmbeddingSet>(readVectors(path, options));
}

std::vector<Path> withCompanions(const Path &path)
{
    return isNpy(path) ? std::vector{path, vocabularyOf(path)} : std::vector{path};
}

void checkVectorOutput(const Path &path, const std::vector<Path> &inputs)
{
    checkWritableFormat(path);
    for (const Path &output : withCompanions(path))
        checkOutput(output, inputs);
}

void writeVectors(const Path &path, const std::vector<std::string> &labels, const MatrixView &vectors)
{
    checkWritableFormat(path);
    OutputFile file(path);
    if (isNpy(path)) {
        OutputFile vocabulary(vocabularyOf(path));
        writeNpy(file, vectors);
        vocabulary.write(join(labels, "\n") + "\n");
        file.flush();
        vocabulary.commit();
    } else {
        writeWord2vecText(file, labels, vectors);
    }
    file.commit();
}

} // namespace alignscope

#include "core/io/streams/foreign_files.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"

#include <algorithm>
#include <array>

namespace alignscope {

Error pickleError(const Path &path)
{
    return fileError(
        path,
        "is a Python pickle, which could run any code and is never opened. If you trust it, convert it in Python: "
        "numpy.save(\"x.npy\", array) for an array or for torch.load(path), or gensim's "
        "vectors.save_word2vec_format(\"x.vec\")");
}

void refuseOtherKinds(const InputFile &file)
{
    using namespace std::string_view_literals;
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kinds{{
        {"version https://git-lfs"sv, "is a Git LFS pointer, not the file itself: fetch it with git lfs pull"},
        {"<!doctype"sv, "is a web page, not vectors: the download probably failed"},
        {"<html>"sv, "is a web page, not vectors: the download probably failed"},
        {"<?xml"sv, "is an XML page, not vectors: the download probably failed"},
        {"\x89HDF"sv, "is an HDF5 file: save its vectors with numpy.save"},
        {"PAR1\x15"sv, "is a Parquet file: save its vectors with numpy.save, or as CSV"},
        {"GGUF"sv, "is a GGUF model: use its safetensors file"},
        {"7z\xbc\xaf"sv, "is a 7-Zip archive: unpack it first"},
        {"\xd0\xcf\x11\xe0"sv, "is a workbook: save the sheet as CSV"},
    }};
    std::string_view head = file.head();
    const std::string extension = extensionOf(withoutPacking(file.path()));
    if (head.empty())
        throw fileError(file.path(), "is empty");
    if ((head.size() > 1 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5) || extension == ".pkl"
        || extension == ".pickle")
        throw pickleError(file.path());
    if (extension == ".ivecs" || extension == ".bvecs")
        throw fileError(file.path(), "holds whole numbers, and of its family only .fvecs is read");
    head.remove_prefix(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
    if (const size_t second = head.find_first_not_of(" \t\r\n", 1); second != std::string_view::npos
        && ((head[0] == '{' && head[second] == '"')
            || (head[0] == '[' && (head[second] == '{' || head[second] == '['))))
        throw fileError(file.path(), "is JSON: save its vectors with numpy.save, or as CSV");
    for (const auto &[start, what] : kinds) {
        if (head.starts_with(start) || (start.starts_with('<') && foldCase(head.substr(0, start.size())) == start))
            throw fileError(file.path(), what);
    }
}

} // namespace alignscope

#include "core/io/vectors/safetensors.h"

#include "core/data/text.h"
#include "core/io/streams/json.h"
#include "core/io/streams/limits.h"
#include "core/io/vectors/binary_values.h"

#include <algorithm>
#include <ranges>

namespace alignscope {

// The format: the header's length in 8 little-endian bytes, the header as JSON, then the tensors' bytes.
namespace {

void checkSize(const InputFile &file, const TensorHeader::Entry &tensor, Index valueBytes)
{
    if (tensor.begin > tensor.end
        || static_cast<double>(tensor.end - tensor.begin)
            != static_cast<double>(tensor.rows) * static_cast<double>(tensor.columns * valueBytes))
        throw fileError(file.path(), "is damaged: a tensor's shape does not fit its bytes");
}

std::string framed(std::string header, size_t leastLength)
{
    header.resize((std::max(header.size(), leastLength) + 7) / 8 * 8, ' ');
    const std::uint64_t length = header.size();
    return std::string(reinterpret_cast<const char *>(&length), sizeof length) + header;
}

Json entryOf(Index rows, Index columns, size_t begin)
{
    return {{"dtype", "F32"},
            {"shape", {rows, columns}},
            {"data_offsets", {begin, begin + sizeof(float) * rows * columns}}};
}

} // namespace

bool looksLikeSafetensors(std::string_view head)
{
    return head.size() > 9 && head.substr(6, 3) == std::string_view("\0\0{", 3)
        && std::string_view("\" \n}").find(head[9]) != std::string_view::npos;
}

TensorHeader readTensorHeader(InputFile &file)
{
    const auto length = file.readNumber<std::uint64_t>();
    if (length > limits::headerBytes)
        throw fileError(file.path(), "has a header of more than 100 MB, the limit");
    const std::string text = file.readUpTo(length);
    TensorHeader header;
    try {
        if (text.size() < length)
            throw Error("it is cut off");
        const nlohmann::json all = parseLargeJson(text);
        for (const auto &[name, entry] : all.items()) {
            if (name == "__metadata__") {
                if (!entry.is_null())
                    header.metadata = entry.get<std::map<std::string, std::string>>();
            } else if (const auto &shape = entry.at("shape"); shape.size() == 1 || shape.size() == 2) {
                const auto whole = [](const nlohmann::json &number) {
                    if (!number.is_number_unsigned() || number > 1e15)
                        throw Error("a tensor's size is impossible");
                    return number.get<size_t>();
                };
                const auto &offsets = entry.at("data_offsets");
                (shape.size() == 2 ? header.matrices : header.singleRows)[name] = {
                    entry.at("dtype"), shape.size() == 2 ? static_cast<Index>(whole(shape.at(0))) : 1,
                    static_cast<Index>(whole(shape.at(shape.size() - 1))), whole(offsets.at(0)), whole(offsets.at(1))};
            }
        }
    } catch (const Error &error) {
        throw fileError(file.path(), concat("is damaged: ", error.what()));
    } catch (const nlohmann::json::exception &) {
        throw fileError(file.path(), "is damaged: its header does not describe tensors");
    }
    return header;
}

void readTensorRows(InputFile &file, const TensorHeader::Entry &tensor, RowCollector &rows)
{
    static const std::map<std::string, std::string_view> names{{"F16", "f2"}, {"BF16", "bf2"}, {"F32", "f4"},
                                                               {"F64", "f8"}, {"I8", "i1"},    {"U8", "u1"},
                                                               {"I16", "i2"}, {"I32", "i4"},   {"I64", "i8"}};
    if (!names.contains(tensor.type))
        throw fileError(
            file.path(),
            concat("holds values of type ", inQuotes(tensor.type), ": save them as float32, float16 or bfloat16"));
    const ValueType type = *ValueType::named(names.at(tensor.type));
    rows.begin("safetensors", tensor.columns, tensor.rows, true);
    checkSize(file, tensor, type.bytes);
    file.skip(tensor.begin);
    readDenseRows(file, type, tensor.rows, tensor.columns, rows);
}

std::string embeddingsHeader(Index rows, Index columns)
{
    return framed(jsonText({{"embeddings", entryOf(rows, columns, 0)}}), 120);
}

TensorFile readSafetensors(const Path &path, std::string_view expected)
{
    InputFile file(path);
    if (!looksLikeSafetensors(file.head()))
        throw fileError(path, concat("is not ", expected));
    TensorHeader header = readTensorHeader(file);
    const std::string data = file.readUpTo(std::string::npos);
    TensorFile content{std::move(header.metadata), {}};
    size_t total = 0;
    for (const auto &[name, entry] : header.matrices) {
        if (entry.type != "F32" || entry.rows == 0 || entry.columns == 0)
            continue;
        checkSize(file, entry, sizeof(float));
        // Tensors that share their bytes would take more memory than the file has.
        total += entry.end - entry.begin;
        if (std::max(entry.end, total) > data.size())
            throw fileError(path, "is damaged: it is cut off");
        Matrix &tensor = content.tensors[name] = Matrix(entry.rows, entry.columns);
        data.copy(reinterpret_cast<char *>(tensor.data()), entry.end - entry.begin, entry.begin);
    }
    return content;
}

const std::string &TensorFile::field(const std::string &key) const
{
    const auto found = metadata.find(key);
    if (found == metadata.end())
        throw Error("its metadata lack " + key);
    return found->second;
}

TensorFile readOwnFormat(const Path &path, std::string_view format, int version, std::string_view expected)
{
    TensorFile file = readSafetensors(path, expected);
    if (file.metadata["format"] != format)
        throw fileError(path, concat("is a safetensors file, but not ", expected));
    const std::string &found = file.metadata["format_version"];
    const auto known = std::views::iota(1, version + 1);
    if (std::ranges::none_of(known, [&](int number) { return found == std::to_string(number); })) {
        throw fileError(path,
                        concat("has format version ", inQuotes(found), ", but this Alignscope reads version ", version,
                               ": use a newer one"));
    }
    return file;
}

bool isOwnFormat(const Path &path, std::string_view format)
{
    // Looking into a pipe would use it up.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        return false;
    InputFile file(path);
    return looksLikeSafetensors(file.head()) && readTensorHeader(file).metadata["format"] == format;
}

void writeSafetensors(const Path &path, const TensorFile &content)
{
    Json header{{"__metadata__", content.metadata}};
    size_t offset = 0;
    for (const auto &[name, tensor] : content.tensors) {
        header[name] = entryOf(tensor.rows(), tensor.cols(), offset);
        offset += tensor.size() * sizeof(float);
    }
    const std::string start = framed(jsonText(header), 0);
    if (start.size() > limits::headerBytes)
        throw fileError(path, "cannot be written: its header would pass the limit of 100 MB");
    OutputFile file(path);
    file.write(start);
    for (const auto &tensor : content.tensors)
        file.write(bytesOfRow(RowVector::Map(tensor.second.data(), tensor.second.size())));
    file.commit();
}

} // namespace alignscope

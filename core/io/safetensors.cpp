#include "core/io/safetensors.h"

#include "core/data/text.h"
#include "core/io/json.h"

#include <cstring>

// The format: the header's length in 8 little-endian bytes, the header as JSON, then the tensors' bytes.
namespace alignscope {
namespace {

constexpr std::uint64_t longestHeader = 100'000'000;

Matrix tensorIn(const Json &entry, std::string_view data)
{
    const auto [rows, columns] = entry.at("shape").get<std::array<std::uint32_t, 2>>();
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::uint64_t, 2>>();
    if (end > data.size())
        throw Error("it is cut off");
    if (begin > end || (end - begin) % sizeof(float) != 0
        || (end - begin) / sizeof(float) != std::uint64_t{rows} * columns)
        throw Error("a tensor's shape does not fit its bytes");
    Matrix tensor(rows, columns);
    data.copy(reinterpret_cast<char *>(tensor.data()), end - begin, begin);
    return tensor;
}

} // namespace

TensorFile readSafetensors(const Path &path, std::string_view expected)
{
    InputFile file(path);
    std::uint64_t length = 0;
    if (file.head().size() <= sizeof length || file.head()[sizeof length] != '{'
        || file.read(&length, sizeof length) != sizeof length || length > longestHeader)
        throw fileError(path, concat("is not ", expected));
    const std::string text = file.readUpTo(length);
    const std::string data = file.readUpTo(std::string::npos);

    TensorFile content;
    try {
        if (text.size() < length)
            throw Error("it is cut off");
        const Json header = parseJson(text);
        for (const auto &[name, entry] : header.items()) {
            if (name == "__metadata__")
                content.metadata = entry.get<std::map<std::string, std::string>>();
            else if (entry.at("dtype") == "F32" && entry.at("shape").size() == 2)
                content.tensors[name] = tensorIn(entry, data);
        }
    } catch (const Error &error) {
        throw fileError(path, concat("is damaged: ", error.what()));
    } catch (const Json::exception &) {
        throw fileError(path, "is damaged: its header does not describe tensors");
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
    if (const std::string &found = file.metadata["format_version"]; found != std::to_string(version)) {
        throw fileError(path,
                        concat("has format version ", inQuotes(found), ", but this Alignscope reads version ", version,
                               ": use a newer one"));
    }
    return file;
}

void writeSafetensors(const Path &path, const TensorFile &content)
{
    Json header{{"__metadata__", content.metadata}};
    std::string data;
    for (const auto &[name, tensor] : content.tensors) {
        const size_t begin = data.size();
        data.append(reinterpret_cast<const char *>(tensor.data()), tensor.size() * sizeof(float));
        header[name] = {
            {"dtype", "F32"}, {"shape", {tensor.rows(), tensor.cols()}}, {"data_offsets", {begin, data.size()}}};
    }
    std::string text = jsonText(header);
    text.resize((text.size() + 7) / 8 * 8, ' ');
    const std::uint64_t length = text.size();

    OutputFile file(path);
    file.write({reinterpret_cast<const char *>(&length), sizeof length});
    file.write(text);
    file.write(data);
    file.commit();
}

} // namespace alignscope

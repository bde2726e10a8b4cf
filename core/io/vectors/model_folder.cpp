#include "core/io/vectors/model_folder.h"

#include "core/io/streams/foreign_files.h"
#include "core/io/streams/json.h"
#include "core/io/streams/line_reader.h"

#include <set>

namespace alignscope {
namespace {

bool isThere(const Path &path)
{
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

std::set<Path> shardsInIndex(const Path &index)
{
    const std::string text = readText(index);
    std::set<Path> shards;
    try {
        const nlohmann::json whole = parseLargeJson(text);
        // Only the names count, so an index cannot point outside its folder.
        for (const nlohmann::json &name : whole.at("weight_map"))
            shards.insert(index.parent_path() / Path(name.get<std::string>()).filename());
    } catch (const Error &error) {
        throw fileError(index, error.what());
    } catch (const nlohmann::json::exception &) {
        throw fileError(index, "is no index of a model: it lacks a weight_map from tensors to files");
    }
    return shards;
}

std::set<Path> shardsInFolder(const Path &folder)
{
    if (isThere(folder / "model.safetensors"))
        return {folder / "model.safetensors"};
    if (isThere(folder / "model.safetensors.index.json"))
        return shardsInIndex(folder / "model.safetensors.index.json");
    std::set<Path> shards;
    std::error_code problem;
    for (const auto &entry : std::filesystem::directory_iterator(folder, problem)) {
        if (extensionOf(entry.path()) == ".safetensors")
            shards.insert(entry.path());
    }
    if (problem)
        throw fileError(folder, "cannot be read: " + problem.message());
    return shards;
}

} // namespace

bool namesModelFolder(const Path &path)
{
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored) || path.string().ends_with(".safetensors.index.json");
}

ModelFolder findModelFiles(const Path &path)
{
    std::error_code ignored;
    const bool isFolder = std::filesystem::is_directory(path, ignored);
    const Path folder = isFolder ? path : path.parent_path();
    ModelFolder model;
    for (const Path &shard : isFolder ? shardsInFolder(folder) : shardsInIndex(path))
        (isThere(shard) ? model.shards : model.absentShards).push_back(shard);
    for (const char *name : {"vocab.txt", "vocab.json", "tokenizer.json"})
        model.tokenizer = isThere(folder / name) ? folder / name : model.tokenizer;
    if (model.shards.empty() && isThere(folder / "pytorch_model.bin"))
        throw pickleError(folder / "pytorch_model.bin");
    if (model.shards.empty())
        throw fileError(folder,
                        "is a folder, but has no .safetensors file of a model and no shards of a table. Name a file of "
                        "vectors in it");
    return model;
}

} // namespace alignscope

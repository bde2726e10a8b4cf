#include "core/io/stored/join_workspace_file.h"

#include "core/data/text.h"
#include "core/io/stored/joined_map_file.h"
#include "core/io/stored/stored_values.h"
#include "core/io/vectors/vector_files.h"

namespace alignscope {
namespace {

constexpr std::string_view joinWorkspaceFormatName = "alignscope-join-workspace";

constexpr std::array<std::pair<const char *, std::string ReadOptions::*>, 4> readingTexts{
    {{"encoding", &ReadOptions::encoding},
     {"tensor", &ReadOptions::tensor},
     {"label_column", &ReadOptions::labelColumn},
     {"vector_column", &ReadOptions::vectorColumn}}};
constexpr std::array<std::pair<const char *, Path ReadOptions::*>, 2> readingFiles{
    {{"labels", &ReadOptions::labels}, {"metadata", &ReadOptions::metadata}}};

} // namespace

std::vector<Path> JoinFiles::all() const
{
    std::vector<Path> files{reading.labels, reading.metadata};
    std::erase(files, Path());
    std::ranges::transform(pairs, std::back_inserter(files), &PairFile::path);
    for (const Path &path : paths)
        std::ranges::copy(withCompanions(path), std::back_inserter(files));
    return files;
}

void writeJoinWorkspace(const Path &path, const JoinWorkspace &workspace)
{
    const Path folder = folderOf(path);
    const ReadOptions &reading = workspace.files.reading;
    TensorFile file;
    Json object{{"files", Json::array()},          {"max_rows", reading.maxRows},
                {"lower_case", reading.lowerCase}, {"raw_tokens", reading.rawTokens},
                {"view", workspace.view},          {"log", addLog(file, "", workspace.log)}};
    for (size_t place = 0; place < workspace.files.paths.size(); ++place)
        object["files"].push_back(
            {{"path", pathFrom(workspace.files.paths[place], folder)}, {"blake2b", workspace.hashes.at(place)}});
    for (const PairFile &list : workspace.files.pairs)
        object["pairs"].push_back({{"source", fromBytes(list.source)},
                                   {"target", fromBytes(list.target)},
                                   {"path", pathFrom(list.path, folder)}});
    for (const auto &[key, member] : readingTexts)
        object[key] = fromBytes(reading.*member);
    for (const auto &[key, member] : readingFiles)
        object[key] = pathFrom(reading.*member, folder);
    file.metadata.insert({{"format", std::string(joinWorkspaceFormatName)},
                          {"format_version", std::to_string(joinWorkspaceFormatVersion)},
                          {"workspace", jsonText(object)}});
    addJoin(file, *workspace.result);
    writeSafetensors(path, file);
}

JoinWorkspace readJoinWorkspace(const Path &path)
{
    const TensorFile file =
        readOwnFormat(path, joinWorkspaceFormatName, joinWorkspaceFormatVersion, "the workspace of a join");
    const Path folder = folderOf(path);
    try {
        const Json object = parseJson(file.field("workspace"));
        JoinWorkspace workspace{{},
                                {},
                                std::make_shared<const JoinResult>(joinIn(file)),
                                logIn(file, "", object.at("log")),
                                object.at("view")};
        for (const Json &entry : object.at("files")) {
            workspace.files.paths.push_back(pathIn(entry.at("path"), folder));
            workspace.hashes.push_back(entry.at("blake2b"));
        }
        if (workspace.hashes.empty())
            throw Error("it names no file");
        for (const Json &list : object.value("pairs", Json::array()))
            workspace.files.pairs.push_back(
                {toBytes(list.at("source")), toBytes(list.at("target")), pathIn(list.at("path"), folder)});
        ReadOptions &reading = workspace.files.reading;
        reading.lowerCase = object.value("lower_case", false);
        reading.rawTokens = object.value("raw_tokens", false);
        reading.maxRows = std::max<Index>(1, object.at("max_rows"));
        for (const auto &[key, member] : readingTexts)
            reading.*member = toBytes(object.at(key));
        for (const auto &[key, member] : readingFiles)
            reading.*member = pathIn(object.at(key), folder);
        return workspace;
    } catch (const Error &error) {
        throw fileError(path, concat("is a damaged workspace: ", error.what()));
    } catch (const Json::exception &) {
        throw fileError(path, "is a damaged workspace: a part of its description is missing or of the wrong kind");
    }
}

bool looksLikeJoinWorkspace(const Path &path)
{
    return isOwnFormat(path, joinWorkspaceFormatName);
}

} // namespace alignscope

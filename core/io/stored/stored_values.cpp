#include "core/io/stored/stored_values.h"

#include "core/data/text.h"

#include <cmath>

namespace alignscope {
namespace {

constexpr std::array<std::pair<std::string_view, std::vector<RunLog::Series> RunLog::*>, 2> curveKinds{
    {{"training", &RunLog::training}, {"scores", &RunLog::scores}}};

} // namespace

Json fromBytes(const std::string &bytes)
{
    return isValidUtf8(bytes) ? Json(bytes) : Json(std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
}

std::string toBytes(const Json &value)
{
    if (value.is_string())
        return value;
    const auto bytes = value.get<std::vector<std::uint8_t>>();
    return {bytes.begin(), bytes.end()};
}

Path folderOf(const Path &path)
{
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path).parent_path());
}

Json pathFrom(const Path &path, const Path &folder)
{
    return fromBytes(path.empty() ? path : (folderOf(path) / path.filename()).lexically_proximate(folder));
}

Path pathIn(const Json &value, const Path &folder)
{
    const Path path = toBytes(value);
    return path.empty() ? path : (folder / path).lexically_normal();
}

Json addLog(TensorFile &file, const std::string &prefix, const RunLog &log)
{
    Json object{{"steps", log.end.step}, {"seconds", log.end.seconds}, {"stages", Json::array()}};
    for (const auto &[title, seconds] : log.stages)
        object["stages"].push_back({{"title", title}, {"seconds", seconds}});
    for (const auto &[kind, member] : curveKinds) {
        Json &names = object[std::string(kind)] = Json::array();
        for (const auto &[name, samples] : log.*member) {
            Matrix &tensor = file.tensors[concat(prefix, kind, '_', names.size())] = Matrix(samples.size(), 3);
            for (Index i = 0; i < tensor.rows(); ++i)
                tensor.row(i) = Eigen::RowVector3d(static_cast<double>(samples[i].moment.step),
                                                   samples[i].moment.seconds, samples[i].value)
                                    .cast<float>();
            names.push_back(name);
        }
    }
    return object;
}

RunLog logIn(const TensorFile &file, const std::string &prefix, const Json &object)
{
    RunLog log;
    log.end = {object.at("steps"), object.at("seconds")};
    for (const Json &stage : object.at("stages"))
        log.stages.push_back({stage.at("title"), stage.at("seconds")});
    for (const auto &[kind, member] : curveKinds) {
        for (const Json &name : object.at(std::string(kind))) {
            const auto found = file.tensors.find(concat(prefix, kind, '_', (log.*member).size()));
            if (found == file.tensors.end() || found->second.cols() != 3 || found->second.rows() == 0)
                throw Error("a curve is missing");
            RunLog::Series &series = (log.*member).emplace_back(RunLog::Series{name, {}});
            for (const auto &row : found->second.rowwise())
                series.samples.push_back({{std::llround(row[0]), row[1]}, row[2]});
        }
    }
    return log;
}

} // namespace alignscope

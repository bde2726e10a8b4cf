#include "core/io/stored/space_record_file.h"

#include "core/data/text.h"

namespace alignscope {

Json spaceRecordsJson(const SpaceRecords &records)
{
    Json object;
    for (const Side side : bothSides) {
        if (const SpaceRecord &record = records[side]; record.rows > 0)
            object[std::string(sideName(side))] = {
                {"name", record.name}, {"rows", record.rows}, {"columns", record.dimensionNames}};
    }
    return object;
}

void addSpaceRecords(TensorFile &file, const std::string &prefix, const SpaceRecords &records)
{
    Json object = spaceRecordsJson(records);
    for (const Side side : bothSides) {
        if (records[side].centres.size() == 0)
            continue;
        object[std::string(sideName(side))]["least_closeness"] = records[side].leastCloseness;
        file.tensors[concat(prefix, "centres_", sideName(side))] = records[side].centres;
    }
    if (!object.is_null())
        file.metadata[prefix + "fitted_on"] = jsonText(object);
}

SpaceRecords spaceRecordsIn(const TensorFile &file, const std::string &prefix, const Mapping &mapping)
{
    SpaceRecords records;
    if (!file.metadata.contains(prefix + "fitted_on"))
        return records;
    const Json object = parseJson(file.field(prefix + "fitted_on"));
    const auto damage = [] {
        return Error("what it says it was fitted on is not whole, or does not fit its dimensions");
    };
    for (const Side side : bothSides) {
        SpaceRecord &record = records[side];
        try {
            const Json &one = object.at(std::string(sideName(side)));
            record = {one.at("name"), one.at("rows"), one.at("columns"), {}, one.value("least_closeness", 0.0)};
        } catch (const Json::exception &) {
            throw damage();
        }
        if (const auto found = file.tensors.find(concat(prefix, "centres_", sideName(side)));
            found != file.tensors.end())
            record.centres = found->second;
        const Index width = side == Side::Source ? mapping.sourceWidth : mapping.targetWidth;
        if ((!record.dimensionNames.empty() && std::ssize(record.dimensionNames) != width)
            || (record.centres.size() > 0 && record.centres.cols() != width) || !record.centres.allFinite())
            throw damage();
    }
    return records;
}

} // namespace alignscope

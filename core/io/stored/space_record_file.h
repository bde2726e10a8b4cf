#pragma once

#include "core/io/streams/json.h"
#include "core/io/vectors/safetensors.h"
#include "core/model/mapping.h"
#include "core/model/space_record.h"

/// What a map was fitted on, in a map's file or a workspace. Each name has `prefix` in front.
namespace alignscope {

/// For each side its `name`, `rows` and `columns`. Null if nothing is known.
Json spaceRecordsJson(const SpaceRecords &records);

void addSpaceRecords(TensorFile &file, const std::string &prefix, const SpaceRecords &records);
/// Empty ones for a file that has none. Throws Error unless they fit the mapping.
SpaceRecords spaceRecordsIn(const TensorFile &file, const std::string &prefix, const Mapping &mapping);

} // namespace alignscope

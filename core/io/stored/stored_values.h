#pragma once

#include "core/align/run_record.h"
#include "core/io/streams/json.h"
#include "core/io/vectors/safetensors.h"

/// Values that several of our formats hold.
namespace alignscope {

/// A JSON string must be valid text, and labels and paths need not be.
Json fromBytes(const std::string &bytes);
std::string toBytes(const Json &value);

/// A link to the file itself is not followed, since its companions lie beside the link.
Path folderOf(const Path &path);
/// Relative to the folder, so that files can move together.
Json pathFrom(const Path &path, const Path &folder);
Path pathIn(const Json &value, const Path &folder);

/// The curves go into tensors, and the rest is returned.
Json addLog(TensorFile &file, const std::string &prefix, const RunLog &log);
RunLog logIn(const TensorFile &file, const std::string &prefix, const Json &object);

} // namespace alignscope

#pragma once

#include "core/io/streams/json.h"
#include "core/io/vectors/safetensors.h"
#include "core/join/join.h"

/// The file of a join: safetensors, with each part's chains and their formulas. docs/files.md has the format.
namespace alignscope {

constexpr int joinedMapFormatVersion = 1;

/// The verdict, the features, the candidates, the check and the parts, as `join --json` has them.
Json joinSummary(const JoinResult &result);

/// Into a file of any format, and back. The latter throws Error or Json::exception.
void addJoin(TensorFile &file, const JoinResult &result);
JoinResult joinIn(const TensorFile &file);

/// The bytes do not depend on the result's time or warnings.
void writeJoinedMap(const Path &path, const JoinResult &result);
/// Throws Error unless the file is a whole, consistent joined map of a version that we read.
JoinResult readJoinedMap(const Path &path);
bool looksLikeJoinedMap(const Path &path);

/// The NumPy expression that takes a part's rows into the shared space.
std::string formulaOfPart(const JoinResult &result, size_t part);

} // namespace alignscope

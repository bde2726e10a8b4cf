#pragma once

#include "core/io/streams/files.h"

namespace alignscope {

/// Through zlib, because libarchive never checks gzip's checksum. Reading throws Error if the file is damaged or cut
/// off.
InputFile::Source gunzipped(const std::shared_ptr<InputFile> &packed);

Error checksumError(const Path &path);

} // namespace alignscope

#pragma once

#include "core/io/streams/files.h"

namespace alignscope {

/// The BLAKE2b of a file followed by those that belong to it, in hexadecimal. Empty for anything but a regular file.
std::string contentHash(const Path &path);

} // namespace alignscope

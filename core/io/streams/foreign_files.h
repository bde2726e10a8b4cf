#pragma once

#include "core/io/streams/files.h"

namespace alignscope {

/// Throws Error, saying what the file is, if its name or its first bytes show that it holds no vectors that we read.
void refuseOtherKinds(const InputFile &file);

/// The same for a folder.
void refuseOtherFolders(const Path &folder);

/// The same, but only for a pickle.
void refusePickle(const InputFile &file);

Error pickleError(const Path &path);

} // namespace alignscope

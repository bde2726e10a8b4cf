#pragma once

#include "core/io/streams/files.h"

namespace alignscope {

/// A language model as Hugging Face saves it.
struct ModelFolder
{
    std::vector<Path> shards; ///< Its safetensors files.
    std::vector<Path> absentShards; ///< Those that its index names, but that are not there.
    Path tokenizer; ///< Empty if it has none.
};

/// Whether the path is a folder, or the index of a sharded model.
bool namesModelFolder(const Path &path);

/// Throws Error if it has no safetensors file.
ModelFolder findModelFiles(const Path &path);

} // namespace alignscope

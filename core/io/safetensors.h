#pragma once

#include "core/data/matrix.h"
#include "core/io/files.h"

#include <map>

namespace alignscope {

/// A safetensors file of two-dimensional float32 tensors.
struct TensorFile
{
    std::map<std::string, std::string> metadata;
    std::map<std::string, Matrix> tensors;

    /// Throws Error if the metadata lack it.
    const std::string &field(const std::string &key) const;
};

/// Tensors of another type or rank are passed over. Throws Error; `expected` says what the file should have been.
TensorFile readSafetensors(const Path &path, std::string_view expected);
/// Throws Error unless the metadata name that format and version. `expected` says it in words.
TensorFile readOwnFormat(const Path &path, std::string_view format, int version, std::string_view expected);
void writeSafetensors(const Path &path, const TensorFile &content);

} // namespace alignscope

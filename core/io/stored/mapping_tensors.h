#pragma once

#include "core/io/vectors/safetensors.h"
#include "core/model/mapping.h"

namespace alignscope {

/// A Mapping within a safetensors file: its tensors, and its chains' steps and formulas among the metadata. Every name
/// begins with `prefix`.
void addMapping(TensorFile &file, const std::string &prefix, const Mapping &mapping);

/// Throws Error unless it is whole and consistent.
Mapping mappingIn(const TensorFile &file, const std::string &prefix);

} // namespace alignscope

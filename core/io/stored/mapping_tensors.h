#pragma once

#include "core/io/vectors/safetensors.h"
#include "core/model/mapping.h"

namespace alignscope {

/// A Mapping within a safetensors file: its tensors, and its chains' steps and formulas among the metadata. Every name
/// begins with `prefix`.
void addMapping(TensorFile &file, const std::string &prefix, const Mapping &mapping);

/// Throws Error unless it is whole and consistent.
Mapping mappingIn(const TensorFile &file, const std::string &prefix);

/// The same for one chain, under the keys PREFIXsteps_NAME and PREFIXformula_NAME.
void addChain(TensorFile &file, const std::string &prefix, std::string_view name, const Chain &chain);
Chain chainIn(const TensorFile &file, const std::string &prefix, std::string_view name);

} // namespace alignscope

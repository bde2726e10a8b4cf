#pragma once

#include "core/data/side.h"
#include "core/io/streams/files.h"
#include "core/model/mapping.h"
#include "core/model/problem.h"

namespace alignscope {

/// The rows of both sides in the shared space, as writeAlignedSets() writes them. Each side's part is named after its
/// file, or else "source" and "target". Throws Error.
void writeAlignedSides(const Path &output, const BySide<Path> &files, const Problem &problem, const Mapping &mapping);

} // namespace alignscope

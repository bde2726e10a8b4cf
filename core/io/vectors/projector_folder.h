#pragma once

#include "core/data/embedding_set.h"
#include "core/io/streams/files.h"
#include "core/model/mapping.h"

namespace alignscope {

/// Embedding Projector shows no more than twice this many points.
constexpr Index projectorRows = 50000;

/// The files that writeProjectorFolder() makes.
std::vector<Path> projectorFiles(const Path &folder);

/// The first rows of both sides in the shared space, as Embedding Projector loads them and as TensorBoard finds them.
void writeProjectorFolder(const Path &folder, const Mapping &mapping, const EmbeddingSet &source,
                          const EmbeddingSet &target);

} // namespace alignscope

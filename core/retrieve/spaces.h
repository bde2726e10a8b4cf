#pragma once

#include "core/data/embedding_set.h"
#include "core/model/mapping.h"
#include "core/retrieve/retrieval.h"

namespace alignscope {

enum class Space {
    Shared,
    Target, ///< The target's untouched vectors, reached by the one-sided map.
};

/// Throws Error, naming the set, unless it has the width that a map was fitted on for that side.
void requireWidth(const std::string &name, Index width, Index fitted, std::string_view side);

void requireWidths(const Mapping &mapping, const EmbeddingSet &source, const EmbeddingSet &target);

/// Both sets, whole, ready for retrieval. Their widths must be the mapping's.
SearchSpace searchSpace(const Mapping &mapping, const EmbeddingSet &source, const EmbeddingSet &target,
                        Space space = Space::Shared);

/// The rows after `chain`, at length 1.
Matrix directions(const MatrixView &rows, const Chain &chain);

} // namespace alignscope

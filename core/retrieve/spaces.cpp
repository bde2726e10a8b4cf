#include "core/retrieve/spaces.h"

#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"
#include "core/data/text.h"

namespace alignscope {

void requireWidth(const std::string &name, Index width, Index fitted, std::string_view side)
{
    if (width != fitted)
        throw Error(concat(name, ": ", counted(width, "dimension"), ", but the map's ", side, " side has ", fitted));
}

void requireWidths(const Mapping &mapping, const EmbeddingSet &source, const EmbeddingSet &target)
{
    requireWidth(source.name(), source.dimensions(), mapping.sourceWidth, "source");
    requireWidth(target.name(), target.dimensions(), mapping.targetWidth, "target");
}

SearchSpace searchSpace(const Mapping &mapping, const EmbeddingSet &source, const EmbeddingSet &target, Space space)
{
    const bool shared = space == Space::Shared;
    return {directions(source.vectors(), shared ? mapping.source : mapping.forward),
            directions(target.vectors(), shared ? mapping.target : Chain())};
}

Matrix directions(const MatrixView &rows, const Chain &chain)
{
    Matrix mapped = transformed(rows, chain);
    parallelRows(mapped.rows(), 2048, [&](Index first, Index count) { makeUnit(mapped.middleRows(first, count)); });
    return mapped;
}

} // namespace alignscope

#pragma once

#include "core/data/embedding_set.h"
#include "core/model/mapping.h"

#include <string>

namespace alignscope {

/// One of the batches or spaces that a join has brought together.
struct SpacePart
{
    std::string name;
    Index width = 0; ///< Of its own vectors.
    Chain into; ///< From those into the shared space.
    Chain back;
    /// Some of the rows that trained it, to which a part that is added later is fitted. A batch's are in the shared
    /// space, and
    /// a linked part's as its file has them.
    Matrix anchors = {};
    std::vector<std::string> groupsOfAnchors = {}; ///< One each, or none. Empty for a row that has no group.
    /// These two are only of a linked part.
    std::vector<std::string> labelsOfAnchors = {};
    std::vector<std::string> dimensionNames = {};
};

/// Of a linked part.
EmbeddingSetPtr anchorsAsSet(const SpacePart &part);

/// What a join learns.
struct SharedSpace
{
    std::vector<SpacePart> parts;
    /// It was built from links between the parts. Otherwise they are batches, and it is their features.
    bool isLinked = false;

    Index width() const { return outputWidth(parts.front().into, parts.front().width); }
    std::vector<std::string> names() const;
    /// Null if there is none of that name.
    const SpacePart *find(std::string_view name) const;
    /// Throws Error, listing the parts, if there is none.
    const SpacePart &part(std::string_view name) const;
    /// The map between any two parts.
    Mapping between(std::string_view source, std::string_view target) const;
};

} // namespace alignscope

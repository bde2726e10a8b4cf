#pragma once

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
    /// Some of the rows that trained it, in the shared space. A part that is added later is fitted to them.
    Matrix anchors = {};
    std::vector<std::string> groupsOfAnchors = {}; ///< One each, or none. Empty for a row that has no group.
};

/// What a join learns.
struct SharedSpace
{
    std::vector<SpacePart> parts;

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

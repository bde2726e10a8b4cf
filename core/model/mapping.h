#pragma once

#include "core/model/chain.h"

#include <memory>

namespace alignscope {

/// What a fit learns. Every chain takes vectors as their file holds them.
struct Mapping
{
    Index sourceWidth = 0;
    Index targetWidth = 0;

    /// Into the shared space, where the two sides are compared by cosine and scores are best.
    Chain source;
    Chain target;

    /// Into the other side's untouched vectors. Empty in the snapshots of a run in progress.
    Chain forward;
    Chain reverse;

    /// The same map with the two sides' roles exchanged.
    Mapping reversed() const { return {targetWidth, sourceWidth, target, source, reverse, forward}; }

    bool operator==(const Mapping &) const = default;
};

using MappingPtr = std::shared_ptr<const Mapping>;

} // namespace alignscope

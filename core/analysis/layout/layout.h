#pragma once

#include "core/data/side.h"
#include "core/model/chain.h"
#include "core/retrieve/retrieval.h"

#include <functional>

/// Both sides in one plane, by t-SNE, in two steps. The target is first laid out alone, which needs no map, so every
/// map of the same data starts from the same picture. Then the source joins it, and all rows move by their true nearest
/// neighbours in the shared space, whichever side those are on.
///
/// The result depends on the seed, but not on the threads. Each function reports progress to the WorkScope, and stops
/// with it.
namespace alignscope {

/// For each side, rows × 2, within −1 and 1. Point i is row i.
using Layout = BySide<Matrix>;

struct LayoutSettings
{
    std::uint64_t seed = 0;
    /// Of each side. Further rows are placed among these, so the cost beyond is linear.
    Index mostLaidOut = 25000;
    /// Called every few steps with the picture so far, which may hold only the first rows of each side. If it returns
    /// false, the points move no further.
    std::function<bool(const Layout &)> watch = {};
};

/// Throws Error if a map has diverged.
void requireFinite(const SpaceView &space);

/// Takes vectors to where a side's own neighbourhoods are measured: centred, at length 1.
Chain intoOwnSpace(const MatrixView &vectors);

/// The target alone, from its vectors as the file holds them.
Matrix layOutTarget(const MatrixView &vectors, const LayoutSettings &settings = {});

/// `targetAlone` is from layOutTarget(). Throws Error if the space is not finite.
Layout layOutTogether(const SpaceView &space, const Matrix &targetAlone, const LayoutSettings &settings = {});

} // namespace alignscope

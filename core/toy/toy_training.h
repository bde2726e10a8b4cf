#pragma once

#include "core/toy/toy.h"

#include <functional>

namespace alignscope {

struct ToyStarts
{
    std::vector<double> angles; ///< One run begins at each.
    bool mirrored = false;
    bool supervised = false; ///< Train on the pairs alone first, as Hamilton does. It needs pairs.
};

/// Called after every step with each run's angle, on one of the runs' threads while the others wait. It must not throw.
using AnglesHandler = std::function<void(const std::vector<double> &angles)>;

/// Trains an orthogonal map on the toy's blended loss with the engine, from all the starts in step with each other.
/// Returns the final angles. Throws Cancelled if the WorkScope is stopped.
std::vector<double> trainToy(const Toy &toy, const ToyStarts &starts, const AnglesHandler &onStep = {});

} // namespace alignscope

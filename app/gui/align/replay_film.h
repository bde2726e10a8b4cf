#pragma once

#include "app/gui/session/session.h"
#include "widgets/plots/animation.h"
#include "widgets/scene/scene.h"

namespace alignscope {

/// How one view pictures the snapshots of a run. Both functions are called in a job.
struct ReplayCamera
{
    CloudScene scene;
    /// Gives equally many points under every map.
    std::function<CloudFramePtr(const Mapping &)> frameOf;
    std::function<Colouring()> colouring = {}; ///< If not the scene's.
};

/// The current run from its start to its finished map, with the points gliding from one snapshot to the next, in the
/// light theme. Throws Error if there is no such run, or if its snapshots were not kept.
Animation replayFilm(const Session &session, ReplayCamera camera);

} // namespace alignscope

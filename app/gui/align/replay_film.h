#pragma once

#include "app/gui/session/session.h"
#include "widgets/common/animation.h"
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

/// Of the frames, unless the user asks for another.
constexpr QSize usualReplaySize(600, 540);

/// Whether there is a current run whose snapshots were kept. A workspace keeps none.
bool hasReplay(const Session &session);

/// The current run from its start to its finished map, with the points gliding from one snapshot to the next, in the
/// light theme. Throws Error if there is no such run, or if its snapshots were not kept.
Animation replayFilm(const Session &session, ReplayCamera camera, QSize size);

} // namespace alignscope

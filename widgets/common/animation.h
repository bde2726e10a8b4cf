#pragma once

#include "core/io/streams/files.h"

#include <QImage>

namespace alignscope {

/// Pictures to be shown one after another.
struct Animation
{
    /// Of a frame's width and height. With fewer, legends and axes would leave the picture no room.
    static constexpr int fewestPixels = 240;
    static constexpr int mostPixels = 4096;

    int frames = 0;
    std::function<QImage(int frame)> draw; ///< Called once for each frame, from 0 up. All must have one size.
    int framesPerSecond = 15;
};

/// Whether the program `ffmpeg`, which MP4 needs, is on the PATH.
bool hasFfmpeg();

/// The file of one frame, from 0, of an animation that is saved as PNG: "run.png" begins with "run-0001.png".
Path framePath(const Path &path, int frame);

/// The extension picks the format: .png for numbered frames, .gif or .mp4. These two rest a moment on the last frame.
/// Runs on any thread, reports progress to the WorkScope, and leaves no file if it is stopped or fails. Throws Error,
/// also in place of overwriting numbered frames, of which the user has not been asked.
void writeAnimation(const Path &path, const Animation &animation);

} // namespace alignscope

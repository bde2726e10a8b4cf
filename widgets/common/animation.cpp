#include "widgets/common/animation.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "widgets/common/gif.h"

#include <QScopeGuard>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <csignal>
#include <fstream>
#include <iomanip>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace alignscope {
namespace {

/// How long the last frame stays.
constexpr double secondsOnLastFrame = 1.5;

std::string contentsOf(const Path &path)
{
    return concat(std::ifstream(path, std::ios::binary).rdbuf());
}

/// Runs it in `folder`, with its messages going to the file "log" there. Returns whether it succeeded.
/// QProcess may install a handler for SIGCHLD, and no thread that computes may handle a signal.
bool runFfmpeg(const Path &folder, std::vector<std::string> words)
{
    // posix_spawn() itself can change the folder only since glibc 2.29.
    words.insert(words.begin(),
                 {"/bin/sh", "-c", R"(cd -- "$0" && exec "$@" 2>log)", folder.string(),
                  QStandardPaths::findExecutable("ffmpeg").toStdString()});
    std::vector<char *> arguments(words.size() + 1);
    std::transform(words.begin(), words.end(), arguments.begin(), [](std::string &word) { return word.data(); });
    pid_t child = 0;
    const int failure = posix_spawn(&child, arguments.front(), nullptr, nullptr, arguments.data(), environ);
    if (failure != 0)
        throw Error("ffmpeg could not be started: " + std::generic_category().message(failure));

    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (WorkScope::current().stopToken().stop_requested()) {
            kill(child, SIGKILL);
            waitpid(child, &status, 0);
            throw Cancelled();
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

void encodeVideo(const Path &folder, const Path &path, int framesPerSecond)
{
    // Players want 4:2:0 colour, which needs even sides.
    const std::string filters = concat("tpad=stop_mode=clone:stop_duration=", secondsOnLastFrame,
                                       ",crop=trunc(iw/2)*2:trunc(ih/2)*2,format=yuv420p");
    if (!runFfmpeg(folder,
                   {"-nostdin", "-loglevel", "error", "-framerate", std::to_string(framesPerSecond), "-i",
                    "frame-%04d.png", "-vf", filters, "film.mp4"})) {
        const std::string log = contentsOf(folder / "log");
        throw fileError(path, "ffmpeg failed: " + displayText(log.substr(0, log.find('\n'))));
    }
    writeFile(path, contentsOf(folder / "film.mp4"));
}

void copyFrames(const Path &from, const Path &to, int frames)
{
    int copied = 0;
    auto undo = qScopeGuard([&] {
        for (std::error_code ignored; copied > 0;)
            std::filesystem::remove(framePath(to, --copied), ignored);
    });
    for (; copied < frames; ++copied)
        writeFile(framePath(to, copied), contentsOf(framePath(from, copied)));
    undo.dismiss();
}

} // namespace

bool hasFfmpeg()
{
    return !QStandardPaths::findExecutable("ffmpeg").isEmpty();
}

Path framePath(const Path &path, int frame)
{
    return path.parent_path()
        / concat(path.stem().string(), '-', std::setfill('0'), std::setw(4), frame + 1, path.extension().string());
}

void writeAnimation(const Path &path, const Animation &animation)
{
    const std::string extension = extensionOf(path);
    const bool numbered = extension == ".png";
    if (!numbered && extension != ".gif" && extension != ".mp4")
        throw fileError(path, "the extension picks the format: use .png for numbered frames, .gif or .mp4");
    if (extension == ".mp4" && !hasFfmpeg())
        throw fileError(path, "MP4 needs the program ffmpeg: install it, or use .gif, or .png for numbered frames");
    for (int frame = 0; numbered && frame < animation.frames; ++frame) {
        if (std::error_code ignored; std::filesystem::exists(framePath(path, frame), ignored))
            throw fileError(framePath(path, frame), "exists already: choose another name for the frames");
    }

    const QTemporaryDir temporary;
    if (!temporary.isValid())
        throw Error("there is no temporary folder for the frames: " + temporary.errorString().toStdString());
    const Path drafts = Path(temporary.path().toStdString()) / "frame.png";
    for (int frame = 0; frame < animation.frames; ++frame) {
        WorkScope::current().report(0.9 * frame / animation.frames);
        // For PNG a higher quality means a quicker compression, which is enough for a draft.
        if (!animation.draw(frame).save(framePath(drafts, frame).c_str(), "PNG", numbered ? -1 : 80))
            throw fileError(framePath(drafts, frame), "cannot be written");
    }
    const auto draft = [&](int frame) { return QImage(framePath(drafts, frame).c_str()); };
    if (numbered)
        copyFrames(drafts, path, animation.frames);
    else if (extension == ".gif")
        writeFile(path, gifOf({animation.frames, draft, animation.framesPerSecond}, secondsOnLastFrame));
    else
        encodeVideo(drafts.parent_path(), path, animation.framesPerSecond);
}

} // namespace alignscope

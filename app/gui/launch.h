#pragma once

#include "core/analysis/compare/sample_files.h"
#include "core/io/stored/join_workspace_file.h"
#include "core/workflow/dataset.h"
#include "widgets/clouds/gl_renderer.h"

#include <QSize>
#include <QString>

#include <stop_token>

namespace alignscope {

class JobPool;

/// What the window's command line asks for.
struct Launch
{
    std::optional<DatasetFiles> files;
    std::optional<SampleFiles> compared;
    std::optional<JoinFiles> batches;
    JoinSettings joining;
    std::optional<OptionValues> synthetic;
    std::optional<std::string> toyPreset;
    std::string experiment;
    Path sweep;
    std::vector<Path> workspaces; ///< Each opens in a window of its own.

    Path map;
    Path recipe;
    QString colourBy;
    std::string view; ///< Empty for the usual one, or a workspace's own.
    RendererChoice renderer = RendererChoice::Automatic;
    RunSpec spec; ///< For the form.
    std::optional<bool> dark; ///< By default as the user last chose.
    int threads = 0; ///< With 0 the executor decides.
    bool namesPlatform = false; ///< By Qt's flag -platform or -display.

    bool start = false;
    Path screenshot;
    Path replay;
    std::optional<QSize> size; ///< Of the screenshot, and of the replay's frames.
    std::string answer; ///< For --help and --version: print this, and open nothing.

    /// Whether it only makes files, and then exits.
    bool isUnattended() const { return !screenshot.empty() || !replay.empty(); }
};

/// `words` lack the program's name. It needs no display. Throws OptionError for wrong usage.
Launch parseLaunch(std::vector<std::string> words);

/// Shows the windows and runs the event loop. Once `interrupt` is triggered, from any thread, they save their work and
/// close. Returns the exit status.
int runWindows(JobPool &pool, const Launch &launch, const std::stop_token &interrupt);

} // namespace alignscope

#pragma once

#include "core/workflow/dataset.h"

#include <QStringList>

namespace alignscope {

class MainWindow;

/// What the window's command line asks for.
struct Launch
{
    std::optional<DatasetFiles> files;
    std::optional<OptionValues> synthetic;
    std::optional<std::string> toyPreset;
    std::string experiment;
    Path sweep;
    Path workspace;
    Path map;
    Path recipe;
    RunSpec spec; ///< For the form.
    std::optional<bool> dark; ///< By default as the user last chose.
    int threads = 0;
    bool start = false;
    Path screenshot;
    std::string answer; ///< For --help and --version: print this, and open nothing.
};

/// Needs a QCoreApplication, but no display. Throws OptionError for wrong usage.
Launch parseLaunch(const QStringList &arguments);

/// Shows the window and runs the event loop. Returns the exit status.
int runWindow(MainWindow &window, const Launch &launch);

} // namespace alignscope

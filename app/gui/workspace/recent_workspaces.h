#pragma once

#include "core/io/streams/files.h"

#include <QList>
#include <QString>

namespace alignscope {

/// The list of recent workspaces, and the folder of those that the user has not named.

/// Titles and paths, the latest first.
QList<std::pair<QString, QString>> recentWorkspaces();
void noteRecent(const Path &path);

/// Makes that folder, or deletes all but the 20 latest in it.
void tidyUntitledFolder();
/// A new name in it.
Path untitledWorkspace(const std::string &subject);
bool isUntitled(const Path &path);

} // namespace alignscope

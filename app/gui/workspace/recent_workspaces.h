#pragma once

#include "core/io/streams/files.h"

#include <QList>
#include <QString>

namespace alignscope {

/// The list of recent workspaces, and the folder of those that the user has not named.

/// Titles and paths, the latest first, and after them all other untitled ones.
QList<std::pair<QString, QString>> recentWorkspaces();
void noteRecent(const Path &path);

/// Makes that folder. Of the workspaces in it that only tried a bundled sample, it deletes all but the 20 latest. One
/// with a file or a correction of the user's is never deleted, and nor is a rescued one.
void tidyUntitledFolder();
/// What a workspace of those two files or sets is called, before its date.
std::string untitledSubject(const Path &source, const Path &target);
/// A new name in that folder.
Path untitledWorkspace(const std::string &subject);
bool isUntitled(const Path &path);

} // namespace alignscope

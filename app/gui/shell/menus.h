#pragma once

#include <QString>

class QMenuBar;

namespace alignscope {

class AlignPage;
class MainWindow;

/// File, Edit, View and Help. The action "Dark theme" has that object name.
QMenuBar *makeMenus(MainWindow &window, AlignPage &fit);

/// The part of the manual about what the window is showing, as ManualWindow takes it.
QString helpTopic(const MainWindow &window, AlignPage &fit);

} // namespace alignscope

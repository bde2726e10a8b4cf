#pragma once

#include <QWidget>

class QLabel;
class QPushButton;
class QTabBar;

namespace alignscope {

class Exporter;
class Notice;

/// The strip at the window's top: the pages' tabs, a line of status, and the menus. It tells how exports fare.
class TopBar : public QWidget
{
    Q_OBJECT

public:
    /// An export's failures and warnings go to the notice.
    TopBar(const QStringList &pages, QWidget *menus, Exporter &exporter, Notice &notice, QWidget *parent = nullptr);

    QTabBar &tabs() const { return *m_tabs; }
    /// `cancellable` offers to cancel the exports.
    void showStatus(const QString &status, bool cancellable = false);

private:
    QTabBar *m_tabs;
    QLabel *m_status;
    QPushButton *m_cancel;
};

} // namespace alignscope

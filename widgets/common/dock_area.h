#pragma once

#include <QHash>
#include <QMainWindow>

#include <optional>

namespace alignscope {

/// One large view, and beside it a notice over a stack of tabbed panels. Users may move, stack, float and close the
/// panels. One is there only while it is on offer, or once the user has asked for it.
class DockArea : public QMainWindow
{
    Q_OBJECT

public:
    /// Nothing is on offer at first.
    DockArea(QWidget *centre, QWidget *notice, const QList<QDockWidget *> &panels, QWidget *parent = nullptr);

    const QList<QDockWidget *> &panels() const { return m_panels; }
    /// Says whether the panel that holds the widget has something to show. It may be the notice.
    void offer(QWidget *widget, bool offered);
    /// Opens the panel that holds the widget, as the user's wish, and brings it to the front.
    static void reveal(QWidget *widget);
    /// Brings its tab to the front, if it is there.
    void raisePanel(QWidget *widget);
    /// The first panel that can be seen, or null.
    QDockWidget *frontPanel() const;

    /// While it makes way, only the panels that float or that the user asked for are there.
    void makeWay(bool makesWay);
    /// While it is frozen, offers wait.
    void setFrozen(bool frozen);
    void resetLayout();
    QByteArray savedLayout();
    void restoreLayout(const QByteArray &saved);

Q_SIGNALS:
    /// Before panels are revealed, rearranged or saved: none may then fill the window.
    void wholeLayoutNeeded();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Presence
    {
        bool offered = false;
        std::optional<bool> wished = {}; ///< By the user, who opened or closed it.
    };

    bool comesByItself(QDockWidget *dock) const;
    void showPresentPanels();

    QDockWidget *m_noticeDock;
    QList<QDockWidget *> m_panels;
    QHash<QDockWidget *, Presence> m_presence;
    bool m_makesWay = false;
    bool m_frozen = false;
};

} // namespace alignscope

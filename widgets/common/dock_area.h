#pragma once

#include <QMainWindow>

namespace alignscope {

/// Panels around one large view. Users may move, stack, float and close them.
class DockArea : public QMainWindow
{
    Q_OBJECT

public:
    /// In the default layout: the left edge, the right edge's top, the tabs under that, and along the bottom one panel
    /// beside a stack of tabs.
    struct Panels
    {
        QDockWidget *left;
        QDockWidget *topRight;
        QList<QDockWidget *> right;
        QList<QDockWidget *> bottom;
    };

    DockArea(QWidget *centre, const Panels &panels, QWidget *parent = nullptr);

    /// Those that a menu may show and hide.
    QList<QDockWidget *> panels() const;
    /// Opens the panel that holds the widget, and brings it to the front.
    static void reveal(QWidget *widget);
    void resetLayout();
    QByteArray savedLayout();
    /// A panel that the saved layout does not know joins the tabs among which it belongs.
    void restoreLayout(const QByteArray &saved);

Q_SIGNALS:
    /// Before panels are shown, rearranged or saved: none may then fill the window.
    void wholeLayoutNeeded();

private:
    Panels m_panels;
};

} // namespace alignscope

#include "widgets/common/dock_area.h"

#include <QDockWidget>
#include <QStringEncoder>
#include <QTabBar>

namespace alignscope {

DockArea::DockArea(QWidget *centre, const Panels &panels, QWidget *parent) : QMainWindow(parent), m_panels(panels)
{
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setCentralWidget(centre);
    resetLayout();
}

QList<QDockWidget *> DockArea::panels() const
{
    return QList{m_panels.left} + m_panels.right + m_panels.bottom;
}

void DockArea::reveal(QWidget *widget)
{
    for (; widget != nullptr; widget = widget->parentWidget()) {
        if (qobject_cast<QDockWidget *>(widget) != nullptr) {
            if (auto *area = qobject_cast<DockArea *>(widget->parentWidget()); area != nullptr && widget->isHidden())
                Q_EMIT area->wholeLayoutNeeded();
            widget->show();
            widget->raise();
        }
    }
}

QByteArray DockArea::savedLayout()
{
    Q_EMIT wholeLayoutNeeded();
    return saveState();
}

void DockArea::restoreLayout(const QByteArray &saved)
{
    if (!restoreState(saved))
        return;
    QStringEncoder asSaved(QStringEncoder::Utf16BE);
    for (const QList<QDockWidget *> &tabs : {m_panels.right, m_panels.bottom.mid(1)}) {
        for (QDockWidget *dock : tabs.mid(1)) {
            if (!saved.contains(QByteArray(asSaved(dock->objectName())))) {
                tabifyDockWidget(tabs.first(), dock);
                tabs.first()->raise();
            }
        }
    }
}

void DockArea::resetLayout()
{
    Q_EMIT wholeLayoutNeeded();
    const auto &[left, topRight, right, bottom] = m_panels;
    for (QDockWidget *dock : panels() + QList{topRight}) {
        removeDockWidget(dock);
        dock->setFloating(false);
    }
    addDockWidget(Qt::LeftDockWidgetArea, left);
    addDockWidget(Qt::RightDockWidgetArea, topRight);
    addDockWidget(Qt::RightDockWidgetArea, right.first());
    for (QDockWidget *dock : right.mid(1))
        tabifyDockWidget(right.first(), dock);
    for (QDockWidget *dock : bottom.mid(0, 2))
        addDockWidget(Qt::BottomDockWidgetArea, dock);
    for (QDockWidget *dock : bottom.mid(2))
        tabifyDockWidget(bottom[1], dock);
    for (QDockWidget *dock : panels() + QList{topRight})
        dock->show();
    right.first()->raise();
    bottom[1]->raise();
    resizeDocks({left, topRight, right.first(), bottom[0], bottom[1]}, {288, 384, 384, 380, 380}, Qt::Horizontal);
    resizeDocks({bottom[0]}, {220}, Qt::Vertical);
}

} // namespace alignscope

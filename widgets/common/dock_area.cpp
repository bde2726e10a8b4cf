#include "widgets/common/dock_area.h"

#include "widgets/common/builders.h"
#include "widgets/common/tabbed_card.h"

#include <QDataStream>
#include <QDockWidget>
#include <QEvent>
#include <QTabBar>

namespace alignscope {
namespace {

QDockWidget *dockAround(QWidget *widget)
{
    while (widget != nullptr && qobject_cast<QDockWidget *>(widget) == nullptr)
        widget = widget->parentWidget();
    return static_cast<QDockWidget *>(widget);
}

} // namespace

DockArea::DockArea(QWidget *centre, QWidget *notice, const QList<QDockWidget *> &panels, QWidget *parent)
    : QMainWindow(parent), m_noticeDock(new QDockWidget), m_panels(panels)
{
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setContextMenuPolicy(Qt::NoContextMenu);
    setCentralWidget(centre);
    m_noticeDock->setObjectName("Verdict panel");
    m_noticeDock->setFeatures(QDockWidget::NoDockWidgetFeatures);
    m_noticeDock->setTitleBarWidget(widgetWith(row({})));
    m_noticeDock->setWidget(notice);
    for (QDockWidget *dock : m_panels + QList{m_noticeDock}) {
        // A column that appears is as wide as its panels ask for, so they ask for no more than the least.
        dock->widget()->setMinimumWidth(answerWidth);
        dock->widget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        dock->installEventFilter(this);
        m_presence.insert(dock, {});
    }
    resetLayout();
}

void DockArea::offer(QWidget *widget, bool offered)
{
    m_presence[dockAround(widget)].offered = offered;
    showPresentPanels();
}

void DockArea::makeWay(bool makesWay)
{
    m_makesWay = makesWay;
    showPresentPanels();
}

bool DockArea::comesByItself(QDockWidget *dock) const
{
    return m_presence[dock].offered && (!m_makesWay || dock->isFloating());
}

void DockArea::showPresentPanels()
{
    if (m_frozen)
        return;
    for (QDockWidget *dock : QList{m_noticeDock} + m_panels)
        dock->setVisible(m_presence[dock].wished.value_or(comesByItself(dock)));
}

void DockArea::setFrozen(bool frozen)
{
    m_frozen = frozen;
    showPresentPanels();
}

void DockArea::reveal(QWidget *widget)
{
    for (QWidget *inner = widget; inner != nullptr; inner = inner->parentWidget()) {
        if (auto *card = qobject_cast<TabbedCard *>(inner->parentWidget());
            card != nullptr && card->views().contains(inner))
            card->chooseView(inner);
    }
    QDockWidget *dock = dockAround(widget);
    if (auto *area = dock != nullptr ? qobject_cast<DockArea *>(dock->parentWidget()) : nullptr) {
        if (dock->isHidden()) {
            Q_EMIT area->wholeLayoutNeeded();
            Presence &presence = area->m_presence[dock];
            presence.wished = area->comesByItself(dock) ? std::nullopt : std::optional(true);
            area->showPresentPanels();
        }
        area->raisePanel(dock);
    }
}

/// QWidget::raise() does nothing for the panel that was raised last, even if the user has since chosen another tab.
void DockArea::raisePanel(QWidget *widget)
{
    QDockWidget *dock = dockAround(widget);
    if (dock->isFloating())
        dock->raise();
    // A panel that has just been shown gets its tab by this.
    layout()->activate();
    for (QTabBar *tabs : findChildren<QTabBar *>(Qt::FindDirectChildrenOnly)) {
        for (int index = 0; index < tabs->count(); ++index) {
            if (tabs->tabData(index).value<quintptr>() == reinterpret_cast<quintptr>(dock))
                tabs->setCurrentIndex(index);
        }
    }
}

QDockWidget *DockArea::frontPanel() const
{
    const auto found =
        std::ranges::find_if(m_panels, [](const QDockWidget *dock) { return !dock->visibleRegion().isEmpty(); });
    return found != m_panels.end() ? *found : nullptr;
}

bool DockArea::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::Close && m_presence.contains(static_cast<QDockWidget *>(watched))) {
        Presence &presence = m_presence[static_cast<QDockWidget *>(watched)];
        presence.wished = presence.offered ? std::optional(false) : std::nullopt;
    }
    return false;
}

QByteArray DockArea::savedLayout()
{
    Q_EMIT wholeLayoutNeeded();
    QStringList closed;
    for (QDockWidget *dock : std::as_const(m_panels)) {
        if (m_presence[dock].wished == false)
            closed.append(dock->objectName());
    }
    QByteArray saved;
    QDataStream stream(&saved, QIODevice::WriteOnly);
    stream << saveState() << closed;
    return saved;
}

void DockArea::restoreLayout(const QByteArray &saved)
{
    QByteArray places;
    QStringList closed;
    QDataStream stream(saved);
    stream >> places >> closed;
    if (!restoreState(places))
        return;
    for (QDockWidget *dock : std::as_const(m_panels))
        m_presence[dock].wished = closed.contains(dock->objectName()) ? std::optional(false) : std::nullopt;
    showPresentPanels();
}

void DockArea::resetLayout()
{
    Q_EMIT wholeLayoutNeeded();
    for (QDockWidget *dock : m_panels + QList{m_noticeDock}) {
        removeDockWidget(dock);
        dock->setFloating(false);
        m_presence[dock].wished.reset();
    }
    addDockWidget(Qt::RightDockWidgetArea, m_noticeDock);
    addDockWidget(Qt::RightDockWidgetArea, m_panels.first());
    for (QDockWidget *dock : m_panels.mid(1))
        tabifyDockWidget(m_panels.first(), dock);
    showPresentPanels();
    raisePanel(m_panels.first());
    resizeDocks({m_noticeDock, m_panels.first()}, {answerWidth, answerWidth}, Qt::Horizontal);
}

} // namespace alignscope

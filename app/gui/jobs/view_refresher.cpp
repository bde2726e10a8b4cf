#include "app/gui/jobs/view_refresher.h"

#include <QEvent>
#include <QWidget>

#include <utility>

namespace alignscope {

Follower::Follower(QWidget &view, std::function<void()> refresh, Worker::Pace pace)
    : m_view(view), m_refresh(std::move(refresh)), m_worker(pace)
{
    view.installEventFilter(this);
}

/// A panel behind another's tab counts as visible to Qt, but lies outside the window.
bool Follower::isInSight() const
{
    const QWidget *window = m_view.window();
    return m_view.isVisible() && window->rect().intersects({m_view.mapTo(window, QPoint()), m_view.size()});
}

void Follower::outdate()
{
    m_stale = true;
    QMetaObject::invokeMethod(this, &Follower::catchUp, Qt::QueuedConnection);
}

void Follower::catchUp()
{
    if (isInSight() && std::exchange(m_stale, false))
        m_refresh();
}

bool Follower::eventFilter(QObject *, QEvent *event)
{
    if (m_stale && (event->type() == QEvent::Paint || event->type() == QEvent::Show))
        outdate();
    return false;
}

} // namespace alignscope

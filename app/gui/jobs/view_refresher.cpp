#include "app/gui/jobs/view_refresher.h"

#include <QEvent>
#include <QWidget>

#include <utility>

namespace alignscope {

ViewRefresher::ViewRefresher(JobPool &pool, QWidget &view, std::function<void()> refresh, JobQueue::Pace pace)
    : m_view(view), m_refresh(std::move(refresh)), m_jobs(pool, Lane::Analysis, pace)
{
    view.installEventFilter(this);
}

/// A panel behind another's tab counts as visible to Qt, but lies outside the window.
bool ViewRefresher::isInSight() const
{
    const QWidget *window = m_view.window();
    return m_view.isVisible() && window->rect().intersects({m_view.mapTo(window, QPoint()), m_view.size()});
}

void ViewRefresher::invalidate()
{
    m_stale = true;
    QMetaObject::invokeMethod(this, &ViewRefresher::refreshIfDue, Qt::QueuedConnection);
}

void ViewRefresher::refreshIfDue()
{
    if (isInSight() && std::exchange(m_stale, false))
        m_refresh();
}

bool ViewRefresher::eventFilter(QObject *, QEvent *event)
{
    if (m_stale && (event->type() == QEvent::Paint || event->type() == QEvent::Show))
        invalidate();
    return false;
}

} // namespace alignscope

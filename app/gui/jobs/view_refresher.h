#pragma once

#include "app/gui/jobs/job_queue.h"

#include <functional>

class QWidget;

namespace alignscope {

/// Keeps one view up to date through a JobQueue of its own, but only while the view can be seen.
class ViewRefresher : public QObject
{
    Q_OBJECT

public:
    /// `refresh` is called on the GUI thread when the view is stale and in sight, and should give jobs() its work.
    ViewRefresher(JobPool &pool, QWidget &view, std::function<void()> refresh,
                  JobQueue::Pace pace = JobQueue::Pace::Full);

    JobQueue &jobs() { return m_jobs; }
    bool isBusy() const { return m_jobs.isBusy() || (m_stale && isInSight()); }
    /// Marks the view as stale. Many calls in one turn of the event loop cost one refresh.
    void invalidate();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    bool isInSight() const;
    void refreshIfDue();

    QWidget &m_view;
    std::function<void()> m_refresh;
    bool m_stale = true;
    JobQueue m_jobs;
};

} // namespace alignscope

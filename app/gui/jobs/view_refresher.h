#pragma once

#include "app/gui/jobs/job_queue.h"

#include <functional>

class QWidget;

namespace alignscope {

/// Keeps one view up to date with a worker of its own, but only while it can be seen.
class Follower : public QObject
{
    Q_OBJECT

public:
    /// `refresh` gives the worker its job.
    Follower(QWidget &view, std::function<void()> refresh, Worker::Pace pace = Worker::Pace::Full);

    Worker &worker() { return m_worker; }
    bool isBusy() const { return m_worker.isBusy() || (m_stale && isInSight()); }
    /// Refreshes soon, or once the view comes into sight.
    void outdate();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    bool isInSight() const;
    void catchUp();

    QWidget &m_view;
    std::function<void()> m_refresh;
    bool m_stale = true;
    Worker m_worker;
};

} // namespace alignscope

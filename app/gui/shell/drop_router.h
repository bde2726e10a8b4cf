#pragma once

#include "app/gui/jobs/job_queue.h"
#include "app/gui/shell/dropped_files.h"

namespace alignscope {

class MainWindow;

/// Takes dropped files to the page that is shown, or to the start page with the question that suits them.
class DropRouter : public QObject
{
    Q_OBJECT

public:
    DropRouter(MainWindow &window, StartPage &start, JobPool &pool);

    void take(const std::vector<Path> &paths);
    bool isBusy() const { return m_jobs.isBusy(); }

private:
    /// Returns false if there is no workspace among them.
    bool openWorkspaces(const std::vector<Path> &paths);
    void route(const DroppedFiles &dropped);
    void suggest(const DroppedFiles &dropped);
    void openFor(Verb verb);

    MainWindow &m_window;
    StartPage &m_start;
    DroppedFiles m_waiting; ///< For the user to choose a question.
    std::string m_column; ///< The suggestion's.
    JobQueue m_jobs;
};

} // namespace alignscope

#pragma once

#include "app/gui/jobs/job_queue.h"
#include "core/analysis/join_atlas.h"
#include "core/io/stored/join_workspace_file.h"

namespace alignscope {

class WorkspaceLocks;

/// The data of the Join page, its run and its workspace. All work is done in jobs.
class JoinSession : public QObject
{
    Q_OBJECT

public:
    using View = std::map<std::string, std::string>;

    /// Unless it is `persistent`, it saves no workspace by itself.
    JoinSession(JobPool &pool, bool persistent, QObject *parent = nullptr);
    ~JoinSession() override;

    /// A failure leaves the earlier work as it was.
    void open(const JoinFiles &files, const std::function<void()> &then = {});
    void openWorkspace(const Path &path);
    /// Divides the rows as the settings say, and forgets the result. Its workspace stays on the disk.
    void divide(const JoinSettings &settings);
    /// For the next run.
    void setPairs(std::vector<PairFile> pairs) { m_work.files.pairs = std::move(pairs); }
    void start(const JoinSettings &settings);
    void stop() { m_stop.request_stop(); }

    /// What the page wants restored with the workspace.
    void setView(const View &view);
    void saveAs(const Path &path);

    const JoinFiles &files() const { return m_work.files; }
    const std::vector<EmbeddingSetPtr> &sets() const { return m_sets; }
    /// Null until the rows are divided, and the next until a run has finished.
    const std::shared_ptr<const JoinPicture> &picture() const { return m_picture; }
    const std::shared_ptr<const JoinResult> &result() const { return m_work.result; }
    /// Of a join by links, a moment after its result.
    const std::shared_ptr<const JoinAtlas> &atlas() const { return m_atlas; }
    const RunLog &log() const { return m_work.log; }
    const View &view() const { return m_work.view; }
    const Path &path() const { return m_path; }

    bool isRunning() const { return m_running; }
    /// Closing now would lose work.
    bool hasUnsavedWork() const { return m_running || m_saving.isBusy(); }
    bool isBusy() const { return m_jobs.isBusy() || m_saving.isBusy(); }

Q_SIGNALS:
    void opened();
    void divided();
    void stepped(const alignscope::StepReport &report);
    /// Where the picture's rows are by now.
    void moved(const alignscope::Matrix &places);
    void linked(const std::vector<alignscope::PartLink> &links);
    void finished();
    void laidOut();
    void restored();
    void saved();
    void failed(const QString &heading, const QString &message);

private:
    class RunWatcher;

    void enqueue(const QString &failureHeading, JobQueue::Job job);
    void setPicture(std::shared_ptr<const JoinPicture> picture);
    void layOut();
    void save();

    bool m_persistent;
    JoinWorkspace m_work;
    std::vector<EmbeddingSetPtr> m_sets;
    std::shared_ptr<const JoinPicture> m_picture;
    std::shared_ptr<const JoinAtlas> m_atlas;
    Path m_path;
    std::shared_ptr<WorkspaceLocks> m_locks; ///< Only the jobs that save use it.
    bool m_running = false;
    std::stop_source m_stop;
    JobQueue m_jobs;
    JobQueue m_saving;
};

} // namespace alignscope

#pragma once

#include "app/gui/jobs/job_queue.h"
#include "core/io/stored/workspace_file.h"

#include <memory>

namespace alignscope {

class Notice;

/// Reads a workspace and checks its inputs. If one has moved or changed, it says so and offers ways to go on.
class WorkspaceOpener : public QObject
{
    Q_OBJECT

public:
    WorkspaceOpener(JobPool &pool, Notice &notice, QObject *parent = nullptr);

    void open(const Path &path);
    /// Takes this file for the input that was last reported.
    void useInstead(const Path &file);
    bool isBusy() const { return m_jobs.isBusy(); }

Q_SIGNALS:
    /// With `repaired`, it differs from its file.
    void opened(const alignscope::Path &path, const std::shared_ptr<const alignscope::Workspace> &workspace,
                bool repaired);
    void failed(const QString &message);

private:
    void check();
    void continueWithout(InputRole role);
    void report(InputRole role, bool changed);

    Notice &m_notice;
    Path m_path;
    Workspace m_workspace;
    InputRole m_role = InputRole::Source;
    bool m_repaired = false;
    JobQueue m_jobs;
};

} // namespace alignscope

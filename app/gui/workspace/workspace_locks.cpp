#include "app/gui/workspace/workspace_locks.h"

#include "core/data/text.h"
#include "widgets/common/paths.h"

namespace alignscope {

Path WorkspaceLocks::lockFileOf(const Path &workspace)
{
    return workspace.parent_path() / concat('.', workspace.filename().string(), ".lock");
}

bool WorkspaceLocks::acquire(const Path &workspace)
{
    if (m_held.contains(workspace))
        return true;
    auto lock = std::make_unique<QLockFile>(fromPath(lockFileOf(workspace)));
    lock->setStaleLockTime(lease);
    if (!lock->tryLock())
        return false;
    m_held[workspace] = std::move(lock);
    return true;
}

void WorkspaceLocks::renewAll() const
{
    std::error_code ignored;
    for (const auto &[workspace, lock] : m_held)
        std::filesystem::last_write_time(lockFileOf(workspace), std::filesystem::file_time_type::clock::now(), ignored);
}

} // namespace alignscope

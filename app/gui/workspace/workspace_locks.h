#pragma once

#include "core/io/streams/files.h"

#include <QLockFile>

#include <chrono>
#include <map>
#include <memory>

namespace alignscope {

/// The lock files of the workspaces that one window saves to. Two windows that saved to one file would wipe out each
/// other's runs. Every call may wait for the disk. Not thread-safe.
class WorkspaceLocks
{
public:
    /// A lock of a process on this host ends with that process. One from another host, whose processes cannot be seen,
    /// ends once it has not been renewed for this long.
    static constexpr std::chrono::minutes lease{5};

    static Path lockFileOf(const Path &workspace);

    /// True if this object holds the lock afterwards. False if another does, or if the folder is read-only.
    bool acquire(const Path &workspace);
    void release(const Path &workspace) { m_held.erase(workspace); }
    void renewAll() const;

private:
    std::map<Path, std::unique_ptr<QLockFile>> m_held;
};

} // namespace alignscope

#pragma once

#include <functional>
#include <memory>

namespace alignscope {

/// The helper threads that share the engine's loops with the thread that calls it: a oneTBB task arena. A program makes
/// one, and lends it to its work through a WorkScope. Many threads may use it at once, and loops may nest.
///
/// A loop never waits for a helper to turn up: the caller begins at once, and helpers join while there is work left.
/// No helper handles a signal while it works.
class Executor
{
public:
    /// `threads` counts the caller. With 0 it is usableProcessors(). There are never more threads than processors.
    explicit Executor(int threads = 0);
    ~Executor();
    Executor(const Executor &) = delete;
    Executor &operator=(const Executor &) = delete;

    int threads() const { return m_threads; }

    /// Calls work(0) on this thread, and work(1) to work(workers − 1) on helpers or, if none is free, afterwards on
    /// this thread too. `workers` is at most threads(). Returns when all of these calls have. `work` must not throw.
    void share(int workers, const std::function<void(int worker)> &work);

private:
    struct Arena;

    int m_threads;
    std::unique_ptr<Arena> m_arena; ///< Null with one thread.
};

} // namespace alignscope

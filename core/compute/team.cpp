#include "core/compute/team.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace alignscope {
namespace {

class Team
{
public:
    void run(int threads, const std::function<void(int)> &work)
    {
        try {
            for (; m_helpers + 1 < threads; ++m_helpers)
                std::thread(&Team::help, this, m_helpers + 1).detach();
        } catch (const std::system_error &) {
            // The threads that there are do all of the work, with the same result.
            threads = m_helpers + 1;
        }
        const Job job{work, threads};
        m_job = &job;
        ++m_round;
        announce();
        work(0);
        m_job = nullptr;
        await([this] { return m_inside == 0; });
    }

private:
    struct Job
    {
        const std::function<void(int)> &work;
        int threads;
    };

    void help(int worker)
    {
        for (unsigned seen = 0;;) {
            await([&] { return m_round != seen; });
            seen = m_round;
            // Counted before it looks, so that a job that it sees outlives its visit.
            ++m_inside;
            if (const Job *job = m_job; job != nullptr && worker < job->threads)
                job->work(worker);
            if (--m_inside == 0)
                announce();
        }
    }

    /// Loops follow each other closely, and waking from sleep takes longer than many of them.
    template <typename Condition>
    void await(Condition holds)
    {
        const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(300);
        while (std::chrono::steady_clock::now() < end) {
            if (holds())
                return;
        }
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, holds);
    }

    void announce()
    {
        const std::lock_guard lock(m_mutex);
        m_changed.notify_all();
    }

    int m_helpers = 0;
    std::atomic<const Job *> m_job = nullptr;
    std::atomic<unsigned> m_round = 0;
    std::atomic<int> m_inside = 0;
    std::mutex m_mutex;
    std::condition_variable m_changed;
};

} // namespace

void runWithHelpers(int threads, const std::function<void(int)> &work)
{
    // Never destroyed: its threads sleep until the program ends.
    static Team &team = *new Team;
    team.run(threads, work);
}

} // namespace alignscope

#include "app/python/engine/openmp_team.h"

#include <dlfcn.h>
#include <unistd.h>

#include <exception>
#include <fstream>
#include <latch>
#include <sstream>
#include <string>
#include <thread>

namespace alignscope::python {
namespace {

/// By the kernel's flag for a process that has not called exec().
bool readIsForked()
{
    constexpr unsigned forkedWithoutExec = 0x40;
    constexpr int fieldsBeforeFlags = 6;
    std::string text;
    std::getline(std::ifstream("/proc/self/stat"), text, '\0');
    std::istringstream afterName(text.substr(text.rfind(')') + 1));
    for (int field = 0; field < fieldsBeforeFlags; ++field)
        afterName >> text;
    unsigned flags = 0;
    return !(afterName >> flags) || (flags & forkedWithoutExec) != 0;
}

/// Then OpenMP would wait for ever for the parent's threads. The fork may have come before this module, or after.
bool isForked()
{
    static const pid_t first = getpid();
    static const bool wasForked = readIsForked();
    return wasForked || getpid() != first;
}

struct TeamWork
{
    const std::function<void()> &work;
    std::thread::id caller = std::this_thread::get_id();
    std::latch done{1};
    std::exception_ptr failure = nullptr;
};

void takePart(void *shared)
{
    TeamWork &team = *static_cast<TeamWork *>(shared);
    if (std::this_thread::get_id() != team.caller) {
        team.done.wait();
        return;
    }
    try {
        team.work();
    } catch (...) {
        team.failure = std::current_exception();
    }
    team.done.count_down();
}

} // namespace

void whileOpenMpSleeps(int threads, const std::function<void()> &work)
{
    // This is what "#pragma omp parallel" calls. It must be PyTorch's, and the wheel has an OpenMP of its own.
    using Parallel = void(void (*body)(void *), void *data, unsigned threads, unsigned flags);
    static auto *const parallel = reinterpret_cast<Parallel *>(dlsym(RTLD_DEFAULT, "GOMP_parallel"));
    if (threads < 2 || parallel == nullptr || isForked()) {
        work();
        return;
    }
    TeamWork team{work};
    parallel(takePart, &team, threads, 0);
    if (team.failure)
        std::rethrow_exception(team.failure);
}

} // namespace alignscope::python

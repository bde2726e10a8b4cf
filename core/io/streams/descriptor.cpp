#include "core/io/streams/descriptor.h"

#include "core/compute/scheduler.h"
#include "core/io/streams/fields.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>

namespace alignscope {
namespace {

constexpr int pollMilliseconds = 50;

[[noreturn]] void throwErrno()
{
    throw std::system_error(errno, std::generic_category());
}

bool isRegular(int descriptor)
{
    struct stat status = {};
    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

/// A stop is heeded after `patience` rounds of waiting.
void awaitReady(int descriptor, short event, int patience)
{
    pollfd request{descriptor, event, 0};
    while (poll(&request, 1, pollMilliseconds) <= 0) {
        if (patience == 0)
            WorkScope::current().checkpoint();
        else
            --patience;
    }
}

bool isOwnDescriptorFolder(const std::filesystem::path &folder)
{
    std::error_code ignored;
    return folder == std::filesystem::canonical("/proc/self/fd", ignored);
}

} // namespace

Descriptor::Descriptor(const std::filesystem::path &path, int flags)
{
    while ((m_number = open(path.c_str(), flags | O_NONBLOCK | O_CLOEXEC, 0666)) < 0) {
        const int problem = errno;
        if (std::error_code ignored; problem != ENXIO || !std::filesystem::is_fifo(path, ignored))
            throw std::system_error(problem, std::generic_category());
        poll(nullptr, 0, pollMilliseconds);
        WorkScope::current().checkpoint();
    }
    m_canWait = !isRegular(m_number);
}

Descriptor::Descriptor(int original) : m_number(fcntl(original, F_DUPFD_CLOEXEC, 0))
{
    if (m_number < 0)
        throwErrno();
    m_canWait = !isRegular(m_number);
}

Descriptor::~Descriptor()
{
    close(m_number);
}

size_t Descriptor::readSome(char *into, size_t count) const
{
    for (;;) {
        if (m_canWait) {
            WorkScope::current().checkpoint();
            awaitReady(m_number, POLLIN, 0);
        }
        if (const ssize_t got = read(m_number, into, count); got >= 0)
            return got;
        if (errno != EAGAIN && errno != EINTR)
            throwErrno();
    }
}

void Descriptor::write(std::string_view bytes) const
{
    while (!bytes.empty()) {
        if (m_canWait)
            awaitReady(m_number, POLLOUT, 1000 / pollMilliseconds);
        // A pipe that is ready has room for that much, so even an inherited, blocking one does not block.
        const ssize_t done =
            ::write(m_number, bytes.data(), m_canWait ? std::min<size_t>(bytes.size(), PIPE_BUF) : bytes.size());
        if (done < 0 && errno != EAGAIN && errno != EINTR)
            throwErrno();
        bytes.remove_prefix(std::max<ssize_t>(done, 0));
    }
}

std::filesystem::path linkTarget(std::filesystem::path path)
{
    for (int links = 0; links < 40; ++links) {
        const auto folder = std::filesystem::weakly_canonical(std::filesystem::absolute(path).parent_path());
        path = folder / path.filename();
        if (isOwnDescriptorFolder(folder) || !std::filesystem::is_symlink(path))
            return path;
        path = folder / std::filesystem::read_symlink(path);
    }
    throw std::system_error(ELOOP, std::generic_category());
}

std::optional<int> descriptorNamed(const std::filesystem::path &path)
{
    try {
        const std::filesystem::path target = linkTarget(path);
        const auto number = parseCount(target.filename().string());
        return number && *number <= INT_MAX && isOwnDescriptorFolder(target.parent_path())
            ? std::optional(static_cast<int>(*number))
            : std::nullopt;
    } catch (const std::system_error &) {
        return std::nullopt;
    }
}

} // namespace alignscope

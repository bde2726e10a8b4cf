#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace alignscope {

/// An open file, pipe or terminal. Whatever has to wait for another program watches the WorkScope meanwhile, and throws
/// Cancelled on a stop, since no signal interrupts a system call here. Failures throw std::system_error.
class Descriptor
{
public:
    /// With the flags of open(2). A FIFO for writing waits for its reader.
    Descriptor(const std::filesystem::path &path, int flags);
    /// A duplicate, which shares the original's place in the file and its mode of appending.
    explicit Descriptor(int original);
    ~Descriptor();
    Descriptor(const Descriptor &) = delete;
    Descriptor &operator=(const Descriptor &) = delete;

    int number() const { return m_number; }

    /// Waits for one byte at least. Returns 0 at the end.
    size_t readSome(char *into, size_t count) const;
    /// After a stop it goes on for as long as the reader keeps taking bytes, so that work can still be saved.
    void write(std::string_view bytes) const;

private:
    int m_number = -1;
    bool m_canWait = true; ///< It is no regular file.
};

/// The path with its symbolic links followed, whether or not the last one's file exists. It stops at a name for one
/// of this process's descriptors. Throws std::system_error.
std::filesystem::path linkTarget(std::filesystem::path path);

/// Which of this process's descriptors the path names, as /dev/stdout and /dev/fd/3 do.
std::optional<int> descriptorNamed(const std::filesystem::path &path);

} // namespace alignscope

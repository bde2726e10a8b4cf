#pragma once

#include "core/data/error.h"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

namespace alignscope {

using Path = std::filesystem::path;

/// "PATH: message", or "PATH, line N: message".
Error fileError(const Path &path, std::string_view message);
Error lineError(const Path &path, std::int64_t line, std::string_view message);

/// In lower case, with its dot.
std::string extensionOf(const Path &path);

Path programPath();

struct FileCloser
{
    void operator()(std::FILE *file) const { std::fclose(file); }
};

/// Reads front to back, so a pipe serves too. Reports progress to the WorkScope. Failures throw Error.
class InputFile
{
public:
    explicit InputFile(const Path &path);
    static InputFile standardInput();

    const Path &path() const { return m_path; }

    /// The file's first bytes, up to 4 KB. Looking at them does not consume them.
    std::string_view head() const { return m_head; }
    /// Returns how many bytes it read: fewer than `count` only at the end.
    size_t read(void *into, size_t count);
    /// Up to `limit` bytes. Memory follows what is there, not the limit.
    std::string readUpTo(size_t limit);

private:
    InputFile(Path path, std::FILE *file);
    size_t readFromFile(char *into, size_t count);

    Path m_path;
    std::unique_ptr<std::FILE, FileCloser> m_file;
    std::string m_head;
    size_t m_position = 0;
    size_t m_size = 0; ///< 0 if unknown.
};

/// Writes beside the destination and renames on commit(), so a failure leaves any old file whole and no partial one.
class OutputFile
{
public:
    explicit OutputFile(Path path);
    ~OutputFile();
    OutputFile(const OutputFile &) = delete;
    OutputFile &operator=(const OutputFile &) = delete;

    void write(std::string_view bytes);
    /// Gets everything onto the disk, so that of several files none is committed before all are safe.
    void flush();
    void commit();

private:
    [[noreturn]] void fail() const;

    Path m_path;
    Path m_destination;
    Path m_temporary; ///< Empty once committed, and for a device or a pipe, which is written directly.
    std::unique_ptr<std::FILE, FileCloser> m_file;
};

/// With any that lead to it. Throws Error.
void makeFolder(const Path &folder);

void writeFile(const Path &path, std::string_view bytes);

/// Throws Error if `output` cannot be written or is one of `inputs`. For use before long work.
void checkOutput(const Path &output, const std::vector<Path> &inputs);

} // namespace alignscope

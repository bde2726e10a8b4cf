#pragma once

#include "core/data/error.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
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

class Descriptor;

/// Reads front to back, so a pipe serves too. Reports progress to the WorkScope. Failures throw Error.
class InputFile
{
public:
    /// Fills the buffer, and returns how much that was: less than `count` only at the end.
    using Source = std::function<size_t(char *into, size_t count)>;

    explicit InputFile(const Path &path);
    /// `path` is what messages call it.
    InputFile(Path path, Source source);
    static InputFile standardInput();

    const Path &path() const { return m_path; }
    /// Whether its bytes are those of a regular file at that path.
    bool isPlain() const { return m_size > 0; }
    /// In bytes. 0 unless it is plain.
    size_t size() const { return m_size; }
    /// The file's first bytes, up to 4 KB. Looking at them does not consume them.
    std::string_view head() const { return m_head; }
    size_t position() const { return m_position; }

    /// Returns how many bytes it read: fewer than `count` only at the end.
    size_t read(void *into, size_t count);
    /// Up to `limit` bytes. Memory follows what is there, not the limit.
    std::string readUpTo(size_t limit);
    /// Or to the end, if that comes first.
    void skip(size_t count);
    /// Reads a packed file to its end, which is where its checksum is checked. For a file that was wanted whole.
    void verify();
    /// Up to the byte `end`, which is dropped. Nothing if the file ends first; throws Error beyond the longest label.
    std::optional<std::string> readLabel(char end);

    /// Throws Error if the file ends first.
    template <typename Number>
    Number readNumber()
    {
        Number number{};
        if (read(&number, sizeof number) != sizeof number)
            throw fileError(m_path, "is cut off");
        return number;
    }

private:
    class Buffered;

    InputFile(const Path &path, const std::shared_ptr<Buffered> &file);

    Path m_path;
    std::shared_ptr<Buffered> m_file; ///< Null unless it is read as it lies on the disk or comes from a pipe.
    Source m_source;
    std::string m_head;
    size_t m_position = 0;
    size_t m_size = 0; ///< 0 if unknown.
};

/// For libraries that seek: the path of the file itself, or of a temporary copy if it is packed or in a pipe.
class SeekableFile
{
public:
    explicit SeekableFile(InputFile &file);
    ~SeekableFile();
    SeekableFile(const SeekableFile &) = delete;
    SeekableFile &operator=(const SeekableFile &) = delete;

    const Path &path() const { return m_path; }

private:
    Path m_path;
    bool m_isCopy = false;
};

/// Writes beside the destination and renames on commit(), so a failure leaves any old file whole and no partial one.
/// A symbolic link is followed. A device, a pipe, or a name such as /dev/stdout is written directly.
class OutputFile
{
public:
    explicit OutputFile(Path path);
    ~OutputFile();
    OutputFile(const OutputFile &) = delete;
    OutputFile &operator=(const OutputFile &) = delete;

    void write(std::string_view bytes);
    /// Puts `bytes` in place of the first `length` that were written. Nothing may be written afterwards.
    void replaceStart(size_t length, std::string_view bytes);
    /// Gets everything onto the disk, so that of several files none is committed before all are safe.
    void flush();
    void commit();

    /// Where the bytes are until commit(), for a library that goes on writing there. Throws Error for a pipe.
    const Path &draft();

private:
    void writeBuffer();

    Path m_path;
    Path m_destination;
    Path m_temporary; ///< Empty once committed, and for a device or a pipe, which is written directly.
    std::unique_ptr<Descriptor> m_file;
    std::string m_buffer;
};

/// With any that lead to it. Throws Error.
void makeFolder(const Path &folder);

void writeFile(const Path &path, std::string_view bytes);

/// Throws Error if `output` cannot be written or is one of `inputs`. For use before long work.
void checkOutput(const Path &output, const std::vector<Path> &inputs);
/// The same for all the files of one command, and also if two of them are one file. Empty paths are passed over.
void checkOutputs(const std::vector<Path> &outputs, const std::vector<Path> &inputs);

} // namespace alignscope

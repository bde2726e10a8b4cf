#include "core/io/streams/files.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/streams/descriptor.h"
#include "core/io/streams/limits.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <random>
#include <set>
#include <utility>

namespace alignscope {
namespace {

namespace fs = std::filesystem;

constexpr size_t bufferBytes = 1U << 16U;

/// Runs system calls, and gives their failure the file's name.
template <typename Work>
auto naming(const Path &path, std::string_view failure, Work work)
{
    try {
        return work();
    } catch (const std::system_error &error) {
        throw fileError(path, concat(failure, ": ", error.code().message()));
    }
}

template <typename Work>
auto reading(const Path &path, Work work)
{
    return naming(path, "cannot be read", work);
}

template <typename Work>
auto writing(const Path &path, Work work)
{
    return naming(path, "cannot be written", work);
}

void requireSuccess(long status)
{
    if (status < 0)
        throw std::system_error(errno, std::generic_category());
}

Path uniqueFileIn(const Path &folder)
{
    return folder / concat(".alignscope-", getpid(), '-', std::random_device()(), ".part");
}

bool isStream(const Path &path)
{
    std::error_code ignored;
    return fs::is_other(fs::status(path, ignored));
}

} // namespace

Error fileError(const Path &path, std::string_view message)
{
    return Error{concat(path.string(), ": ", message)};
}

Error lineError(const Path &path, std::int64_t line, std::string_view message)
{
    return Error{concat(path.string(), ", line ", line, ": ", message)};
}

std::string extensionOf(const Path &path)
{
    return foldCase(path.extension().string());
}

Path programPath()
{
    // In Python the engine is a module, whose package has the folders of an installation. A program itself has no name
    // here.
    Dl_info symbol{};
    link_map *module = nullptr;
    dladdr1(reinterpret_cast<const void *>(programPath), &symbol, reinterpret_cast<void **>(&module), RTLD_DL_LINKMAP);
    return *module->l_name == '\0' ? fs::read_symlink("/proc/self/exe")
                                   : Path(module->l_name).parent_path() / "bin/alignscope-cli";
}

class InputFile::Buffered
{
public:
    template <typename... Arguments>
    explicit Buffered(const Arguments &...arguments) : m_file(arguments...)
    {
    }

    size_t read(char *into, size_t count)
    {
        size_t got = 0;
        while (got < count && !m_ended) {
            if (m_held.empty() && count - got >= bufferBytes) {
                const size_t run = m_file.readSome(into + got, count - got);
                m_ended = run == 0;
                got += run;
                continue;
            }
            if (m_held.empty())
                m_held = {m_buffer.data(), m_file.readSome(m_buffer.data(), m_buffer.size())};
            m_ended = m_held.empty();
            const size_t run = m_held.copy(into + got, count - got);
            m_held.remove_prefix(run);
            got += run;
        }
        return got;
    }

    bool seek(size_t position)
    {
        if (lseek(m_file.number(), static_cast<off_t>(position), SEEK_SET) < 0)
            return false;
        m_held = {};
        return true;
    }

private:
    Descriptor m_file;
    std::vector<char> m_buffer = std::vector<char>(bufferBytes);
    std::string_view m_held;
    bool m_ended = false;
};

InputFile::InputFile(const Path &path)
    : InputFile(path, reading(path, [&] { return std::make_shared<Buffered>(path, O_RDONLY); }))
{
    if (std::error_code unknown; fs::is_regular_file(m_path, unknown))
        m_size = fs::file_size(m_path, unknown);
}

InputFile InputFile::standardInput()
{
    const Path name = "standard input";
    return {name, reading(name, [] { return std::make_shared<Buffered>(STDIN_FILENO); })};
}

InputFile::InputFile(const Path &path, const std::shared_ptr<Buffered> &file)
    : InputFile(path, [path, file](char *into, size_t count) {
          return reading(path, [&] { return file->read(into, count); });
      })
{
    m_file = file;
}

InputFile::InputFile(Path path, Source source)
    : m_path(std::move(path)), m_source(std::move(source)), m_head(4096, '\0')
{
    m_head.resize(m_source(m_head.data(), m_head.size()));
}

size_t InputFile::read(void *into, size_t count)
{
    auto *bytes = static_cast<char *>(into);
    size_t got = m_position < m_head.size() ? m_head.copy(bytes, count, m_position) : 0;
    if (got < count)
        got += m_source(bytes + got, count - got);
    // Once in 64 KB is often enough.
    if (const size_t before = std::exchange(m_position, m_position + got); before >> 16U != m_position >> 16U)
        isPlain() ? WorkScope::current().report(static_cast<double>(m_position) / static_cast<double>(m_size))
                  : WorkScope::current().checkpoint();
    return got;
}

void InputFile::skip(size_t count)
{
    constexpr size_t chunk = 1U << 16U;
    if (const size_t end = m_position + std::min(count, m_size - m_position);
        isPlain() && m_position <= m_size && end > m_position + chunk && m_file->seek(end)) {
        m_position = end;
        return;
    }
    while (count > 0) {
        const size_t got = readUpTo(std::min(count, chunk)).size();
        count = got == 0 ? 0 : count - got;
    }
}

void InputFile::verify()
{
    if (!m_file)
        skip(std::numeric_limits<size_t>::max());
}

std::optional<std::string> InputFile::readLabel(char end)
{
    std::string label;
    for (char byte = 0; read(&byte, 1) == 1; label += byte) {
        if (byte == end)
            return label;
        if (label.size() == limits::labelBytes)
            throw fileError(m_path, "is damaged: it has a label longer than 1 MB");
    }
    return std::nullopt;
}

std::string InputFile::readUpTo(size_t limit)
{
    constexpr size_t chunk = 1U << 20U;
    std::string bytes;
    while (bytes.size() < limit) {
        const size_t before = bytes.size();
        const size_t wanted = std::min(chunk, limit - before);
        bytes.resize(before + wanted);
        bytes.resize(before + read(bytes.data() + before, wanted));
        if (bytes.size() < before + wanted)
            break;
    }
    return bytes;
}

SeekableFile::SeekableFile(InputFile &file) : m_path(file.path()), m_isCopy(!file.isPlain())
{
    if (!m_isCopy)
        return;
    naming(file.path(), "cannot be copied to the folder for temporary files", [&] {
        m_path = uniqueFileIn(fs::temp_directory_path());
        const Descriptor copy(m_path, O_WRONLY | O_CREAT | O_EXCL);
        try {
            fs::permissions(m_path, fs::perms::owner_read | fs::perms::owner_write);
            for (std::string run; !(run = file.readUpTo(1U << 20U)).empty();)
                copy.write(run);
        } catch (...) {
            std::remove(m_path.c_str());
            throw;
        }
    });
}

SeekableFile::~SeekableFile()
{
    if (m_isCopy)
        std::remove(m_path.c_str());
}

OutputFile::OutputFile(Path path) : m_path(std::move(path))
{
    writing(m_path, [&] {
        if (const std::optional<int> number = descriptorNamed(m_path)) {
            m_file = std::make_unique<Descriptor>(*number);
            if ((fcntl(*number, F_GETFL) & O_ACCMODE) == O_RDONLY)
                throw std::system_error(EBADF, std::generic_category());
        } else if (isStream(m_path)) {
            m_file = std::make_unique<Descriptor>(m_path, O_WRONLY);
        } else {
            m_destination = linkTarget(m_path);
            const fs::file_status old = fs::status(m_destination);
            if (fs::is_directory(old) || !m_destination.has_filename())
                throw fileError(m_path, "cannot be written: it is a folder");
            if (fs::exists(old))
                requireSuccess(access(m_destination.c_str(), W_OK));
            const Path temporary = uniqueFileIn(m_destination.parent_path());
            m_file = std::make_unique<Descriptor>(temporary, O_WRONLY | O_CREAT | O_EXCL);
            m_temporary = temporary;
            if (std::error_code ignored; fs::exists(old))
                fs::permissions(m_temporary, old.permissions(), ignored);
        }
    });
}

OutputFile::~OutputFile()
{
    if (!m_temporary.empty())
        std::remove(m_temporary.c_str());
}

void OutputFile::writeBuffer()
{
    writing(m_path, [&] { m_file->write(m_buffer); });
    m_buffer.clear();
}

void OutputFile::write(std::string_view bytes)
{
    if (m_buffer.size() + bytes.size() > bufferBytes)
        writeBuffer();
    if (bytes.size() > bufferBytes)
        writing(m_path, [&] { m_file->write(bytes); });
    else
        m_buffer += bytes;
}

const Path &OutputFile::draft()
{
    if (m_temporary.empty())
        throw fileError(m_path, "is a pipe or a stream, but this output must be gone over again: write to a file");
    writeBuffer();
    return m_temporary;
}

void OutputFile::replaceStart(size_t length, std::string_view bytes)
{
    const Path &written = draft();
    if (bytes.size() == length) {
        writing(m_path, [&] { requireSuccess(lseek(m_file->number(), 0, SEEK_SET)); });
        write(bytes);
        return;
    }
    OutputFile copy(m_path);
    copy.write(bytes);
    InputFile rest(written);
    rest.skip(length);
    for (std::string run; !(run = rest.readUpTo(1U << 20U)).empty();)
        copy.write(run);
    copy.writeBuffer();
    std::swap(m_temporary, copy.m_temporary);
    std::swap(m_file, copy.m_file);
}

void OutputFile::flush()
{
    writeBuffer();
    if (!m_temporary.empty())
        writing(m_path, [&] { requireSuccess(fsync(m_file->number())); });
}

void OutputFile::commit()
{
    flush();
    if (!m_temporary.empty())
        writing(m_path, [&] { fs::rename(m_temporary, m_destination); });
    m_temporary.clear();
}

void makeFolder(const Path &folder)
{
    if (std::error_code problem; !fs::create_directories(folder, problem) && problem)
        throw fileError(folder, "cannot be made a folder: " + problem.message());
}

void writeFile(const Path &path, std::string_view bytes)
{
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void checkOutput(const Path &output, const std::vector<Path> &inputs)
{
    // Opening a FIFO on trial would give its reader an end of file.
    if (isStream(output) && !descriptorNamed(output))
        return;
    std::error_code ignored;
    if (!isStream(output) && std::any_of(inputs.begin(), inputs.end(), [&](const Path &input) {
            return fs::equivalent(input, output, ignored);
        }))
        throw fileError(output, "is one of the inputs, and writing would destroy it: choose another name");
    const OutputFile trial(output);
}

void checkOutputs(const std::vector<Path> &outputs, const std::vector<Path> &inputs)
{
    std::set<Path> destinations;
    for (const Path &output : outputs) {
        if (output.empty())
            continue;
        checkOutput(output, inputs);
        if (!isStream(output) && !descriptorNamed(output)
            && !destinations
                    .insert(writing(output, [&] { return fs::weakly_canonical(fs::absolute(linkTarget(output))); }))
                    .second)
            throw fileError(output, "would be written twice, with different things: choose another name");
    }
}

} // namespace alignscope

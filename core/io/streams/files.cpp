#include "core/io/streams/files.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/streams/limits.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <random>
#include <utility>

namespace alignscope {
namespace {

namespace fs = std::filesystem;

std::string lastSystemError()
{
    return std::generic_category().message(errno);
}

InputFile::Source sourceOf(const Path &path, std::FILE *opened)
{
    if (opened == nullptr)
        throw fileError(path, "cannot be read: " + lastSystemError());
    return [path, file = std::shared_ptr<std::FILE>(opened, FileCloser())](char *into, size_t count) {
        const size_t got = std::fread(into, 1, count, file.get());
        if (got < count && std::ferror(file.get()) != 0)
            throw fileError(path, "cannot be read: " + lastSystemError());
        return got;
    };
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
    return fs::read_symlink("/proc/self/exe");
}

InputFile::InputFile(const Path &path) : InputFile(path, std::fopen(path.c_str(), "rb")) { }

InputFile InputFile::standardInput()
{
    return {"standard input", fdopen(dup(STDIN_FILENO), "rb")};
}

InputFile::InputFile(const Path &path, std::FILE *file) : InputFile(path, sourceOf(path, file))
{
    if (std::error_code unknown; fs::is_regular_file(m_path, unknown)) {
        m_size = fs::file_size(m_path, unknown);
        m_file = file;
    }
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
    if (const size_t end = m_position + std::min(count, m_size - m_position); isPlain() && m_position <= m_size
        && end > m_position + chunk && fseeko(m_file, static_cast<off_t>(end), SEEK_SET) == 0) {
        m_position = end;
        return;
    }
    while (count > 0) {
        const size_t got = readUpTo(std::min(count, chunk)).size();
        count = got == 0 ? 0 : count - got;
    }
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

OutputFile::OutputFile(Path path) : m_path(std::move(path))
{
    std::error_code problem;
    if (fs::is_directory(m_path, problem))
        throw fileError(m_path, "cannot be written: it is a folder");
    if (fs::is_regular_file(m_path, problem) && access(m_path.c_str(), W_OK) != 0)
        fail();
    if (!isStream(m_path)) {

        // Through a symbolic link, the file that it names is the one to replace.
        m_destination = fs::weakly_canonical(m_path, problem);
        if (problem || !m_destination.has_filename())
            throw fileError(m_path, "cannot be written: " + (problem ? problem.message() : "it names no file"));
        m_temporary =
            m_destination.parent_path() / concat(".alignscope-", getpid(), '-', std::random_device()(), ".part");
    }
    m_file.reset(m_temporary.empty() ? std::fopen(m_path.c_str(), "wb") : std::fopen(m_temporary.c_str(), "wbx"));
    if (!m_file)
        fail();
    if (const auto old = fs::status(m_path, problem); fs::is_regular_file(old))
        fs::permissions(m_temporary, old.permissions(), problem);
}

OutputFile::~OutputFile()
{
    if (!m_temporary.empty())
        std::remove(m_temporary.c_str());
}

void OutputFile::fail() const
{
    throw fileError(m_path, "cannot be written: " + lastSystemError());
}

void OutputFile::write(std::string_view bytes)
{
    if (std::fwrite(bytes.data(), 1, bytes.size(), m_file.get()) != bytes.size())
        fail();
}

void OutputFile::replaceStart(size_t length, std::string_view bytes)
{
    if (m_temporary.empty())
        throw fileError(m_path,
                        "is a pipe, so its header cannot be corrected now that the rows are counted: write to a file");
    if (bytes.size() == length) {
        if (std::fseek(m_file.get(), 0, SEEK_SET) != 0)
            fail();
        write(bytes);
        return;
    }
    if (std::fflush(m_file.get()) != 0)
        fail();
    OutputFile copy(m_path);
    copy.write(bytes);
    InputFile written(m_temporary);
    written.skip(length);
    for (std::string run; !(run = written.readUpTo(1U << 20U)).empty();)
        copy.write(run);
    std::swap(m_temporary, copy.m_temporary);
    std::swap(m_file, copy.m_file);
}

void OutputFile::flush()
{
    if (std::fflush(m_file.get()) != 0 || (!m_temporary.empty() && fsync(fileno(m_file.get())) != 0))
        fail();
}

void OutputFile::commit()
{
    flush();
    if (!m_temporary.empty() && std::rename(m_temporary.c_str(), m_destination.c_str()) != 0)
        fail();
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
    if (isStream(output))
        return;
    std::error_code ignored;
    if (std::any_of(inputs.begin(), inputs.end(),
                    [&](const Path &input) { return fs::equivalent(input, output, ignored); }))
        throw fileError(output, "is one of the inputs, and writing would destroy it: choose another name");
    const OutputFile trial(output);
}

} // namespace alignscope

#include "core/io/files.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <random>

namespace alignscope {
namespace {

namespace fs = std::filesystem;

std::string lastSystemError()
{
    return std::generic_category().message(errno);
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

InputFile::InputFile(Path path, std::FILE *file) : m_path(std::move(path)), m_file(file)
{
    if (!m_file)
        throw fileError(m_path, "cannot be read: " + lastSystemError());
    std::error_code unknown;
    if (const auto size = fs::file_size(m_path, unknown); !unknown)
        m_size = size;
    m_head.resize(4096);
    m_head.resize(readFromFile(m_head.data(), m_head.size()));
}

size_t InputFile::readFromFile(char *into, size_t count)
{
    const size_t got = std::fread(into, 1, count, m_file.get());
    if (std::ferror(m_file.get()) != 0)
        throw fileError(m_path, "cannot be read: " + lastSystemError());
    return got;
}

size_t InputFile::read(void *into, size_t count)
{
    auto *bytes = static_cast<char *>(into);
    size_t got = m_position < m_head.size() ? m_head.copy(bytes, count, m_position) : 0;
    got += readFromFile(bytes + got, count - got);
    m_position += got;
    WorkScope::current().report(m_size > 0 ? static_cast<double>(m_position) / static_cast<double>(m_size) : 0);
    return got;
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

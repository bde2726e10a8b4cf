#include "core/io/streams/archive.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/streams/gzip.h"
#include "core/io/streams/limits.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <exception>
#include <memory>
#include <optional>
#include <set>

namespace alignscope {
namespace {

using namespace std::string_view_literals;

/// libarchive, on an archive or on one compressed stream.
class Unpacker
{
public:
    Unpacker(std::shared_ptr<InputFile> packed, bool isStream)
        : m_packed(std::move(packed)), m_archive(archive_read_new(), archive_read_free)
    {
        archive *reader = m_archive.get();
        if (reader == nullptr)
            throw std::bad_alloc();
        if (isStream) {
            for (const auto support :
                 {archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd,
                  archive_read_support_format_raw, archive_read_support_format_empty})
                support(reader);
        } else {
            archive_read_support_format_zip(reader);
            archive_read_support_format_tar(reader);
        }
        // With the file itself it can seek, and so need not pass through the members before the one that is wanted.
        if (std::error_code unknown; !isStream && m_packed->isPlain())
            m_size = std::filesystem::file_size(m_packed->path(), unknown);
        check(m_size > 0 ? archive_read_open_filename(reader, m_packed->path().c_str(), m_buffer.size())
                         : archive_read_open(reader, this, nullptr, supply, nullptr));
    }

    /// The next regular file's name.
    std::optional<std::string> next()
    {
        // Names are converted to the thread's locale.
        static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        for (archive_entry *entry = nullptr;;) {
            if (++m_entries > limits::archiveMembers)
                throw fileError(m_packed->path(), "has more than 10,000 members");
            const locale_t before = uselocale(utf8);
            const int status = archive_read_next_header(m_archive.get(), &entry);
            const char *name = status == ARCHIVE_OK || status == ARCHIVE_WARN ? archive_entry_pathname(entry) : nullptr;
            uselocale(before);
            if (status == ARCHIVE_EOF) {
                m_packed->verify();
                return std::nullopt;
            }
            check(status == ARCHIVE_WARN ? ARCHIVE_OK : status);
            if (archive_entry_filetype(entry) == AE_IFREG)
                return name != nullptr ? name : concat("member ", m_entries);
        }
    }

    size_t read(char *into, size_t count)
    {
        size_t got = 0;
        for (la_ssize_t run = 1; got < count && run > 0; got += run)
            check(run = archive_read_data(m_archive.get(), into + got, count - got));
        m_unpacked += got;
        checkUnpackedSize(m_packed->path(), static_cast<double>(m_unpacked), std::max(m_size, m_packed->position()));
        if (m_size > 0)
            WorkScope::current().report(std::min(
                1.0, static_cast<double>(archive_filter_bytes(m_archive.get(), -1)) / static_cast<double>(m_size)));
        return got;
    }

private:
    static la_ssize_t supply(archive *, void *self, const void **bytes)
    {
        auto &reader = *static_cast<Unpacker *>(self);
        try {
            *bytes = reader.m_buffer.data();
            return static_cast<la_ssize_t>(reader.m_packed->read(reader.m_buffer.data(), reader.m_buffer.size()));
        } catch (...) {
            reader.m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    void check(la_ssize_t status) const
    {
        if (m_failure)
            std::rethrow_exception(m_failure);
        if (status >= 0)
            return;
        const char *reason = archive_error_string(m_archive.get());
        if (reason != nullptr && std::string_view(reason).find("CRC") != std::string_view::npos)
            throw checksumError(m_packed->path());
        throw fileError(m_packed->path(),
                        concat("cannot be unpacked, and may be damaged or cut off: ",
                               displayText(reason != nullptr ? reason : "no reason was given")));
    }

    std::shared_ptr<InputFile> m_packed;
    std::array<char, 1U << 16U> m_buffer{};
    std::exception_ptr m_failure;
    std::unique_ptr<archive, int (*)(archive *)> m_archive;
    size_t m_size = 0; ///< If it reads the file itself.
    size_t m_unpacked = 0;
    size_t m_entries = 0;
};

InputFile::Source sourceOf(const std::shared_ptr<Unpacker> &reader)
{
    return [reader](char *into, size_t count) { return reader->read(into, count); };
}

bool isCompressed(std::string_view head)
{
    return head.starts_with("\x1f\x8b\x08") || head.starts_with("\xfd\x37zXZ") || head.starts_with("\x28\xb5\x2f\xfd")
        || (head.starts_with("BZh") && head.size() > 10 && (head.substr(4, 6) == "1AY&SY" || head[4] == '\x17'));
}

} // namespace

void checkUnpackedSize(const Path &path, double unpackedBytes, size_t packedBytes)
{
    if (unpackedBytes > static_cast<double>(limits::unpackedBytes + limits::unpackedRatio * packedBytes))
        throw fileError(
            path, "unpacks to more than 200 times its size, which vectors do not: if they are, save them unpacked");
}

InputFile decompressed(InputFile file)
{
    const auto outermost = std::make_shared<InputFile>(std::move(file));
    std::shared_ptr<InputFile> layer = outermost;
    for (int depth = 0; isCompressed(layer->head()); ++depth) {
        if (depth == limits::archiveDepth)
            throw fileError(layer->path(), "is compressed more than 4 times over");
        InputFile::Source source;
        if (layer->head().starts_with('\x1f'))
            source = gunzipped(layer);
        else if (const auto unpacker = std::make_shared<Unpacker>(layer, true); unpacker->next())
            source = sourceOf(unpacker);
        else
            throw fileError(layer->path(), "is empty once unpacked");
        layer = std::make_shared<InputFile>(
            layer->path(), [source, outermost, unpacked = size_t{0}](char *into, size_t count) mutable {
                const size_t got = source(into, count);
                checkUnpackedSize(outermost->path(), static_cast<double>(unpacked += got), outermost->position());
                return got;
            });
    }
    return std::move(*layer);
}

bool isArchive(std::string_view head)
{
    return head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06")
        || (head.size() > 263 && (head.substr(257, 6) == "ustar\0"sv || head.substr(257, 8) == "ustar  \0"sv));
}

std::vector<std::string> memberNames(InputFile archive)
{
    if (std::error_code ignored; std::filesystem::is_fifo(archive.path(), ignored))
        throw fileError(archive.path(), "is an archive in a pipe, but it must be read twice: give the file itself");
    Unpacker reader(std::make_shared<InputFile>(std::move(archive)), false);
    std::vector<std::string> names;
    while (const std::optional<std::string> name = reader.next()) {
        if (!Path(*name).filename().string().starts_with('.'))
            names.push_back(*name);
    }
    return names;
}

InputFile openMember(InputFile archive, const std::string &name)
{
    const Path path = archive.path();
    const auto reader = std::make_shared<Unpacker>(std::make_shared<InputFile>(std::move(archive)), false);
    while (const std::optional<std::string> found = reader->next()) {
        if (found == name)
            return {path.string() + '/' + name, sourceOf(reader)};
    }
    throw fileError(path, concat("has no member ", inQuotes(name)));
}

InputFile openUnpacked(const Path &path)
{
    InputFile file = decompressed(InputFile(path));
    if (!isArchive(file.head()))
        return file;
    const std::vector<std::string> names = memberNames(std::move(file));
    if (names.size() != 1)
        throw fileError(path,
                        "is a workbook or an archive of several files, not text: save the sheet as CSV, or unpack it");
    return decompressed(openMember(decompressed(InputFile(path)), names.front()));
}

Path withoutPacking(Path path)
{
    static const std::set<std::string> packings{".gz", ".bz2", ".xz", ".zst", ".zip", ".tar", ".tgz"};
    while (packings.contains(extensionOf(path)))
        path.replace_extension();
    return path;
}

} // namespace alignscope

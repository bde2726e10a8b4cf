#include "core/io/streams/gzip.h"

#include "core/data/text.h"

#include <zlib.h>

#include <array>

namespace alignscope {
namespace {

class Inflater
{
public:
    explicit Inflater(std::shared_ptr<InputFile> packed) : m_packed(std::move(packed))
    {
        constexpr int withGzipHeader = 16;
        if (inflateInit2(&m_stream, MAX_WBITS + withGzipHeader) != Z_OK)
            throw std::bad_alloc();
    }

    ~Inflater() { inflateEnd(&m_stream); }
    Inflater(const Inflater &) = delete;
    Inflater &operator=(const Inflater &) = delete;

    size_t read(char *into, size_t count)
    {
        size_t got = 0;
        while (got < count && !m_ended) {
            if (!hasInput())
                throw fileError(m_packed->path(), "cannot be unpacked: it is cut off");
            const auto room = static_cast<uInt>(std::min<size_t>(count - got, 1U << 30U));
            m_stream.next_out = reinterpret_cast<Bytef *>(into + got);
            m_stream.avail_out = room;
            const int status = inflate(&m_stream, Z_NO_FLUSH);
            got += room - m_stream.avail_out;
            if (status == Z_STREAM_END) {
                // Parallel packers write one member after another, and tape tools add padding.
                m_ended = !hasInput() || *m_stream.next_in != 0x1f;
                inflateReset(&m_stream);
            } else if (status != Z_OK) {
                fail();
            }
        }
        if (m_ended)
            m_packed->verify();
        return got;
    }

private:
    bool hasInput()
    {
        if (m_stream.avail_in == 0) {
            m_stream.next_in = m_buffer.data();
            m_stream.avail_in = static_cast<uInt>(m_packed->read(m_buffer.data(), m_buffer.size()));
        }
        return m_stream.avail_in > 0;
    }

    [[noreturn]] void fail() const
    {
        const std::string_view reason = m_stream.msg != nullptr ? m_stream.msg : "no reason was given";
        throw reason.ends_with(" check")
            ? checksumError(m_packed->path())
            : fileError(m_packed->path(), concat("cannot be unpacked, and may be damaged or cut off: ", reason));
    }

    std::shared_ptr<InputFile> m_packed;
    z_stream m_stream{};
    std::array<Bytef, 1U << 16U> m_buffer{};
    bool m_ended = false;
};

} // namespace

InputFile::Source gunzipped(const std::shared_ptr<InputFile> &packed)
{
    return [inflater = std::make_shared<Inflater>(packed)](char *into, size_t count) {
        return inflater->read(into, count);
    };
}

Error checksumError(const Path &path)
{
    return fileError(path, "is damaged: the checksum does not match its content. Copy or download it again");
}

} // namespace alignscope

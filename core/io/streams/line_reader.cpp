#include "core/io/streams/line_reader.h"

#include "core/data/text.h"
#include "core/io/streams/limits.h"

#include <algorithm>

namespace alignscope {
namespace {

constexpr size_t chunkBytes = 1U << 16U;

} // namespace

LineReader::Bookmark::Bookmark(LineReader &reader)
    : m_reader(reader), m_offset(reader.m_dropped + reader.m_start), m_number(reader.m_number),
      m_keptBefore(reader.m_keepFrom)
{
    reader.m_keepFrom = std::min(m_keptBefore, m_offset);
}

void LineReader::Bookmark::goBack() const
{
    m_reader.m_start = m_offset - m_reader.m_dropped;
    m_reader.m_number = m_number;
    m_reader.m_lacksFeed = false;
}

LineReader::LineReader(InputFile &file, const std::string &encoding) : m_file(file)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t markLength = 0;
    const char *marked =
        ucnv_detectUnicodeSignature(file.head().data(), static_cast<int32_t>(file.head().size()), &markLength, &status);
    file.readUpTo(markLength);

    const std::string name = marked != nullptr ? marked : encoding.empty() ? "UTF-8" : encoding;
    m_decoder.adoptInstead(ucnv_open(name.c_str(), &status));
    if (U_FAILURE(status) != 0)
        throw OptionError(concat("encoding ", inQuotes(name), " is not known; try UTF-8, UTF-16LE or windows-1252"));
    if (ucnv_getType(m_decoder.getAlias()) == UCNV_UTF8) {
        m_decoder.adoptInstead(nullptr);
        return;
    }
    ucnv_setToUCallBack(m_decoder.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    m_utf8.adoptInstead(ucnv_open("UTF-8", &status));
}

void LineReader::decode(std::string_view bytes)
{
    const char *from = bytes.data();
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
        const size_t before = m_buffer.size();
        m_buffer.resize(before + chunkBytes);
        char *to = m_buffer.data() + before;
        status = U_ZERO_ERROR;
        ucnv_convertEx(m_utf8.getAlias(), m_decoder.getAlias(), &to, to + chunkBytes, &from,
                       bytes.data() + bytes.size(), m_pivot.data(), &m_pivotRead, &m_pivotWrite,
                       m_pivot.data() + m_pivot.size(), 0, static_cast<UBool>(m_exhausted), &status);
        m_buffer.resize(to - m_buffer.data());
    }
    m_undecodable = U_FAILURE(status) != 0;
}

void LineReader::fill()
{
    if (m_buffer.size() - m_start > limits::lineBytes)
        throw lineError(path(), m_number + 1, "the line is longer than 64 MB, so this is no text file that we read");
    const size_t done = std::min(m_start, m_keepFrom - m_dropped);
    m_buffer.erase(0, done);
    m_start -= done;
    m_dropped += done;
    m_lacksFeed = false;
    // Reading as much as is held keeps the searches through one very long line linear.
    const size_t wanted = std::clamp(m_buffer.size() - m_start, chunkBytes, limits::lineBytes / 8);
    const std::string bytes = m_file.readUpTo(wanted);
    m_exhausted = bytes.size() < wanted;
    if (m_decoder.isValid() != 0)
        decode(bytes);
    else
        m_buffer += bytes;
}

bool LineReader::next(Line &line)
{
    for (;; fill()) {
        const std::string_view rest = std::string_view(m_buffer).substr(m_start);
        const size_t feed = m_lacksFeed ? std::string_view::npos : rest.find('\n');
        m_lacksFeed = feed == std::string_view::npos;
        const size_t end = std::min(feed, rest.substr(0, feed).find('\r'));
        const bool complete = m_exhausted || m_undecodable;
        // A CR at the very end may be half of a CRLF.
        if (end != std::string_view::npos && (end == feed || end + 1 < rest.size() || complete)) {
            line = {rest.substr(0, end), ++m_number, rest.substr(end, feed == end + 1 ? 2 : 1)};
            m_start += end + line.ending.size();
            return true;
        }
        if (m_undecodable)
            throw lineError(path(), m_number + 1,
                            "not valid text in this encoding; give the right one with --encoding");
        if (m_exhausted) {
            line = {rest, m_number + 1};
            m_start = m_buffer.size();
            return !rest.empty();
        }
    }
}

bool LineReader::nextFilled(Line &line)
{
    while (next(line)) {
        if (!trimmed(line.text).empty())
            return true;
    }
    return false;
}

std::vector<std::string> LineReader::peek(size_t count)
{
    std::vector<std::string> lines;
    // Blank lines before the first are passed for good, so that any number of them takes no memory.
    for (Line line; lines.empty();) {
        const Bookmark start(*this);
        if (!next(line))
            break;
        if (trimmed(line.text).empty())
            continue;
        lines.emplace_back(line.text);
        while (lines.size() < count && start.bytesSince() < limits::probeBytes && next(line)) {
            if (!trimmed(line.text).empty())
                lines.emplace_back(line.text);
        }
        start.goBack();
    }
    return lines;
}

std::string readText(const Path &path, const std::string &encoding)
{
    InputFile file(path);
    LineReader reader(file, encoding);
    std::string text;
    for (LineReader::Line line; reader.next(line);) {
        if (text.append(line.text).append("\n").size() > limits::lineBytes)
            throw fileError(path, "is larger than 64 MB, far too large for a file of its kind");
    }
    return text;
}

} // namespace alignscope

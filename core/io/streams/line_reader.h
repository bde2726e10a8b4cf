#pragma once

#include "core/io/streams/files.h"

#include <unicode/ucnv.h>

#include <array>

namespace alignscope {

/// Reads a text file line by line, as UTF-8. A byte-order mark decides the encoding, else `encoding`, else it is UTF-8;
/// UTF-8 passes through unchecked. Lines end in LF, CRLF or CR.
class LineReader
{
public:
    struct Line
    {
        std::string_view text; ///< Valid until the next call.
        std::int64_t number = 0; ///< From 1.
        std::string_view ending = {}; ///< Its line break, which the last line may lack.
    };

    /// A place that the reader can go back to. What is read after it stays in memory until it is destroyed.
    class Bookmark
    {
    public:
        explicit Bookmark(LineReader &reader);
        ~Bookmark() { m_reader.m_keepFrom = m_keptBefore; }
        Bookmark(const Bookmark &) = delete;
        Bookmark &operator=(const Bookmark &) = delete;

        size_t bytesSince() const { return m_reader.m_dropped + m_reader.m_start - m_offset; }
        void goBack() const;

    private:
        LineReader &m_reader;
        size_t m_offset;
        std::int64_t m_number;
        size_t m_keptBefore;
    };

    /// Throws OptionError for an encoding that ICU does not know.
    LineReader(InputFile &file, const std::string &encoding);

    const Path &path() const { return m_file.path(); }

    /// False at the end of the file.
    bool next(Line &line);
    /// The next line that is not blank.
    bool nextFilled(Line &line);
    /// Up to `count` of the lines to come that are not blank, and fewer if they are huge. next() still returns them.
    std::vector<std::string> peek(size_t count);

private:
    void fill();
    void decode(std::string_view bytes);

    InputFile &m_file;
    icu::LocalUConverterPointer m_decoder; ///< Null for UTF-8.
    icu::LocalUConverterPointer m_utf8;
    std::array<UChar, 1024> m_pivot{};
    UChar *m_pivotRead = m_pivot.data();
    UChar *m_pivotWrite = m_pivot.data();

    std::string m_buffer;
    size_t m_start = 0; ///< Of the next line, in the buffer.
    size_t m_dropped = 0; ///< The bytes of text before the buffer.
    size_t m_keepFrom = std::string::npos; ///< The earliest bookmark's place in the text.
    bool m_lacksFeed = false; ///< The rest of the buffer was searched for one in vain.
    bool m_exhausted = false;
    bool m_undecodable = false;
    std::int64_t m_number = 0;
};

/// A small file, whole, with its lines ending in LF.
std::string readText(const Path &path, const std::string &encoding = {});

} // namespace alignscope

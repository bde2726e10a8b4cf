#include "core/io/streams/csv.h"

#include "core/data/column.h"
#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/limits.h"

#include <csv.h>

#include <algorithm>
#include <array>

namespace alignscope {
namespace {

/// libcsv in its strict mode, fed up to one separator at a time so that each cell's place in the record is known.
class CellParser
{
public:
    enum class Outcome { Whole, Unclosed, Malformed };

    CellParser(char separator, size_t longestCell) : m_separator(separator)
    {
        csv_init(&m_parser, CSV_STRICT | CSV_STRICT_FINI);
        csv_set_delim(&m_parser, separator);
        csv_set_blk_size(&m_parser, longestCell + 2);
        csv_set_space_func(&m_parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
        csv_set_term_func(&m_parser, [](unsigned char) { return 0; });
    }

    ~CellParser() { csv_free(&m_parser); }
    CellParser(const CellParser &) = delete;
    CellParser &operator=(const CellParser &) = delete;

    /// Reads the cell that starts the text. One that is not whole is taken as it stands, up to the next separator.
    Outcome parse(std::string_view text, CsvCell &cell)
    {
        // A table of numbers has millions of cells that need no parsing, and takes twice as long with it.
        cell.raw = text.substr(0, endOfPiece(text, 0));
        cell.quoted = false;
        if (cell.raw.find('"') == std::string_view::npos) {
            cell.text = cell.raw;
            return Outcome::Whole;
        }
        m_value.reset();
        size_t end = 0;
        bool malformed = false;
        for (size_t from = 0; !m_value && !malformed && from <= text.size(); from = end + 1) {
            end = endOfPiece(text, from);
            malformed = !feed(text.substr(from, end - from)) || !feed({&m_separator, 1});
        }
        cell.quoted = m_value.has_value();
        cell.raw = cell.quoted ? text.substr(0, end) : cell.raw;
        cell.text = cell.quoted ? *m_value : cell.raw;
        if (m_value)
            return Outcome::Whole;
        csv_set_opts(&m_parser, 0);
        csv_fini(&m_parser, nullptr, nullptr, nullptr);
        csv_set_opts(&m_parser, CSV_STRICT | CSV_STRICT_FINI);
        return malformed ? Outcome::Malformed : Outcome::Unclosed;
    }

private:
    size_t endOfPiece(std::string_view text, size_t from) const
    {
        return std::min(m_separator == ' ' ? text.find_first_of(" \t", from) : text.find(m_separator, from),
                        text.size());
    }

    bool feed(std::string_view bytes)
    {
        const auto onCell = [](void *value, size_t size, void *self) {
            static_cast<CellParser *>(self)->m_value.emplace(static_cast<const char *>(value), size);
        };
        if (bytes.empty() || csv_parse(&m_parser, bytes.data(), bytes.size(), onCell, nullptr, this) == bytes.size())
            return true;
        if (csv_error(&m_parser) != CSV_EPARSE)
            throw std::bad_alloc();
        return false;
    }

    csv_parser m_parser{};
    char m_separator;
    std::optional<std::string_view> m_value; ///< In the parser's buffer, until it is fed again.
};

enum class CellContent { Text, Number, List };

CellContent contentOf(const CsvCell &cell)
{
    const std::string_view text = trimmed(cell.text);
    return parseNumber(text)                           ? CellContent::Number
        : text.starts_with('[') && text.ends_with(']') ? CellContent::List
                                                       : CellContent::Text;
}

/// The two lines are rows of their own, and the quotes part of their texts, if they have values of the same kinds in
/// the same cells. The year in "May, 1998" has a blank before it, which sets it apart from a value without one.
bool areSeparateRows(std::string_view first, std::string_view last, char separator, size_t openCell)
{
    std::array<std::vector<CsvCell>, 2> rows;
    for (size_t i = 0; i < rows.size(); ++i) {
        tokenise(i == 0 ? first : last, separator, rows[i]);
        while (!rows[i].empty() && trimmed(rows[i].back().text).empty())
            rows[i].pop_back();
    }
    const auto &[one, other] = rows;
    size_t values = 0;
    for (size_t i = 0; i < one.size() && one.size() == other.size(); ++i) {
        const auto isSpelledMissing = [](const CsvCell &cell) {
            return !cell.text.empty() && spellsMissing(cell.text);
        };
        if (i == openCell || (contentOf(one[i]) == CellContent::Text && contentOf(other[i]) == CellContent::Text))
            continue;
        const bool readsAsProse =
            one[i].raw.starts_with(' ') && !other[i].raw.starts_with(' ') && !other[i].raw.starts_with('-');
        if ((contentOf(one[i]) != contentOf(other[i]) || readsAsProse) && !isSpelledMissing(one[i])
            && !isSpelledMissing(other[i]))
            return false;
        ++values;
    }
    return values > 0;
}

/// Adds the lines up to the one that closes the record's open quote. If none does so properly, nothing is read.
bool closeQuote(LineReader &reader, char separator, size_t openCell, size_t mostBytes, CsvRecord &record)
{
    const LineReader::Bookmark start(reader);
    std::string joined = record.text + record.ending;
    for (LineReader::Line line; start.bytesSince() < mostBytes && reader.next(line); joined += line.ending) {
        joined += line.text;
        if (line.text.find('"') == std::string_view::npos)
            continue;
        CsvCell rest;
        const auto outcome = CellParser(separator, line.text.size() + 2).parse(concat('"', line.text), rest);
        if (outcome == CellParser::Outcome::Unclosed)
            continue;
        if (outcome == CellParser::Outcome::Malformed || areSeparateRows(record.text, line.text, separator, openCell))
            break;
        record.text = std::move(joined);
        record.ending = line.ending;
        return true;
    }
    start.goBack();
    return false;
}

bool readRecordWithin(LineReader &reader, char separator, size_t mostBytes, CsvRecord &record)
{
    LineReader::Line line;
    if (!reader.nextFilled(line))
        return false;
    record.text = line.text;
    record.ending = line.ending;
    record.line = line.number;
    // Each round cuts the whole record again, so their number is bounded.
    for (size_t round = 0;; ++round) {
        const std::optional<size_t> open = tokenise(record.text, separator, record.cells);
        if (!open || round == 1000 || record.text.size() > mostBytes
            || !closeQuote(reader, separator, *open, mostBytes, record))
            return true;
    }
}

} // namespace

std::optional<size_t> tokenise(std::string_view record, char separator, std::vector<CsvCell> &cells)
{
    CellParser parser(separator, record.size());
    std::optional<size_t> unclosed;
    size_t count = 0;
    for (size_t from = 0; from <= record.size(); ++count) {
        from = separator == ' ' ? record.find_first_not_of(" \t", from) : from;
        if (from == std::string_view::npos)
            break;
        if (count == cells.size())
            cells.emplace_back();
        if (parser.parse(record.substr(from), cells[count]) == CellParser::Outcome::Unclosed && !unclosed)
            unclosed = count;
        from += cells[count].raw.size() + 1;
        // So many cells would take gigabytes, and no reader has a use for them.
        if (count > 30 * limits::dimensions)
            from = std::string_view::npos;
    }
    cells.resize(count);
    return unclosed;
}

std::vector<std::string> splitCells(std::string_view record, char separator)
{
    std::vector<CsvCell> cells;
    tokenise(record, separator, cells);
    std::vector<std::string> texts;
    texts.reserve(cells.size());
    for (const CsvCell &cell : cells)
        texts.emplace_back(trimmed(cell.text));
    while (!texts.empty() && texts.back().empty())
        texts.pop_back();
    return texts;
}

bool readRecord(LineReader &reader, char separator, CsvRecord &record)
{
    return readRecordWithin(reader, separator, limits::lineBytes, record);
}

std::vector<std::string> peekRecords(LineReader &reader, char separator, size_t count)
{
    const LineReader::Bookmark start(reader);
    std::vector<std::string> records;
    for (CsvRecord record; records.size() < count && start.bytesSince() < limits::probeBytes
         && readRecordWithin(reader, separator, limits::probeBytes, record);)
        records.push_back(record.text);
    start.goBack();
    return records;
}

} // namespace alignscope

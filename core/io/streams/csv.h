#pragma once

#include "core/io/streams/line_reader.h"

/// CSV and its kin, tokenised by libcsv. A cell in double quotes may hold the separator, line breaks, and "" for a
/// quote. Word lists are often written without regard to that, so a quote that opens no such cell is an ordinary
/// character.
namespace alignscope {

struct CsvCell
{
    std::string_view raw; ///< As it stands in the record, with its quotes and blanks.
    std::string text; ///< Without its quotes, and otherwise untouched.
    bool quoted = false;
};

/// Every cell of one record. A space as the separator stands for any run of spaces and tabs. Returns the first cell
/// that opens a quote and never closes it, if there is one.
std::optional<size_t> tokenise(std::string_view record, char separator, std::vector<CsvCell> &cells);

/// The cells' texts, trimmed, and without the empty ones at the record's end.
std::vector<std::string> splitCells(std::string_view record, char separator);

/// A row of a table: one line, or several if a quoted cell holds line breaks. The cells point into its text.
struct CsvRecord
{
    CsvRecord() = default;
    CsvRecord(const CsvRecord &) = delete;
    CsvRecord &operator=(const CsvRecord &) = delete;

    std::string text; ///< Without `ending`.
    std::string ending;
    std::int64_t line = 0; ///< Its first.
    std::vector<CsvCell> cells;
};

/// The next record that is not blank. False at the end of the file.
bool readRecord(LineReader &reader, char separator, CsvRecord &record);

/// As LineReader::peek(), for records.
std::vector<std::string> peekRecords(LineReader &reader, char separator, size_t count);

} // namespace alignscope

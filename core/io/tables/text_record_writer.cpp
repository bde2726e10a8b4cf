#include "core/io/tables/record_writer.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/streams/json.h"
#include "core/io/streams/table.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

namespace alignscope {
namespace {

using Values = Eigen::Ref<const RowVector>;

/// With the fewest digits that give the same float back. A whole one gets a point, so that JSON readers see floats.
void appendValue(std::string &text, float value, bool decimalComma = false)
{
    std::array<char, 24> digits{};
    char *end = std::to_chars(digits.begin(), digits.end(), value).ptr;
    if (std::all_of(digits.begin(), end, [](char digit) { return digit != '.' && digit != 'e'; }))
        end = std::copy_n(".0", 2, end);
    std::replace(digits.begin(), end, '.', decimalComma ? ',' : '.');
    text.append(digits.begin(), end);
}

void appendValues(std::string &text, const Values &values, const TextFrame &frame)
{
    text += frame.before;
    for (Index i = 0; i < values.size() && !frame.between.empty(); ++i) {
        text += i > 0 ? frame.between : "";
        if (std::isnan(values[0]))
            text += frame.missingValue;
        else
            appendValue(text, values[i], frame.decimalComma);
    }
    text += frame.after;
}

/// CSV, TSV and JSON Lines. Each row is first given a frame, from its own text if the format stays the same.
class TextRecordWriter : public RecordWriter
{
public:
    TextRecordWriter(const Path &path, const VectorTable &firstBlock, const TableOrigin &origin, Index width)
        : m_path(path), m_file(path), m_isJson(alwaysKeepsColumns(path)),
          m_separator(extensionOf(path) == ".tsv" ? '\t' : ',')
    {
        const bool sameFormat = m_isJson
            ? firstBlock.format == "jsonl"
            : origin.separator != '\0' && (origin.separator == '\t') == (m_separator == '\t');
        m_keepsText = sameFormat && !origin.frames.empty();
        const OutputColumns columns(firstBlock, origin, width);
        m_columns = columns.all.size();
        if (!m_isJson)
            m_file.write(m_keepsText ? headingAsItWas(origin, columns) : header(columns));
    }

    void add(const VectorTable &block, const TableOrigin &origin, const Matrix &vectors) override
    {
        const OutputColumns columns(block, origin, vectors.cols());
        if (m_keepsText && std::ssize(origin.frames) < vectors.rows())
            throw fileError(m_path, "cannot keep the text of files that differ in their layout");
        if (!m_isJson && columns.all.size() != m_columns)
            throw fileError(m_path,
                            concat("cannot get the column ", inQuotes(block.columns[origin.ownColumns - 1].name),
                                   ", which turns up only after many rows: write JSON Lines"));
        constexpr Index runRows = 64;
        std::vector<std::string> runs(blockCount(vectors.rows(), runRows));
        parallelRows(vectors.rows(), runRows, [&](Index first, Index count) {
            std::string &text = runs[first / runRows];
            for (Index row = first; row < first + count; ++row) {
                if (m_keepsText)
                    appendValues(text, vectors.row(row), origin.frames[row]);
                else
                    appendRecord(text, columns, row, vectors.row(row));
            }
        });
        for (const std::string &run : runs)
            m_file.write(run);
    }

    void commit() override { m_file.commit(); }

private:
    static std::string headingAsItWas(const TableOrigin &origin, const OutputColumns &columns)
    {
        const TextFrame &heading = origin.heading;
        std::vector<std::string> names;
        names.reserve(columns.valueNames.size());
        for (const std::string &name : columns.valueNames)
            names.push_back(quotedCell(name, origin.separator));
        const bool sameNames = columns.valueNames == origin.valueNames;
        return heading.before
            + (heading.between.empty() ? ""
                   : sameNames         ? origin.valueNamesAsWritten
                                       : join(names, heading.between))
            + heading.after;
    }

    std::string header(const OutputColumns &columns) const
    {
        std::vector<std::string> names;
        names.reserve(columns.all.size());
        for (const RawColumn *column : columns.all)
            names.push_back(column->name);
        names.insert(names.begin() + static_cast<Index>(columns.vectorPlace), columns.valueNames.begin(),
                     columns.valueNames.end());
        for (std::string &name : names)
            name = quotedCell(name, m_separator);
        return join(names, {&m_separator, 1}) + '\n';
    }

    std::string textOf(const Cell &cell) const
    {
        if (cell.type == Cell::Type::Missing)
            return m_isJson ? "null" : "";
        if (!m_isJson)
            return cell.text.empty() ? "\"\"" : quotedCell(cell.text, m_separator);
        if (!isValidUtf8(cell.text))
            throw fileError(m_path,
                            concat("cannot hold ", inQuotes(cell.text), ", which is not valid UTF-8: give --encoding"));
        return cell.type == Cell::Type::Text ? jsonText(cell.text) : cell.text;
    }

    void appendRecord(std::string &text, const OutputColumns &columns, Index row, const Values &values) const
    {
        bool isFirst = true;
        const auto begin = [&](const std::string &name) {
            text += std::exchange(isFirst, false) ? (m_isJson ? "{" : "") : std::string(1, m_separator);
            text += m_isJson ? jsonText(name) + ':' : "";
        };
        const bool missing = std::isnan(values[0]);
        const std::string quote = m_isJson || m_separator != ',' ? "" : "\"";
        for (size_t column = 0; column <= columns.all.size(); ++column) {
            for (size_t i = 0; column == columns.vectorPlace && i < columns.valueNames.size(); ++i) {
                begin(columns.valueNames[i]);
                if (missing)
                    text += textOf({});
                else if (columns.isList)
                    appendValues(text, values, {quote + '[', ",", ']' + quote});
                else
                    appendValue(text, values[static_cast<Index>(i)]);
            }
            if (column < columns.all.size()) {
                begin(columns.all[column]->name);
                text += textOf(columns.all[column]->cells[row]);
            }
        }
        text += m_isJson ? "}\n" : "\n";
    }

    Path m_path;
    OutputFile m_file;
    bool m_isJson;
    char m_separator;
    bool m_keepsText = false;
    size_t m_columns = 0;
};

} // namespace

std::unique_ptr<RecordWriter> openTextRecordWriter(const Path &path, const VectorTable &firstBlock,
                                                   const TableOrigin &origin, Index width)
{
    return std::make_unique<TextRecordWriter>(path, firstBlock, origin, width);
}

} // namespace alignscope

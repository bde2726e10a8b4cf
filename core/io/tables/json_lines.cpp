#include "core/io/tables/json_lines.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/limits.h"
#include "core/io/tables/json_record.h"
#include "core/io/tables/list_cell.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>
#include <cmath>

namespace alignscope {
namespace {

struct JsonLine
{
    LineReader::Line line;
    size_t start = 0; ///< In the batch's text.
    std::vector<JsonField> fields = {};
    std::vector<float> values = {}; ///< Empty if the vector is missing.
    std::string_view list = {}; ///< Their text.
    std::optional<std::string> problem = {};
};

bool isComment(std::string_view line)
{
    return trimmed(line).starts_with('#') || trimmed(line).starts_with("//");
}

bool startsObject(std::string_view line)
{
    line = trimmed(line);
    return line.starts_with('{') && trimmed(line.substr(1)).starts_with('"');
}

StoredType kindOfField(const JsonField &field)
{
    using Kind = StoredType;
    const bool hasFraction = field.raw.find_first_of(".eE") != std::string_view::npos;
    if (field.isNumberList)
        return hasFraction ? Kind::RealList : Kind::WholeList;
    if (field.cell.type == Cell::Type::Number)
        return hasFraction ? Kind::Real : Kind::Whole;
    return field.cell.type == Cell::Type::Text ? Kind::Text : Kind::Other;
}

class JsonLinesReader
{
public:
    JsonLinesReader(LineReader &reader, RowCollector &rows) : m_reader(reader), m_rows(rows), m_parsers(threadCount())
    {
    }

    void read(const std::optional<ColumnRequest> &request)
    {
        m_rows.beginWithoutWidth("jsonl");
        const TableDescription table{m_reader.path(), TableDescription::Source::JsonLines, surveyColumns()};
        const auto lists = std::count_if(table.columns.begin(), table.columns.end(),
                                         [](const auto &one) { return one.type >= StoredType::WholeList; });
        // Such as a dictionary from words to vectors, or what pandas writes by default.
        if (request && request->vectors.empty() && (lists == 0 || lists > 3) && m_reader.peek(2).size() == 1)
            throw fileError(m_reader.path(),
                            "is one JSON object, not JSON Lines, which has an object for each row. In pandas, "
                            "write it with to_json(\"x.jsonl\", orient=\"records\", lines=True)");
        m_chosen = collectColumns(table, request, m_rows);
        if (m_chosen.isList)
            m_listName = m_names[m_chosen.values.first];
        while (m_rows.wanted() > 0 && parseBatch(m_rows.wanted())) {
            for (JsonLine &line : m_lines) {
                if (!addRow(line))
                    return;
            }
        }
    }

private:
    /// The keys of the first batch of lines, which are then left to be read again.
    std::vector<ColumnDescription> surveyColumns()
    {
        const LineReader::Bookmark start(m_reader);
        parseBatch(std::numeric_limits<Index>::max());
        start.goBack();
        if (m_lines.empty())
            throw fileError(m_reader.path(), "has only comments");
        if (const JsonLine &first = m_lines.front(); first.problem)
            throw lineError(m_reader.path(), first.line.number, *first.problem);
        std::vector<ColumnDescription> columns;
        Indices lines;
        for (const JsonLine &line : m_lines) {
            for (const JsonField &field : line.fields) {
                const size_t index = indexOf(field.name);
                if (index == columns.size())
                    columns.push_back({field.name});
                lines.resize(columns.size());
                ++lines[index];
                ColumnDescription &column = columns[index];
                column.type = std::max(column.type, kindOfField(field));
                if (field.isNumberList && column.lengths.size() < probeLines)
                    column.lengths.push_back(listLength(field.raw));
                if (column.first.size() < probeLines)
                    column.first.push_back(field.cell);
            }
        }
        // A key that most lines lack is no dimension and no label. An object from places to values, as in {"7": 0.5},
        // has such keys.
        for (size_t index = 0; index < columns.size(); ++index) {
            ColumnDescription &column = columns[index];
            if (2 * lines[index] > std::ssize(m_lines) || column.type >= StoredType::WholeList)
                continue;
            column.type = StoredType::Other;
            if (const size_t dot = column.name.rfind('.');
                dot < column.name.size() && parseCount(column.name.substr(dot + 1)))
                column.undecoded = "a part of sparse vectors";
        }
        return columns;
    }

    size_t indexOf(const std::string &name)
    {
        const auto [entry, isNew] = m_indexOfName.try_emplace(name, m_names.size());
        if (isNew)
            m_names.push_back(name);
        if (m_names.size() > limits::columns + limits::dimensions)
            throw fileError(m_reader.path(), "has far more keys than the limit of 10,000 columns");
        return entry->second;
    }

    /// On all cores. False at the end of the file.
    bool parseBatch(Index mostLines)
    {
        m_lines.clear();
        m_text.clear();
        for (LineReader::Line line;
             std::ssize(m_lines) < mostLines && m_text.size() < limits::probeBytes / 2 && m_reader.nextFilled(line);) {
            if (isComment(line.text))
                continue;
            m_lines.push_back({line, m_text.size()});
            m_text.append(line.text).append(line.ending);
        }
        m_text.append(JsonRecordParser::padding, ' ');
        constexpr Index blockLines = 16;
        parallelFor(blockCount(std::ssize(m_lines), blockLines), [&](Index block, int worker) {
            for (Index i = block * blockLines; i < std::min((block + 1) * blockLines, std::ssize(m_lines)); ++i)
                parseLine(m_lines[i], m_parsers[worker]);
        });
        return !m_lines.empty();
    }

    void parseLine(JsonLine &json, JsonRecordParser &parser) const
    {
        LineReader::Line &line = json.line;
        line.text = {&m_text[json.start], line.text.size()};
        line.ending = {line.text.end(), line.ending.size()};
        try {
            json.fields = parser.parse(line.text);
        } catch (const Error &error) {
            json.problem = error.what();
        }
        for (const JsonField &field : json.fields) {
            if (field.name == m_listName) {
                json.list = field.raw;
                json.problem = readList(field.isNumberList ? field.raw : field.cell.text, json.values);
            } else if (m_listName && field.raw.starts_with('[') && m_listName->starts_with(field.name + '.')
                       && field.raw.find('{') != std::string_view::npos) {
                json.problem = concat("it has several vectors in ", inQuotes(field.name), ", and a line is one row");
            }
        }
    }

    void readPlainValues(JsonLine &json)
    {
        json.values.assign(m_rows.width(), NAN);
        for (const JsonField &field : json.fields) {
            const auto column = static_cast<Index>(indexOf(field.name));
            if (!m_chosen.values.contains(column) || field.cell.type == Cell::Type::Missing)
                continue;
            if (field.cell.type == Cell::Type::Number)
                json.values[column - m_chosen.values.first] = *parseNumber(field.raw);
            else
                json.problem = concat(inQuotes(field.raw), " is not a number");
        }
    }

    /// False if the file is cut off in this line.
    bool addRow(JsonLine &json)
    {
        if (json.problem && json.fields.empty() && json.line.ending.empty() && m_rows.count() > 0) {
            m_rows.warn(concat("the file is cut off in line ", json.line.number, "; the rows before it were read"));
            return false;
        }
        if (!m_chosen.isList && !json.problem)
            readPlainValues(json);
        if (!json.problem && !json.values.empty() && m_rows.width() == 0)
            m_rows.setWidth(std::ssize(json.values));
        if (!json.problem && !json.values.empty() && std::ssize(json.values) != m_rows.width())
            json.problem = concat(counted(m_rows.width(), "value"), " expected, ", json.values.size(), " found");
        if (json.problem)
            throw lineError(m_reader.path(), json.line.number, *json.problem);

        if (json.values.empty())
            m_rows.addMissing(1);
        else
            std::copy(json.values.begin(), json.values.end(), m_rows.add(1).data());
        for (JsonField &field : json.fields) {
            const size_t column = indexOf(field.name);
            if (column == m_chosen.places.size())
                m_chosen.places.emplace_back(m_rows.addColumn(field.name));
            if (const std::optional<size_t> place = m_chosen.places[column])
                m_rows.addCell(*place,
                               field.isNumberList ? Cell{std::string(field.raw), Cell::Type::Literal}
                                                  : std::move(field.cell));
        }
        if (m_rows.wantsOrigin() && m_chosen.isList)
            m_rows.origin().frames.push_back(frameOfList(json.line.text, json.list, json.line.ending));
        return true;
    }

    LineReader &m_reader;
    RowCollector &m_rows;
    std::vector<JsonRecordParser> m_parsers; ///< One for each thread.
    std::vector<std::string> m_names; ///< In the order in which they turned up.
    std::unordered_map<std::string, size_t> m_indexOfName;
    CollectedColumns m_chosen;
    std::optional<std::string> m_listName;
    std::string m_text;
    std::vector<JsonLine> m_lines;
};

} // namespace

bool looksLikeJsonLines(const std::vector<std::string> &lines)
{
    const auto first = std::find_if_not(lines.begin(), lines.end(), isComment);
    return first != lines.end()
        && (startsObject(*first) || 2 * std::count_if(first, lines.end(), startsObject) > lines.end() - first);
}

void readJsonLines(LineReader &reader, const std::optional<ColumnRequest> &request, RowCollector &rows)
{
    JsonLinesReader(reader, rows).read(request);
}

} // namespace alignscope

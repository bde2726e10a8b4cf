#include "core/io/vectors/text_vectors.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/tables/column_choice.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace alignscope {
namespace {

using Fields = std::vector<std::string_view>;

struct Word2vecLayout
{
    std::optional<Index> promisedRows; ///< From the header, if there is one. A hint, never used to allocate.
    Index width = 0;
    bool labelled = true;
    bool hasCommas = false; ///< After its values.
    bool doubtsFirstColumn = false; ///< It could be labels as well.
};

/// Blanks out the commas after the numbers that end the line, and any brackets around those. Returns how many commas.
Index blankOutCommas(std::span<char> line, Fields &fields)
{
    splitAtBlanks({line.data(), line.size()}, fields);
    Index commas = 0;
    for (auto i = std::ssize(fields) - 1; i > 0; --i) {
        const size_t start = fields[i].starts_with('[') ? 1 : 0;
        const size_t end = fields[i].find_last_not_of(",;]") + 1;
        if (end <= start || !parseNumber(fields[i].substr(start, end - start)))
            break;
        commas += fields[i].ends_with(',') || fields[i].ends_with(';') ? 1 : 0;
        char *field = line.data() + (fields[i].data() - line.data());
        std::fill(field, field + start, ' ');
        std::fill(field + end, field + fields[i].size(), ' ');
    }
    return commas;
}

/// The numbers at the end of a line, short of its first field. A tab among blanks marks the label's end.
Index trailingNumbers(std::string_view line, const Fields &fields)
{
    const size_t tab = trimmed(line).find('\t');
    const char *labelEnd = trimmed(line).data() + (tab == std::string_view::npos ? 0 : tab);
    Index count = 0;
    for (auto i = std::ssize(fields) - 1; i > 0 && fields[i].data() > labelEnd && parseNumber(fields[i]); --i)
        ++count;
    return count;
}

/// Whether the lines are whole numbers throughout, of which the first do not look like keys.
bool holdOnlyWholeValues(const std::vector<std::string> &lines)
{
    std::vector<double> first;
    double largestOther = 0;
    Fields fields;
    for (const std::string &line : lines) {
        splitAtBlanks(line, fields);
        if (line.find_first_not_of("-0123456789 \t") != std::string::npos || !parseCount(fields[0]))
            return false;
        first.push_back(static_cast<double>(*parseCount(fields[0])));
        for (size_t i = 1; i < fields.size(); ++i)
            largestOther = std::max<double>(largestOther, parseNumber(fields[i]).value_or(0));
    }
    return !leadsWithKeys(first, largestOther);
}

Word2vecLayout findLayout(LineReader &reader)
{
    Word2vecLayout layout;
    Indices widths;
    std::vector<std::string> firstFields;
    Fields fields;
    std::vector<std::string> lines = reader.peek(probeLines);
    layout.hasCommas = hasCommasAfterValues(lines);
    for (std::string &line : lines) {
        if (layout.hasCommas)
            blankOutCommas(line, fields);
        splitAtBlanks(line, fields);
        if (widths.empty() && !layout.promisedRows && fields.size() == 2 && parseCount(fields[0])
            && parseCount(fields[1])) {
            layout.promisedRows = parseCount(fields[0]);
            layout.width = parseCount(fields[1]).value_or(0);
        } else {
            widths.push_back(trailingNumbers(line, fields));
            firstFields.emplace_back(fields.front());
        }
    }
    const Index found = mostCommon(widths);
    if (widths.empty())
        throw fileError(reader.path(), "holds no vectors");
    layout.doubtsFirstColumn = !layout.promisedRows && found > 0 && holdOnlyWholeValues(lines);
    layout.labelled = (!areCoordinates(firstFields) && !layout.doubtsFirstColumn) || found == layout.width;
    const Index values = found + (layout.labelled ? 0 : 1);
    if (!layout.promisedRows)
        layout.width = values;
    if (layout.width > 0 && values > layout.width) {
        throw fileError(reader.path(),
                        concat("the header says ", counted(layout.width, "dimension"), ", but the rows have ", values));
    }
    if (layout.width == 0) {
        throw fileError(reader.path(),
                        concat("holds no vectors: each line should be a label and then numbers, but the "
                               "first is ",
                               inQuotes(reader.peek(1).front())));
    }
    return layout;
}

class Word2vecTextReader
{
public:
    Word2vecTextReader(LineReader &reader, RowCollector &rows)
        : m_reader(reader), m_layout(findLayout(reader)), m_rows(rows)
    {
    }

    void read()
    {
        const std::string first = m_reader.peek(1).front();
        m_rows.begin(!m_layout.labelled && first.find('\t') != std::string::npos ? "tsv" : "word2vec-text",
                     m_layout.width, m_layout.promisedRows);
        if (m_layout.doubtsFirstColumn)
            m_rows.warn(firstColumnDoubt);
        // Embedding Projector's vectors.tsv reads like such text, but is written again as the table that it is.
        if (!m_layout.promisedRows
            && std::count(first.begin(), first.end(), '\t') >= std::max<Index>(m_layout.width - 1, 1)) {
            m_rows.origin().separator = '\t';
            for (Index column = 1; column <= m_layout.width; ++column)
                m_rows.origin().valueNames.push_back(concat('x', column));
        }
        if (LineReader::Line header; m_layout.promisedRows)
            m_reader.nextFilled(header);
        while (m_rows.wanted() > 0 && readBatch()) { }
        if (const Index promised = m_layout.promisedRows.value_or(m_rows.count());
            m_rows.wanted() > 0 && promised != m_rows.count() && !m_cutOff)
            m_rows.warn(concat("the header says ", counted(promised, "row"), ", but there are ", m_rows.count()));
    }

private:
    /// Plain lines are parsed on all cores. The others then go the slow way, in their turn. False at the end.
    bool readBatch()
    {
        std::vector<LineReader::Line> lines;
        std::vector<size_t> starts;
        m_text.clear();
        for (LineReader::Line line;
             std::ssize(lines) < m_rows.wantedAtOnce() && m_text.size() < 1U << 20U && m_reader.nextFilled(line);) {
            starts.push_back(m_text.size());
            m_text.append(line.text).push_back('\n');
            if (m_layout.hasCommas)
                blankOutCommas({&m_text[starts.back()], line.text.size()}, m_fields);
            lines.push_back(line);
        }
        for (size_t i = 0; i < lines.size(); ++i)
            lines[i].text = {&m_text[starts[i]], lines[i].text.size()};

        m_values.resize(std::ssize(lines), m_layout.width);
        std::vector<std::optional<std::string_view>> labels(lines.size());
        parallelRows(m_values.rows(), 16, [&](Index first, Index count) {
            for (Index i = first; i < first + count; ++i) {
                const std::string_view text = lines[i].text;
                const size_t end = m_layout.labelled ? std::min(text.find_first_of(" \t"), text.size()) : 0;
                if ((end > 0 || !m_layout.labelled)
                    && parseNumbers(text.substr(end), {m_values.row(i).data(), static_cast<size_t>(m_values.cols())}))
                    labels[i] = text.substr(0, end);
            }
        });
        for (Index i = 0; i < m_values.rows(); ++i) {
            if (!labels[i]) {
                addRow(lines[i]);
                continue;
            }
            m_rows.add(1) = m_values.row(i);
            describeRow(std::string(*labels[i]));
        }
        return !lines.empty();
    }

    void addRow(const LineReader::Line &line)
    {
        splitAtBlanks(line.text, m_fields);
        // The values are the last fields, and whatever stands before them is the label.
        const Index labelFields = std::ssize(m_fields) - m_layout.width;
        const bool blankLabel = labelFields == 0 && m_fields[0].data() != line.text.data() && parseNumber(m_fields[0]);
        if (m_layout.labelled ? labelFields < 1 && !blankLabel : labelFields != 0) {
            if (!line.ending.empty() || m_rows.count() == 0 || labelFields > 0)
                throw wrongCount(line, std::ssize(m_fields) - (m_layout.labelled ? 1 : 0));
            m_rows.warn(concat("the file is cut off in line ", line.number, "; the rows before it were read"));
            m_cutOff = true;
            return;
        }

        float *values = m_rows.add(1).data();
        for (Index i = 0; i < m_layout.width; ++i) {
            const std::optional<float> value = parseNumber(m_fields[labelFields + i]);
            if (!value)
                throw notANumber(line, m_fields[labelFields + i]);
            values[i] = *value;
        }
        if (!m_layout.labelled) {
            describeRow({});
            return;
        }
        // Of a label that is all blanks, only tabs can be told from the gap after it.
        const std::string label = blankLabel
            ? std::string(
                  line.text.substr(0, std::min<size_t>(line.text.find(' '), m_fields[0].data() - line.text.data() - 1)))
            : std::string(m_fields[0].begin(), m_fields[labelFields - 1].end());
        describeRow(label);
        if (labelFields > 1 && trailingNumbers(line.text, m_fields) > m_layout.width)
            numberInLabel(line, label);
    }

    /// Of the row that was just added.
    void describeRow(std::string label)
    {
        if (m_rows.wantsOrigin() && m_rows.origin().separator != '\0')
            m_rows.origin().frames.push_back({m_layout.labelled ? label + '\t' : "", "\t", "\n", "nan"});
        if (m_layout.labelled)
            m_rows.addLabel(std::move(label));
    }

    /// "route 66" is a label, but "house 0.25" is a row with a value too many.
    void numberInLabel(const LineReader::Line &line, const std::string &label)
    {
        if (!parseCount(m_fields[m_fields.size() - m_layout.width - 1]))
            throw wrongCount(line, trailingNumbers(line.text, m_fields));
        if (!std::exchange(m_warnedOfNumber, true)) {
            m_rows.warn(concat("line ", line.number, " has a number too many, which was read as part of the label ",
                               inQuotes(label)));
        }
    }

    Error wrongCount(const LineReader::Line &line, Index found) const
    {
        return lineError(m_reader.path(), line.number,
                         concat(counted(m_layout.width, "value"), " expected, ", found, " found"));
    }

    Error notANumber(const LineReader::Line &line, std::string_view field) const
    {
        return lineError(m_reader.path(), line.number,
                         concat(counted(m_layout.width, "value"), " expected, but ", inQuotes(field),
                                " is not a number",
                                field.find(',') != std::string_view::npos ? " (use a decimal point)" : ""));
    }

    LineReader &m_reader;
    Word2vecLayout m_layout;
    RowCollector &m_rows;
    std::string m_text;
    Matrix m_values;
    Fields m_fields;
    bool m_cutOff = false;
    bool m_warnedOfNumber = false;
};

} // namespace

bool hasCommasAfterValues(const std::vector<std::string> &lines)
{
    Fields fields;
    const auto count = std::count_if(lines.begin(), lines.end(), [&](std::string line) {
        // That is a cell of a table.
        if (line.find("\t[") != std::string::npos)
            return false;
        const Index commas = blankOutCommas(line, fields);
        splitAtBlanks(line, fields);
        const Index numbers = trailingNumbers(line, fields);
        if (commas == 0 || commas + 1 < numbers)
            return false;
        // In CSV the label ends in a comma too, and "route 66, 0.5, 0.25" has a label with a space.
        const std::string_view label(fields.front().begin(), fields[fields.size() - numbers - 1].end());
        return label.find_first_of(",;\"") == std::string_view::npos && !parseCount(fields[fields.size() - numbers]);
    });
    return 2 * count >= std::ssize(lines) && count > 0;
}

void readWord2vecText(LineReader &reader, RowCollector &rows)
{
    Word2vecTextReader(reader, rows).read();
}

} // namespace alignscope

#include "core/io/text_vectors.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/fields.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace alignscope {
namespace {

using Fields = std::vector<std::string_view>;

struct Layout
{
    std::optional<Index> promisedRows; ///< From the header, if there is one. A hint, never used to allocate.
    Index width = 0;
    bool labelled = true;
};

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

Layout findLayout(LineReader &reader)
{
    Layout layout;
    Indices widths;
    std::vector<std::string> firstFields;
    Fields fields;
    for (const std::string &line : reader.peek(probeLines)) {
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
    layout.labelled = !areCoordinates(firstFields) || found == layout.width;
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

class Parser
{
public:
    explicit Parser(LineReader &reader) : m_reader(reader), m_layout(findLayout(reader)), m_rows(m_layout.width) { }

    VectorTable read(Index maxRows)
    {
        bool headerToSkip = m_layout.promisedRows.has_value();
        for (LineReader::Line line; m_rows.count() < maxRows && m_reader.next(line);) {
            splitAtBlanks(line.text, m_fields);
            if (!m_fields.empty() && !std::exchange(headerToSkip, false))
                addRow(line);
        }
        if (const Index promised = m_layout.promisedRows.value_or(m_rows.count());
            m_rows.count() < maxRows && promised != m_rows.count() && !m_cutOff)
            warn(concat("the header says ", counted(promised, "row"), ", but there are ", m_rows.count()));
        if (!m_layout.labelled)
            warn("the rows have no labels, so they are known by their numbers from 0");
        m_table.vectors = m_rows.take();
        m_table.format = "word2vec-text";
        return std::move(m_table);
    }

private:
    void warn(std::string_view message) { m_table.warnings.emplace_back(fileError(m_reader.path(), message).what()); }

    void addRow(const LineReader::Line &line)
    {
        // The values are the last fields, and whatever stands before them is the label.
        const Index labelFields = std::ssize(m_fields) - m_layout.width;
        const bool blankLabel = labelFields == 0 && line.text.starts_with(' ') && parseNumber(m_fields[0]);
        if (m_layout.labelled ? labelFields < 1 && !blankLabel : labelFields != 0) {
            if (line.ended || m_rows.count() == 0 || labelFields > 0)
                throw wrongCount(line, std::ssize(m_fields) - (m_layout.labelled ? 1 : 0));
            warn(concat("the file is cut off in line ", line.number, "; the rows before it were read"));
            m_cutOff = true;
            return;
        }

        float *values = m_rows.add();
        for (Index i = 0; i < m_layout.width; ++i) {
            const std::optional<float> value = parseNumber(m_fields[labelFields + i]);
            if (!value)
                throw notANumber(line, m_fields[labelFields + i]);
            values[i] = *value;
        }
        if (!m_layout.labelled)
            return;
        const char *start = m_fields[0].data();
        m_table.labels.emplace_back(start, blankLabel ? start : m_fields[labelFields - 1].end());
        if (labelFields > 1 && trailingNumbers(line.text, m_fields) > m_layout.width)
            numberInLabel(line);
    }

    /// "route 66" is a label, but "house 0.25" is a row with a value too many.
    void numberInLabel(const LineReader::Line &line)
    {
        if (!parseCount(m_fields[m_fields.size() - m_layout.width - 1]))
            throw wrongCount(line, trailingNumbers(line.text, m_fields));
        if (!std::exchange(m_warnedOfNumber, true)) {
            warn(concat("line ", line.number, " has a number too many, which was read as part of the label ",
                        inQuotes(m_table.labels.back())));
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
    Layout m_layout;
    RowCollector m_rows;
    VectorTable m_table;
    Fields m_fields;
    bool m_cutOff = false;
    bool m_warnedOfNumber = false;
};

} // namespace

VectorTable readWord2vecText(LineReader &reader, Index maxRows)
{
    return Parser(reader).read(maxRows);
}

void writeWord2vecText(OutputFile &file, const std::vector<std::string> &labels, const MatrixView &vectors)
{
    file.write(concat(vectors.rows(), ' ', vectors.cols(), '\n'));
    std::string line;
    std::array<char, 24> digits{};
    for (Index row = 0; row < vectors.rows(); ++row) {
        line = labels[row];
        for (const float value : vectors.row(row))
            line.append(" ").append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
        file.write(line.append("\n"));
        if (row % 1024 == 0)
            WorkScope::current().report(static_cast<double>(row) / static_cast<double>(vectors.rows()));
    }
}

} // namespace alignscope

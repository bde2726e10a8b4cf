#include "core/io/vectors/vector_writer.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/io/streams/table.h"
#include "core/io/tables/arrow_table.h"
#include "core/io/tables/record_writer.h"
#include "core/io/vectors/binary_values.h"
#include "core/io/vectors/npy.h"
#include "core/io/vectors/safetensors.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

namespace alignscope {
namespace {

using Format = VectorWriter::Format;

Format formatOf(const Path &path)
{
    static const std::map<std::string, Format> formats{{".vec", Format::Text},
                                                       {".txt", Format::Text},
                                                       {".bin", Format::Binary},
                                                       {".csv", Format::Csv},
                                                       {".tsv", Format::Tsv},
                                                       {".npy", Format::Npy},
                                                       {".safetensors", Format::Safetensors}};
    if (!formats.contains(extensionOf(path)))
        throw fileError(path,
                        "the extension picks the format: use .vec or .txt for word2vec text, .bin, .npy, .safetensors, "
                        ".csv, .tsv, .parquet, .jsonl or .h5ad");
    return formats.at(extensionOf(path));
}

bool hasVocabulary(Format format)
{
    return format == Format::Npy || format == Format::Safetensors;
}

Path vocabularyOf(Path path)
{
    return path.replace_extension(".vocab");
}

char separatorOf(Format format)
{
    return format == Format::Csv ? ',' : format == Format::Tsv ? '\t' : ' ';
}

} // namespace

VectorWriter::VectorWriter(const Path &path, Index width, Index expected)
    : m_path(path), m_format(formatOf(path)), m_width(width), m_expected(std::min<Index>(expected, 1'000'000'000'000)),
      m_file(path)
{
    if (hasVocabulary(m_format))
        m_sharedVocabulary = SharedVocabulary::of(path, vocabularyOf(path));
    if (hasVocabulary(m_format) && !m_sharedVocabulary)
        m_vocabulary.emplace(vocabularyOf(path));
    m_file.write(header(m_expected));
}

std::string VectorWriter::header(Index rows) const
{
    if (hasVocabulary(m_format))
        return m_format == Format::Npy ? npyHeader(rows, m_width) : embeddingsHeader(rows, m_width);
    if (separatorOf(m_format) == ' ')
        return concat(rows, ' ', m_width, '\n');
    std::string names = "label";
    for (Index column = 0; column < m_width; ++column)
        names += concat(separatorOf(m_format), 'x', column + 1);
    return names + '\n';
}

void VectorWriter::append(std::string &bytes, const std::string &label, const Eigen::Ref<const RowVector> &row) const
{
    if (m_format == Format::Binary && label.find(' ') != std::string::npos)
        throw fileError(m_path,
                        concat("cannot hold the label ", inQuotes(label), ", which has a space: use another format"));
    const char separator = separatorOf(m_format);
    if (hasVocabulary(m_format)) {
        bytes += bytesOfRow(row);
        return;
    }
    bytes += separator == ' ' ? label : quotedCell(label, separator);
    if (m_format == Format::Binary)
        bytes.append(" ").append(bytesOfRow(row));
    std::array<char, 24> digits{separator};
    for (Index column = 0; m_format != Format::Binary && column < row.size(); ++column)
        bytes.append(digits.data(), std::to_chars(digits.begin() + 1, digits.end(), row[column]).ptr);
    bytes += '\n';
}

void VectorWriter::add(const std::vector<std::string> &given, const MatrixView &rows)
{
    std::vector<std::string> labels = given;
    for (std::string &label : labels) {
        if (separatorOf(m_format) == ' ' && label.find_first_of("\r\n") != std::string::npos) {
            label = withLineBreaksEscaped(label);
            ++m_escapedLabels;
        }
        if (m_sharedVocabulary)
            m_sharedVocabulary->expect(label);
    }
    constexpr Index runRows = 64;
    constexpr Index runsAtOnce = 32;
    for (Index start = 0; start < rows.rows(); start += runRows * runsAtOnce) {
        std::array<std::string, runsAtOnce> runs;
        parallelRows(std::min(runRows * runsAtOnce, rows.rows() - start), runRows, [&](Index first, Index count) {
            for (Index row = start + first; row < start + first + count; ++row)
                append(runs[first / runRows], labels[row], rows.row(row));
        });
        for (const std::string &run : runs)
            m_file.write(run);
    }
    for (size_t row = 0; m_vocabulary && row < labels.size(); ++row)
        m_vocabulary->write(labels[row] + '\n');
    m_rows += rows.rows();
}

void VectorWriter::commit()
{
    if (m_sharedVocabulary)
        m_sharedVocabulary->expectEnd();
    if (header(m_rows) != header(m_expected))
        m_file.replaceStart(header(m_expected).size(), header(m_rows));
    m_file.flush();
    if (m_vocabulary)
        m_vocabulary->commit();
    m_file.commit();
}

void checkVectorOutput(const Path &path, const std::vector<Path> &inputs)
{
    const bool withVocabulary = !alwaysKeepsColumns(path) && hasVocabulary(formatOf(path));
    if (extensionOf(path) == ".parquet")
        parquetPlugin(path);
    checkOutput(path, inputs);
    if (withVocabulary)
        checkOutput(vocabularyOf(path), inputs);
}

void writeVectors(const Path &path, const std::vector<std::string> &labels, const MatrixView &vectors)
{
    if (alwaysKeepsColumns(path)) {
        const VectorTable table{labels, {}, {}, {}, {}};
        const std::unique_ptr<RecordWriter> records = openRecordWriter({path}, table, {}, vectors.cols());
        records->add(table, {}, vectors);
        records->commit();
        return;
    }
    VectorWriter writer(path, vectors.cols(), vectors.rows());
    writer.add(labels, vectors);
    writer.commit();
}

} // namespace alignscope

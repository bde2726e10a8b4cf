#include "core/workflow/apply_map.h"

#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/io/tables/record_writer.h"
#include "core/io/vectors/vector_writer.h"
#include "core/retrieve/spaces.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace alignscope {
namespace {

/// Rows of one kind: how many, and the first.
struct RowTally
{
    Index count = 0;
    std::string first;

    void add(const std::string &label, Index row)
    {
        if (++count == 1)
            first = concat(inQuotes(label), " (row ", row + 1, ")");
    }
};

constexpr std::string_view zeroedRows = " all zero, too large, or holding NaN or infinity, written as zeros";

bool wasMapped(const MatrixView &rows, const Matrix &mapped, Index row)
{
    return isUsableRow(rows.row(row)) && (mapped.row(row) * 0.0F).sum() == 0;
}

Matrix mappedByName(const MatrixView &rows, const SpaceMatch &match, const Chain &chain)
{
    return match.places.empty() ? transformed(rows, chain) : transformed(gatherColumns(rows, match.places), chain);
}

Error nothingMappedError(const Path &input)
{
    return fileError(input, "no usable vectors: every row is all zero, or holds NaN or infinity");
}

class MapApplication
{
public:
    explicit MapApplication(const ApplyJob &job)
        : m_job(job), m_keepsColumns(job.keepColumns ? canKeepColumns(job.output) : alwaysKeepsColumns(job.output))
    {
    }

    ApplyResult run()
    {
        if (m_keepsColumns && m_job.reading.lowerCase)
            throw OptionError(
                "--lower-case leaves rows out, but this output keeps the whole table: write .vec or .npy");
        if (extensionOf(m_job.output) == ".h5ad" && m_job.reading.maxRows != ReadOptions().maxRows)
            throw OptionError("an entry of obsm needs every row, so --max-rows cannot go with an .h5ad output");
        std::vector<std::string> warnings =
            streamRecords(m_job.input, m_job.reading, m_keepsColumns, std::bind_front(&MapApplication::add, this))
                .warnings;
        if (m_zeroed.count + m_missing.count == m_read)
            throw nothingMappedError(m_job.input);
        addWarnings(warnings);
        m_records ? m_records->commit() : m_vectors->commit();
        return {m_read - m_repeated.count, warnings, m_width};
    }

private:
    void add(const VectorTable &block, const TableOrigin &origin, std::optional<Index> expected)
    {
        requireWidth(block.name, block.vectors.cols(), m_job.width, sideName(m_job.side));
        if (m_read == 0)
            m_match = matchSpace(m_job.fittedOn, m_job.side, block.name, block.dimensionNames, block.vectors);
        Matrix mapped = mappedByName(block.vectors, m_match, m_job.chain);
        if (m_job.mapBlock)
            mapped = m_job.mapBlock(block, mapped);
        for (Index row = 0; row < mapped.rows(); ++row) {
            if (wasMapped(block.vectors, mapped, row))
                continue;
            const bool staysMissing = m_keepsColumns && block.vectors.row(row).array().isNaN().all();
            mapped.row(row).setConstant(staysMissing ? NAN : 0);
            (staysMissing ? m_missing : m_zeroed).add(block.labels[row], m_read + row);
        }
        if (m_keepsColumns) {
            if (!m_records)
                m_records = openRecordWriter({m_job.output, m_job.input, expected.value_or(0), m_job.obsmKey}, block,
                                             origin, mapped.cols());
            const Indices places = outputPlaces(block, origin, mapped.cols());
            m_records->add(block, origin, places.empty() ? mapped : gatherColumns(mapped, places));
        } else {
            if (!m_vectors)
                m_vectors.emplace(m_job.output, mapped.cols(), expected.value_or(0));
            noteDroppedColumns(block);
            m_job.reading.lowerCase ? addInLowerCase(block.labels, mapped) : m_vectors->add(block.labels, mapped);
        }
        m_read += mapped.rows();
        m_width = mapped.cols();
    }

    /// The input's header stays, so each value must go under its own name: the one that the other side has for it or,
    /// if those are other names, the one that it would have had in the order of the fit.
    Indices outputPlaces(const VectorTable &block, const TableOrigin &origin, Index width) const
    {
        if (std::ssize(origin.valueNames) != width || std::ssize(block.dimensionNames) != width)
            return {};
        Indices ofOtherSide = m_job.intoSharedSpace
            ? Indices()
            : placesByName(block.dimensionNames, m_job.fittedOn[other(m_job.side)].dimensionNames);
        if (!ofOtherSide.empty() || m_match.places.empty())
            return ofOtherSide;
        return placesByName(block.dimensionNames, m_job.fittedOn[m_job.side].dimensionNames);
    }

    void addInLowerCase(const std::vector<std::string> &labels, const Matrix &mapped)
    {
        m_tokenStyle = m_read == 0 ? tokenStyleOf(labels) : m_tokenStyle;
        std::vector<std::string> lower;
        Indices kept;
        for (Index row = 0; row < mapped.rows(); ++row) {
            if (const auto [label, isNew] = m_seen.insert(lowerCased(labels[row], m_tokenStyle)); isNew) {
                lower.push_back(*label);
                kept.push_back(row);
            } else {
                m_repeated.add(labels[row], m_read + row);
            }
        }
        m_vectors->add(lower, gather(mapped, kept));
    }

    void noteDroppedColumns(const VectorTable &block)
    {
        for (const RawColumn &column : block.columns) {
            const std::vector<Cell> &values = column.cells.values();
            if (column.name != block.labelColumn
                && std::any_of(values.begin(), values.end(), [](const Cell &cell) { return !cell.text.empty(); })
                && m_isDropped.insert(column.name).second)
                m_dropped.push_back(column.name);
        }
        if (m_job.keepColumns && !m_dropped.empty())
            throw OptionError("--keep-columns needs an output that has columns: .csv, .tsv, .parquet, .jsonl or .h5ad");
    }

    void addWarnings(std::vector<std::string> &warnings) const
    {
        const auto warn = [&](const RowTally &rows, std::string_view what) {
            if (rows.count > 0)
                warnings.push_back(
                    concat(m_job.input.string(), ": ", counted(rows.count, "row"), what, ", first ", rows.first));
        };
        warnings.insert(warnings.end(), m_match.warnings.begin(), m_match.warnings.end());
        warn(m_zeroed, zeroedRows);
        warn(m_missing, " without a vector, which stays missing");
        warn(m_repeated, " left out for repeating an earlier label in lower case");
        if (!m_dropped.empty())
            warnings.push_back(concat(m_job.input.string(), ": ", counted(std::ssize(m_dropped), "column"),
                                      " dropped: ", quotedList(m_dropped, 100),
                                      ". To keep all, give --keep-columns, or write .parquet or .jsonl"));
        if (m_vectors && m_vectors->escapedLabels() > 0)
            warnings.push_back(concat(m_job.output.string(), ": the line breaks in ",
                                      counted(m_vectors->escapedLabels(), "label"),
                                      " were written as \\n and \\r, since this format has one label a line"));
    }

    const ApplyJob &m_job;
    bool m_keepsColumns;
    std::unique_ptr<RecordWriter> m_records;
    std::optional<VectorWriter> m_vectors;
    SpaceMatch m_match; ///< Of the first block.
    Index m_read = 0;
    Index m_width = 0;
    RowTally m_zeroed;
    RowTally m_missing;
    RowTally m_repeated;
    std::vector<std::string> m_dropped;
    std::unordered_set<std::string> m_isDropped;
    TokenStyle m_tokenStyle = TokenStyle::None;
    std::unordered_set<std::string> m_seen; ///< The labels in lower case.
};

} // namespace

void ApplySettings::describe(OptionBinder &bind)
{
    bind.choice(shared, {"shared", {}}, {"no", "source", "target"},
                "Say which side FILE is, and write it in the shared space instead. Both sides are mapped "
                "into that space, and eval compares them there by cosine.");
    bind.toggle(reverse, {"reverse", {}}, "FILE is target-side, and goes into the source's space.");
}

Side ApplySettings::side() const
{
    if (reverse && shared == Shared::Source)
        throw OptionError("--reverse says that FILE is target-side, but --shared source says that it is source-side");
    return reverse || shared == Shared::Target ? Side::Target : Side::Source;
}

const Chain &ApplySettings::chain(const Mapping &mapping) const
{
    if (side() == Side::Source)
        return shared == Shared::No ? mapping.forward : mapping.source;
    return shared == Shared::No ? mapping.reverse : mapping.target;
}

Index ApplySettings::width(const Mapping &mapping) const
{
    return side() == Side::Source ? mapping.sourceWidth : mapping.targetWidth;
}

MappedRows applyToRows(const Mapping &mapping, const ApplySettings &settings, const MatrixView &rows,
                       const std::string &name, const SpaceRecords &fittedOn,
                       const std::vector<std::string> &dimensionNames)
{
    requireWidth(name, rows.cols(), settings.width(mapping), sideName(settings.side()));
    const SpaceMatch match = matchSpace(fittedOn, settings.side(), name, dimensionNames, rows);
    MappedRows mapped{mappedByName(rows, match, settings.chain(mapping)), match.warnings};
    RowTally zeroed;
    for (Index row = 0; row < rows.rows(); ++row) {
        if (!wasMapped(rows, mapped.rows, row)) {
            mapped.rows.row(row).setZero();
            zeroed.add(std::to_string(row), row);
        }
    }
    if (zeroed.count == 0)
        return mapped;
    if (zeroed.count == rows.rows())
        throw nothingMappedError(name);
    mapped.warnings.push_back(concat(name, ": ", counted(zeroed.count, "row"), zeroedRows, ", first ", zeroed.first));
    return mapped;
}

ApplyResult applyToFile(const ApplyJob &job)
{
    return MapApplication(job).run();
}

} // namespace alignscope

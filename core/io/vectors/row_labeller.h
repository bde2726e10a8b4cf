#pragma once

#include "core/io/tables/metadata.h"
#include "core/io/vectors/label_files.h"
#include "core/io/vectors/read_options.h"
#include "core/io/vectors/row_collector.h"

namespace alignscope {

using FileOpener = std::function<InputFile()>;

/// Gives each block of a vector file its labels and its further columns: from the file's own columns, from a file of
/// labels, and from a table of metadata.
class RowLabeller
{
public:
    /// The options and the collector must outlive it.
    RowLabeller(Path path, const ReadOptions &options, RowCollector &rows);

    /// A file of labels that belongs to the vectors. The one that the user named comes before it.
    void offerLabelFile(FileOpener open);
    bool hasLabelFile() const { return static_cast<bool>(m_openLabels); }
    /// Reads that file on first use.
    LabelList &labelList();

    void complete(VectorTable &block, Index firstRow);
    /// After the last block. See MetadataJoin::finish().
    std::optional<std::string> finishMetadata() const { return m_metadata ? m_metadata->finish() : std::nullopt; }

private:
    void fitLabels(Index rows, bool untouched);
    void labelFromFile(VectorTable &block, Index firstRow);
    bool chooseLabelColumn(VectorTable &block) const;
    void reportUnusedChoices(const VectorTable &block, bool labelColumnFound);

    Path m_path;
    const ReadOptions &m_options;
    RowCollector &m_rows;
    FileOpener m_openLabels;
    std::optional<LabelList> m_labels;
    std::optional<MetadataJoin> m_metadata;
    bool m_fitted = false;
};

} // namespace alignscope

#pragma once

#include "core/data/matrix.h"

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace alignscope {

/// Labelled rows as a file holds them: every row in its place, repeated and unusable ones too.
struct VectorTable
{
    std::vector<std::string> labels; ///< The file's exact bytes, which need not be valid UTF-8.
    Matrix vectors;
    std::string name; ///< What messages call it: a path, or the name of a generated set.
    std::string format;
    std::vector<std::string> warnings;
};

/// True if the row is finite and not all zero.
bool isUsableRow(const Eigen::Ref<const RowVector> &row);

/// One side of an alignment: distinct labels with usable vectors. Immutable, so threads share it freely.
class EmbeddingSet
{
public:
    /// Leaves out unusable rows and later rows of a repeated label, each kind with a warning.
    /// Throws Error if no row is left.
    explicit EmbeddingSet(VectorTable table);

    Index rows() const { return m_table.vectors.rows(); }
    Index dimensions() const { return m_table.vectors.cols(); }
    const Matrix &vectors() const { return m_table.vectors; }
    const std::vector<std::string> &labels() const { return m_table.labels; }
    const std::string &name() const { return m_table.name; }
    const std::string &format() const { return m_table.format; }
    const std::vector<std::string> &warnings() const { return m_table.warnings; }

    /// Those that were left out for their values.
    Index unusableRows() const { return m_unusableRows; }

    std::optional<Index> findExact(std::string_view label) const;
    /// The exact match, or else the first row whose label is the same with case folded.
    std::optional<Index> find(std::string_view label) const;

private:
    VectorTable m_table;
    Index m_unusableRows = 0;
    std::unordered_map<std::string_view, Index> m_rowOfLabel;
    mutable std::once_flag m_foldedOnce;
    mutable std::unordered_map<std::string, Index> m_rowOfFoldedLabel;
};

using EmbeddingSetPtr = std::shared_ptr<const EmbeddingSet>;

/// "0", "1", …: the labels of rows that have no others.
std::vector<std::string> rowNumberLabels(Index rows);

} // namespace alignscope

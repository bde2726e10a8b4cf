#pragma once

#include "core/data/column.h"
#include "core/data/tokens.h"

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace alignscope {

/// What the labels of a file mean.
struct LabelRules
{
    /// In a table or a label file, rows that share a label are still rows. In a word2vec file only the first counts.
    bool keepsRepeats = false;
    bool lowerCase = false; ///< Fold all labels to lower case, and keep only the first row of each.
    bool rawTokens = false; ///< Pay no heed to a tokenizer's markers.
};

/// Labelled rows as a file holds them: every row in its place, repeated and unusable ones too.
struct VectorTable
{
    std::vector<std::string> labels; ///< The file's exact bytes, which need not be valid UTF-8.
    Matrix vectors; ///< A missing vector is a row of NaN.
    std::string name; ///< What messages call it: a path, or the name of a generated set.
    std::string format;
    std::vector<std::string> warnings;

    /// All columns but the vectors', the labels' among them: the file's own in their order, then those of its label
    /// file and its metadata. Their names differ.
    std::vector<RawColumn> columns = {};
    std::string labelColumn = {}; ///< Which of `columns` gave the labels. Empty if none did.
    std::string vectorColumn = {}; ///< Where the vectors were, as --vector-column takes it. Empty if it is no table.
    std::vector<std::string> vectorCandidates = {}; ///< Where vectors could be, `vectorColumn` among them.
    LabelRules labelRules = {};
    std::vector<std::string> dimensionNames = {}; ///< Of plain columns, or of genes. Empty if the file has none.
};

/// A whole matrix that something else owns. Keep it in `auto` or a MatrixView: a `const Matrix &` would be a copy.
using MatrixMap = Eigen::Map<const Matrix>;

/// Vectors in memory that is not the engine's, such as a NumPy array.
struct BorrowedVectors
{
    std::shared_ptr<const float> values; ///< Row after row. It keeps their owner alive, who must not change them.
    Index rows = 0;
    Index dimensions = 0;
};

/// True if the row is finite and not all zero.
bool isUsableRow(const Eigen::Ref<const RowVector> &row);

/// One side of an alignment: usable vectors, with their labels and columns. Immutable, so threads share it freely.
///
/// The matrix holds only the rows that take part, and a `row` below counts those. Users know a row by rowInFile().
class EmbeddingSet
{
public:
    struct LeftOutRow
    {
        Index rowInFile = 0;
        std::string label;
    };

    /// Leaves out unusable rows, and repeats as the table's rules say, each kind with a warning.
    /// Throws Error if no row is left.
    explicit EmbeddingSet(VectorTable table);
    /// With these vectors in place of the table's. They are copied only if a row has to be left out.
    EmbeddingSet(VectorTable table, BorrowedVectors vectors);

    Index rows() const { return vectors().rows(); }
    Index dimensions() const { return vectors().cols(); }
    MatrixMap vectors() const
    {
        return m_borrowed.values ? MatrixMap(m_borrowed.values.get(), m_borrowed.rows, m_borrowed.dimensions)
                                 : MatrixMap(m_table.vectors.data(), m_table.vectors.rows(), m_table.vectors.cols());
    }
    /// The same, or null if they are borrowed.
    const Matrix *ownVectors() const { return m_borrowed.values ? nullptr : &m_table.vectors; }
    const std::vector<std::string> &labels() const { return m_table.labels; }
    const std::string &name() const { return m_table.name; }
    const std::string &format() const { return m_table.format; }
    const std::vector<std::string> &warnings() const { return m_table.warnings; }

    /// All but the labels' own.
    const std::vector<Column> &columns() const { return m_columns; }
    /// One of columns(), or the labels, by their column's name or as "label". Null if there is no such column.
    const Column *column(std::string_view name) const;
    const std::string &labelColumn() const { return m_table.labelColumn; }
    const std::string &vectorColumn() const { return m_table.vectorColumn; }
    const std::vector<std::string> &dimensionNames() const { return m_table.dimensionNames; }

    /// Whether the labels are words or tokens, and not keys, classes, sentences or row numbers.
    bool holdsWords() const { return m_holdsWords; }
    TokenStyle tokenStyle() const { return m_tokenStyle; }

    /// Counted from 0.
    Index rowInFile(Index row) const { return m_rowsInFile.empty() ? row : m_rowsInFile[row]; }
    /// In the file's order.
    const std::vector<LeftOutRow> &leftOut() const { return m_leftOut; }
    /// How many of those were left out for their values.
    Index unusableRows() const { return m_unusableRows; }

    /// The first row with exactly that label. Among ids, 1e+05 and 100000.0 are exactly 100000.
    std::optional<Index> findExact(std::string_view label) const;
    /// That, or else the first row whose label is the same with case folded.
    std::optional<Index> findSpelled(std::string_view label) const;
    /// The row that a person means by the text. Among tokens, a plain word names the one that starts a word, if there
    /// is one. Otherwise it is findSpelled().
    std::optional<Index> find(std::string_view text) const;

private:
    using FoldedIndex = std::unordered_map<std::string, Index>;

    void keepUsableRows();
    void dropLeftOutVectors();
    void makeColumns();
    void indexRespelledIds();
    void indexFoldedLabels() const;

    VectorTable m_table;
    BorrowedVectors m_borrowed;
    std::vector<Column> m_columns;
    TokenStyle m_tokenStyle = TokenStyle::None;
    bool m_holdsWords = false;
    Indices m_rowsInFile; ///< Empty if no row was left out.
    std::vector<LeftOutRow> m_leftOut;
    Index m_unusableRows = 0;
    std::unordered_map<std::string_view, Index> m_rowOfLabel;
    std::unordered_map<std::string, Index> m_rowOfRespelledId;
    mutable std::once_flag m_foldedOnce;
    mutable FoldedIndex m_rowOfFoldedLabel;
    mutable FoldedIndex m_rowOfFoldedWord; ///< Of the tokens that start a word, without their markers.
    mutable std::once_flag m_labelColumnOnce;
    mutable std::optional<Column> m_labelsAsColumn;
};

using EmbeddingSetPtr = std::shared_ptr<const EmbeddingSet>;

/// "0", "1", …: the labels of rows that have no others.
std::vector<std::string> rowNumberLabels(Index rows);

/// The nouns for users' data, in lower case and singular.
struct Terms
{
    std::string_view row = "row"; ///< Or "word".
    std::string_view match = "match"; ///< What the map finds for a row, or "translation".
    std::string_view matches = "matches";
    std::string_view partner = "partner"; ///< What truly belongs to a row, or "translation".
};

/// Those for words only if both sides hold words.
Terms termsFor(const EmbeddingSet &source, const EmbeddingSet &target);

} // namespace alignscope

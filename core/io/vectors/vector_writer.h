#pragma once

#include "core/data/matrix.h"
#include "core/io/vectors/shared_vocabulary.h"

#include <optional>

namespace alignscope {

/// Writes rows as they come, and replaces no file before all are safe. The extension picks the format: .vec or .txt for
/// word2vec text, .bin for its binary form, .csv, .tsv, and .npy or .safetensors with the labels in a .vocab beside it.
/// A .vocab that is another file's is left as it is, and other labels than it has are refused.
class VectorWriter
{
public:
    /// If the rows turn out to be more or fewer than `expected`, the header is corrected. Throws Error.
    VectorWriter(const Path &path, Index width, Index expected);

    /// Labels keep their bytes, but where the format has one a line, their line breaks become \n and \r. Throws Error
    /// for one with a space in word2vec binary.
    void add(const std::vector<std::string> &labels, const MatrixView &rows);
    void commit();

    /// How many had such line breaks.
    Index escapedLabels() const { return m_escapedLabels; }

    enum class Format { Text, Binary, Csv, Tsv, Npy, Safetensors };

private:
    std::string header(Index rows) const;
    void append(std::string &bytes, const std::string &label, const Eigen::Ref<const RowVector> &row) const;

    Path m_path;
    Format m_format;
    Index m_width;
    Index m_expected;
    Index m_rows = 0;
    Index m_escapedLabels = 0;
    OutputFile m_file;
    std::optional<OutputFile> m_vocabulary;
    std::optional<SharedVocabulary> m_sharedVocabulary; ///< In place of that.
};

/// Throws Error if neither a VectorWriter nor a RecordWriter would take the path, or if it would overwrite one of
/// `inputs`.
void checkVectorOutput(const Path &path, const std::vector<Path> &inputs);

/// In any format of a VectorWriter, or as .parquet or .jsonl.
void writeVectors(const Path &path, const std::vector<std::string> &labels, const MatrixView &vectors);

} // namespace alignscope

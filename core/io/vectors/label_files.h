#pragma once

#include "core/data/cell.h"
#include "core/data/matrix.h"
#include "core/io/streams/files.h"

namespace alignscope {

/// The labels of rows whose own file has none.
struct LabelList
{
    std::vector<std::string> labels;
    std::string name; ///< Of their file.
    bool ofTokenizer = false; ///< A model's matrix may have a few rows more or fewer than its tokenizer has tokens.
    bool hadCounts = false; ///< Each line ended in a number, which was dropped.
    bool mayHaveHeader = false; ///< Only the number of rows can tell whether the first label is one.
    std::vector<RawColumn> columns = {}; ///< Of a table with a header, the labels' own among them.
    std::string labelColumn = {};

    /// Takes those rows out of the labels and of the columns.
    void eraseRows(const std::function<bool(size_t row)> &isUnwanted);
    /// Without a header and blank lines.
    Index count() const;
    /// Whether they can belong to that many rows.
    bool fits(Index rows) const;
};

/// One label a line, a table (.csv, Embedding Projector's .tsv, Parquet or JSON Lines), a tokenizer.json, or an array
/// of strings (.npy).
LabelList readLabelList(InputFile file, const std::string &encoding);

/// Where a file of that name would have its labels, the likeliest first.
std::vector<Path> labelFilesOf(const Path &path);

} // namespace alignscope

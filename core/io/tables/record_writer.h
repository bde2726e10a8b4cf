#pragma once

#include "core/data/embedding_set.h"
#include "core/io/streams/files.h"
#include "core/io/tables/table_origin.h"

namespace alignscope {

/// Writes the rows of a table again with other vectors, as they come, and replaces no file before all are safe.
class RecordWriter
{
public:
    virtual ~RecordWriter() = default;

    /// `vectors` take the place of the block's. A row of NaN is written as missing. Throws Error.
    virtual void add(const VectorTable &block, const TableOrigin &origin, const Matrix &vectors) = 0;
    virtual void commit() = 0;
};

/// Whether a file of that name always gets every column: .parquet, .jsonl and .h5ad.
bool alwaysKeepsColumns(const Path &path);
/// Those, and .csv and .tsv.
bool canKeepColumns(const Path &path);

struct RecordOutput
{
    Path path; ///< Its extension picks the format.
    Path input = {}; ///< For .h5ad, the AnnData file to copy.
    Index rows = 0; ///< And all its rows.
    std::string obsmKey = {}; ///< And the name of the new entry.
};

/// A table of the block's own format keeps every byte, or in Parquet every type, outside its vectors. Another format
/// gets the columns in their order. Throws Error.
std::unique_ptr<RecordWriter> openRecordWriter(const RecordOutput &output, const VectorTable &firstBlock,
                                               const TableOrigin &origin, Index width);

/// What the writers share: the columns to write around the vectors.
struct OutputColumns
{
    OutputColumns(const VectorTable &block, const TableOrigin &origin, Index width);
    OutputColumns(const OutputColumns &) = delete;
    OutputColumns &operator=(const OutputColumns &) = delete;

    RawColumn labels; ///< Unused if one of the block's columns has them.
    std::vector<const RawColumn *> all;
    size_t vectorPlace = 0;
    bool isList = true;
    std::vector<std::string> valueNames; ///< One for a column of lists, or else one for each dimension.
};

std::unique_ptr<RecordWriter> openTextRecordWriter(const Path &path, const VectorTable &firstBlock,
                                                   const TableOrigin &origin, Index width);
std::unique_ptr<RecordWriter> openAnnDataWriter(const RecordOutput &output, Index width);

} // namespace alignscope

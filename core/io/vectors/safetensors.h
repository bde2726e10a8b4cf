#pragma once

#include "core/data/matrix.h"
#include "core/io/streams/files.h"
#include "core/io/vectors/row_collector.h"

#include <map>

namespace alignscope {

struct TensorHeader
{
    struct Entry
    {
        std::string type; ///< As in "F32".
        Index rows = 0;
        Index columns = 0;
        size_t begin = 0;
        size_t end = 0;
    };

    std::map<std::string, std::string> metadata;
    std::map<std::string, Entry> matrices;
    std::map<std::string, Entry> singleRows; ///< The tensors of one dimension. Those of more than two are left out.
};

bool looksLikeSafetensors(std::string_view head);
/// Leaves the file at the first tensor's bytes. Throws Error.
TensorHeader readTensorHeader(InputFile &file);
/// Goes on from there.
void readTensorRows(InputFile &file, const TensorHeader::Entry &tensor, RowCollector &rows);
/// Of a file with one float32 tensor, "embeddings". It has the same length for every shape.
std::string embeddingsHeader(Index rows, Index columns);

/// A safetensors file of two-dimensional float32 tensors.
struct TensorFile
{
    std::map<std::string, std::string> metadata;
    std::map<std::string, Matrix> tensors;

    /// Throws Error if the metadata lack it.
    const std::string &field(const std::string &key) const;
};

/// Tensors of another type or rank are passed over. Throws Error; `expected` says what the file should have been.
TensorFile readSafetensors(const Path &path, std::string_view expected);
/// Throws Error unless the metadata name that format and version. `expected` says it in words.
TensorFile readOwnFormat(const Path &path, std::string_view format, int version, std::string_view expected);
/// Whether it is a safetensors file that gives that as its format.
bool isOwnFormat(const Path &path, std::string_view format);
void writeSafetensors(const Path &path, const TensorFile &content);

} // namespace alignscope

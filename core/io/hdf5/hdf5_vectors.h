#pragma once

#include "core/io/vectors/row_collector.h"

namespace alignscope {

inline bool looksLikeHdf5(std::string_view head)
{
    // MATLAB puts 512 bytes of its own first.
    constexpr std::string_view signature = "\x89HDF\r\n\x1a\n";
    return head.starts_with(signature) || head.find(signature) == 512;
}

/// Reads the data set that is `wanted`, or if that is empty the only one that could hold vectors. Throws ChoiceNeeded.
///
/// In AnnData those are the entries of obsm and X, the index of obs gives the labels, and obs the columns. MuData, 10x
/// and Loom have their cells' labels too. In any other file the columns are the data sets beside the vectors that have
/// one value for each row.
void readHdf5(InputFile &file, const std::string &wanted, RowCollector &rows);

} // namespace alignscope

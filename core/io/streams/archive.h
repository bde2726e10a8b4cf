#pragma once

#include "core/io/streams/files.h"

namespace alignscope {

/// Compressed files and archives, through zlib and libarchive. All of these throw Error.

/// Throws Error if so few bytes may not unpack to so many.
void checkUnpackedSize(const Path &path, double unpackedBytes, size_t packedBytes);

/// Through gzip, bzip2, xz or zstd, up to four times over. Any other file comes back as it is.
InputFile decompressed(InputFile file);

/// Zip or tar.
bool isArchive(std::string_view head);
/// Of its regular files, apart from the hidden ones that a Mac adds.
std::vector<std::string> memberNames(InputFile archive);
InputFile openMember(InputFile archive, const std::string &name);

/// A text file as users may have packed it: decompressed, and if it is an archive's only member, that.
InputFile openUnpacked(const Path &path);

/// Without any .gz, .zip and the like at its end.
Path withoutPacking(Path path);

} // namespace alignscope

#pragma once

#include <cstddef>

namespace alignscope {

/// What no reader goes beyond. docs/files.md lists them.
namespace limits {

constexpr std::ptrdiff_t dimensions = 100'000;
constexpr size_t lineBytes = 64U << 20U; ///< Also of a whole recipe or sweep spec.
constexpr size_t probeBytes = 4U << 20U; ///< Of text, looked at to find its layout.
constexpr size_t columns = 10'000; ///< Of a table, besides its vectors.
constexpr int arrowColumns = 65'536; ///< In all. Each takes some 20 KB to read, however few its rows.
constexpr size_t labelBytes = 1U << 20U; ///< In a binary file.
constexpr size_t npyHeaderBytes = 1U << 20U;
constexpr size_t headerBytes = 100'000'000; ///< Of safetensors, and of a tokenizer.json.
constexpr size_t jsonDepth = 64;
constexpr size_t jsonValues = 5'000'000;
constexpr size_t sweepTexts = 1000; ///< Values of one option in a sweep's results, other than numbers.
constexpr int archiveDepth = 4;
constexpr size_t archiveMembers = 10'000;
/// A packed file may unpack to the first of these, plus the second times its own size.
constexpr size_t unpackedBytes = 128U << 20U;
constexpr size_t unpackedRatio = 200;
/// A sparse matrix may have so many zeros for each other value. The raw counts of 10x come near it.
constexpr size_t sparseRatio = 20'000;

} // namespace limits

} // namespace alignscope

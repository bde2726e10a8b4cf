#pragma once

#include "core/align/fit.h"
#include "core/io/streams/files.h"

/// The map file: safetensors, with the chains and their formulas in its metadata. docs/files.md has the format.
namespace alignscope {

constexpr int mapFormatVersion = 1;

struct SavedMap
{
    Mapping mapping;
    Recipe recipe;
    std::int64_t seed = 0;
    Verdict verdict; ///< Without its advice and its evidence.
    std::string formula; ///< Of the forward map.
    SpaceRecords fittedOn = {};
};

/// The bytes depend on nothing but the result's mapping, recipe, seed, verdict and what it was fitted on.
void writeMap(const Path &path, const FitResult &result);

/// Throws Error unless the file is a whole, consistent map of a version that we read.
SavedMap readMap(const Path &path);

/// Whether it is a safetensors file that calls itself a map.
bool looksLikeMap(const Path &path);

} // namespace alignscope

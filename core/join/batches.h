#pragma once

#include "core/join/join.h"
#include "core/learn/field.h"

/// The rows by which a join trains and is judged.
namespace alignscope {

/// A part of fewer rows cannot tell its batch's effect from its rows' own differences.
constexpr Index fewestRowsToMove = 10;

struct Batch
{
    std::string name;
    Index rows = 0; ///< In all.
    /// A random sample of all its rows, with their numbers in the pool. A part of an earlier join has no numbers.
    Matrix sample;
    Indices sampled;
    /// The rows that show what the batch does, in random order: all kinds of row, or only the controls.
    FieldPart training;
    std::vector<std::string> groupNames; ///< Of those.
    std::string whyUnmoved = {}; ///< Set if it takes no part in the training.

    bool isOld() const { return sampled.empty(); }
};

/// Those of `onto` come first. Throws Error if the settings do not fit the parts.
std::vector<Batch> batchesOf(const Parts &parts, const JoinSettings &settings, const JoinResult *onto, Random &random,
                             std::vector<std::string> &warnings);

} // namespace alignscope

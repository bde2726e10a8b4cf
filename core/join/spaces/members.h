#pragma once

#include "core/join/join.h"
#include "core/model/problem.h"

#include <map>

/// A join of parts whose features differ, or that have known pairs. docs/methods.md has the method.
namespace alignscope {

/// A part as such a join works on it.
struct Member
{
    std::string name;
    EmbeddingSetPtr set; ///< Of an earlier join's part, only its anchors.
    Indices training; ///< The rows that a fit would learn from, in its order.
    std::vector<std::string> groups = {}; ///< One for each row, or none.
    bool isOld = false; ///< It is of an earlier join, and does not move.

    bool isPlaced = false; ///< It has these chains.
    Chain into = {};
    Chain back = {};

    Indices firstRows(Index count) const;
    Matrix vectorsOf(const Indices &rows) const;
    /// firstRows() in the shared space.
    Matrix placed(Index count) const;
};

using Members = std::vector<Member>;
/// Two members by their places, the lower first.
using Couple = std::pair<size_t, size_t>;
using PairsOfCouples = std::map<Couple, RowPairs>;

/// The parts of `onto` that are sound enough to link to, and then the new ones. Throws Error.
Members membersOf(const Parts &parts, const JoinSettings &settings, const JoinResult *onto,
                  std::vector<std::string> &warnings);

/// The lists of pairs, and with JoinSettings::identical the shared labels. Throws Error.
PairsOfCouples knownPairsOf(const Members &members, const Parts &parts, const JoinSettings &settings,
                            std::vector<std::string> &warnings);

/// What a fit from one member to another is given.
Problem problemBetween(const Members &members, size_t source, size_t target, const PairsOfCouples &known);

/// Fills the part's anchors in: the member's first rows, and those that have known pairs.
void keepAnchors(const Members &members, size_t member, const PairsOfCouples &known, SpacePart &part);

} // namespace alignscope

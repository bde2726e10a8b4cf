#pragma once

#include "core/model/problem.h"

/// Matching two distributions often leaves a few maps that fit equally well: the modes. A pair or two picks one.
namespace alignscope {

struct FoundMode
{
    Mapping mapping;
    double agreement = 0; ///< Higher is better.
    double mmd = 0; ///< MMD² between the mapped source and the target. Lower is better.

    bool operator==(const FoundMode &) const = default;
};

using FoundModes = std::vector<FoundMode>;

/// Each mode's nearest target row for a source row.
struct Question
{
    Index source = 0;
    Indices answers; ///< In the order of the modes.
};

/// The source rows whose partners would best tell the modes apart, best first. Each is the first row with its label,
/// and so is each answer. None has a pair yet. Empty for fewer than two modes.
std::vector<Question> questionsAbout(const FoundModes &modes, const Problem &problem, Index count);

/// For each of these source rows, how far from the first mode's answer the answer of `rival` lies: the share of the
/// target's rows that the first mode prefers to it. It is 0 where they agree, and about 0.5 for unrelated answers.
Vector disagreement(const FoundMode &first, const FoundMode &rival, const Problem &problem, const Indices &sourceRows);

} // namespace alignscope

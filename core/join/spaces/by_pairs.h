#pragma once

#include "core/data/random.h"
#include "core/join/spaces/linking.h"

namespace alignscope {

/// Rows of two members that belong together.
struct Correspondence
{
    Couple couple;
    RowPairs pairs;
    /// A link's own matches, beside known pairs. They train, and do not judge.
    bool isGuessed = false;
};

struct JoinedByPairs
{
    std::vector<CandidateScore> candidates;
    /// For each member, on pairs that were left out: the FOSCTTM of its rows, seen from the mean of their partners.
    std::map<size_t, Eigen::ArrayXf> shares;
};

/// Places all members of those couples in a new space, by generalised CCA. The candidates are linear and kernel
/// components, each with several ridges and, with few pairs, with MMD on the other rows.
JoinedByPairs joinByPairs(Members &members, const std::vector<Correspondence> &all, Random &random, JoinSteps &steps);

/// Each of the member's rows that has partners among the members that pass the test, and their mean in the shared
/// space.
std::pair<Indices, Matrix> placedPartners(const Members &members, size_t member, const std::vector<Correspondence> &all,
                                          const std::function<bool(size_t)> &test);

} // namespace alignscope

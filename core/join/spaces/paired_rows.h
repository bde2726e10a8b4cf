#pragma once

#include "core/join/spaces/by_pairs.h"

namespace alignscope {

/// The rows that have pairs, numbered within each member, and the folds in which they are left out.
///
/// Folds are of rows, so that a row's pairs with all other members are left out together.
struct PairedRows
{
    static constexpr int folds = 5;
    static constexpr int noFold = -1;

    explicit PairedRows(const std::vector<Correspondence> &given);

    /// Those of which neither row is in that fold. With `folds`, all.
    RowPairs pairsWithout(const Correspondence &some, int fold) const;

    std::vector<size_t> members; ///< A *set* counts these.
    std::vector<Indices> rows; ///< Of each set, in its member.
    std::vector<std::vector<int>> foldOfRow;
    std::vector<Correspondence> all; ///< Between sets, and counting `rows`.
};

/// Sums up where each row's partners lie.
class PartnerMeans
{
public:
    void add(Index row, const Eigen::Ref<const RowVector> &partner);
    /// The rows, rising, and their partners' means.
    std::pair<Indices, Matrix> result() const;

private:
    std::map<Index, std::pair<RowVector, float>> m_sums;
};

} // namespace alignscope

#pragma once

#include "core/align/run_record.h"
#include "core/retrieve/precision.h"
#include "core/workflow/dataset.h"

namespace alignscope {

/// How good one mapping is, by whatever the dataset offers to judge it.
struct Scores
{
    std::optional<Evaluation> precision; ///< By nearest neighbour in the shared space, if there are test pairs.
    std::optional<double> error; ///< On held-out rows, for generated data.
    RowPairs answers; ///< Each test word that was scored, with its nearest target.

    /// As points of a run's curves.
    void addTo(RunLog &log, Moment moment) const;
};

/// Scores one mapping after another. Not thread-safe: it keeps the mapped target while its chain stays the same.
class Scorer
{
public:
    explicit Scorer(DatasetPtr data) : m_data(std::move(data)) { }

    /// With more than `mostQueries` test words, scores an evenly spaced sample of them.
    Scores score(const Mapping &mapping, Index mostQueries = std::numeric_limits<Index>::max());

private:
    DatasetPtr m_data;
    std::optional<Chain> m_targetChain;
    Matrix m_targets;
};

/// The scores of plain least squares on the dataset's pairs. Empty if it has none.
Scores baselineScores(const DatasetPtr &data);

} // namespace alignscope

#pragma once

#include "core/analysis/compare/sample.h"
#include "core/compute/near_neighbours.h"
#include "core/data/random.h"
#include "core/data/side.h"

namespace alignscope {

/// The rows of two samples as one list, in random order. What is worked out from the vectors alone then knows nothing
/// of the sides, which is what makes a permutation test of it exact.
class Pool
{
public:
    struct Member
    {
        Side side = Side::Source;
        Index place = 0; ///< In its sample.
    };

    /// The samples must outlive it, and have one width.
    Pool(const BySide<const Sample *> &samples, Random &random);

    /// Only those of its rows.
    Pool only(const Indices &rows) const;

    Index rows() const { return std::ssize(m_members); }
    const Member &member(Index row) const { return m_members[row]; }
    const Sample &sample(Side side) const { return *m_samples[side]; }
    Eigen::Map<const RowVector> vectorAt(Index row) const
    {
        return sample(member(row).side).vectorAt(member(row).place);
    }
    std::vector<bool> inFirst() const;

    /// Less the median row, in units of the median distance.
    Matrix standardised(const Indices &rows) const;
    /// Those at length 1, for searching by cosine, which suffers less from hubs than distance does. One more coordinate
    /// keeps rows apart that differ only in length. The pool must outlive the result.
    RowSource directions() const;

    /// Both samples' values in a column, row for row. Empty unless both have it.
    std::optional<Column> column(const std::string &name) const;

private:
    BySide<const Sample *> m_samples;
    std::vector<Member> m_members;
    RowVector m_centre;
    float m_scale = 1;
};

} // namespace alignscope

#pragma once

#include "core/data/random.h"
#include "core/join/parts.h"
#include "core/model/shared_space.h"

namespace alignscope {

/// A sample of a join's rows in the plane of their two leading principal components. The plane is the same before and
/// after, so a move in it is a move of the rows. Parts that have no features in common lie apart instead, each in a
/// plane of its own.
class JoinPicture
{
public:
    struct Arrow
    {
        Eigen::RowVector2f from;
        Eigen::RowVector2f to;
    };

    JoinPicture(PartsPtr parts, bool apart);

    const Parts &parts() const { return *m_parts; }
    /// Of the pool, in random order, so that no part is drawn over the others.
    const Indices &rows() const { return m_rows; }

    const Indices &pointsOfPart(size_t part) const { return m_placesOfParts[part]; }
    std::vector<std::string> labels() const;
    bool isApart() const { return m_projection.empty(); }

    const Matrix &before() const { return m_before; }
    /// Of parts that are not apart.
    Matrix after(const SharedSpace &space) const;
    /// How a few clusters of each part move, from before() to these places.
    std::vector<Arrow> arrowsTo(const Matrix &places) const;

    /// The rows by their parts or, if a name is given, by that column. Throws Error for an unknown one.
    Grouping grouping(const std::string &column, Index mostGroups) const;

private:
    void layOutTogether(Random &random);
    void layOutApart();

    PartsPtr m_parts;
    Indices m_rows;
    std::vector<Indices> m_placesOfParts; ///< Into the rows.
    std::vector<Indices> m_placesOfClusters;
    Matrix m_vectors;
    Chain m_projection;
    Matrix m_before;
};

} // namespace alignscope

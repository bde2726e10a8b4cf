#pragma once

#include "core/analysis/join_picture.h"
#include "core/analysis/many_parts.h"

namespace alignscope {

/// Where one row is in every part of a join.
struct RowAcrossParts
{
    struct Entry
    {
        size_t part = 0;
        std::string label;
        Eigen::RowVector2f point;
        double confidence = NAN; ///< Of a match.
        double step = NAN; ///< On a path: see Waypoint.
        std::string neighbours = {};
    };

    /// Most parts have the row's label, so these are its own rows in the parts' order. Otherwise they are the row
    /// itself, and then its best matches.
    bool isPath = false;
    std::vector<Entry> entries;
};

/// A JoinPicture's rows in one plane, by t-SNE in the shared space.
class JoinAtlas
{
public:
    /// Takes a second or two, and reports progress to the WorkScope.
    JoinAtlas(const JoinPicture &picture, const JoinResult &joined);

    const Matrix &points() const { return m_points; }
    RowAcrossParts followPoint(Index point) const;
    /// From the first part that has a row of that name.
    std::optional<RowAcrossParts> followLabel(const std::string &text) const;

private:
    RowAcrossParts follow(size_t part, Index row) const;
    RowAcrossParts::Entry entryOf(size_t part, Index row) const;

    bool m_isByIdentity; ///< Shared labels were pairs.
    PlacedParts m_parts;
    std::vector<std::pair<size_t, Index>> m_rowOfPoint; ///< Its part, and its row there.
    Matrix m_directions;
    Matrix m_points;
};

} // namespace alignscope

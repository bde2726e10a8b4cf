#include "core/analysis/join_atlas.h"

#include "core/analysis/compare/sample.h"
#include "core/analysis/compare/shown_rows.h"
#include "core/analysis/layout/placing.h"
#include "core/compute/rows.h"

#include <algorithm>

namespace alignscope {

JoinAtlas::JoinAtlas(const JoinPicture &picture, const JoinResult &joined)
    : m_isByIdentity(joined.settings.identical), m_rowOfPoint(picture.rows().size()),
      m_directions(std::ssize(picture.rows()), joined.space.width())
{
    const Parts &parts = picture.parts();
    for (size_t part = 0; part < parts.all.size(); ++part) {
        const Indices &rows = parts.all[part].rows;
        const PlacedPart &placed = m_parts.emplace_back(joined, parts.all[part].name, parts.setOf(parts.all[part]));
        for (const Index point : picture.pointsOfPart(part)) {
            const Index row = std::ranges::lower_bound(rows, picture.rows()[point]) - rows.begin();
            m_rowOfPoint[point] = {part, row};
            m_directions.row(point) = placed.directions.row(row);
        }
    }
    m_points = layOutParts({m_directions}).front();
}

RowAcrossParts JoinAtlas::followPoint(Index point) const
{
    return follow(m_rowOfPoint.at(point).first, m_rowOfPoint.at(point).second);
}

std::optional<RowAcrossParts> JoinAtlas::followLabel(const std::string &text) const
{
    for (size_t part = 0; part < m_parts.size(); ++part) {
        if (const std::optional<Index> row = m_parts[part].set->find(text))
            return follow(part, *row);
    }
    return std::nullopt;
}

RowAcrossParts::Entry JoinAtlas::entryOf(size_t part, Index row) const
{
    const auto shown = std::ranges::find(m_rowOfPoint, std::pair(part, row));
    return {part, m_parts[part].set->labels()[row],
            shown != m_rowOfPoint.end() ? Matrix(m_points.row(shown - m_rowOfPoint.begin()))
                                        : placeAmong(m_parts[part].directions.row(row), m_directions, m_points)};
}

RowAcrossParts JoinAtlas::follow(size_t part, Index row) const
{
    const LabelPath path = pathsOf(m_parts, part, {row}, 4).front();
    const auto waypoints = std::ranges::count_if(path, [](const Waypoint &point) { return point.row.has_value(); });
    RowAcrossParts found;
    // Bare arrays all have the same numbers, which mean something only if the user has said so.
    found.isPath = waypoints > 1 && 3 * waypoints > 2 * std::ssize(path)
        && (m_isByIdentity || !isLabelledByNumber(*m_parts[part].set));
    if (found.isPath) {
        for (size_t other = 0; other < path.size(); ++other) {
            if (const std::optional<Index> own = path[other].row) {
                found.entries.push_back(entryOf(other, *own));
                found.entries.back().step = path[other].step;
                found.entries.back().neighbours = neighboursText(m_parts[other], path[other]);
            }
        }
        return found;
    }
    found.entries = {entryOf(part, row)};
    const auto matches = matchesInAllParts(m_parts, part, {row}, Retrieval::Csls);
    for (size_t other = 0; other < matches.size(); ++other) {
        if (other != part) {
            found.entries.push_back(entryOf(other, matches[other].front().target));
            found.entries.back().confidence = matches[other].front().confidence;
        }
    }
    return found;
}

} // namespace alignscope

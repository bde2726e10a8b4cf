#include "core/analysis/join_picture.h"

#include "core/compute/k_means.h"
#include "core/compute/rows.h"
#include "core/estimate/features.h"

namespace alignscope {
namespace {

/// More would only hide each other, and slow each frame.
constexpr Index shownRows = 5000;
constexpr Index mostArrows = 24;

} // namespace

JoinPicture::JoinPicture(PartsPtr parts) : m_parts(std::move(parts)), m_placesOfParts(m_parts->all.size())
{
    Random random(0);
    std::vector<std::pair<Index, size_t>> drawn;
    for (size_t part = 0; part < m_parts->all.size(); ++part) {
        const Indices &rows = m_parts->all[part].rows;
        // A small part still shows.
        for (const Index place :
             random.sample(std::ssize(rows), std::max<Index>(20, shownRows * std::ssize(rows) / m_parts->pool.rows())))
            drawn.emplace_back(rows[place], part);
    }
    for (const Index place : random.sample(std::ssize(drawn), std::ssize(drawn))) {
        m_placesOfParts[drawn[place].second].push_back(std::ssize(m_rows));
        m_rows.push_back(drawn[place].first);
    }
    m_vectors = m_parts->pool.vectors(m_rows);
    m_projection = principalComponents(m_vectors, 2, false);
    m_projection =
        followedBy(m_projection, {Transform::linear(Matrix::Identity(m_projection.back().values.cols(), 2))});
    m_before = transformed(m_vectors, m_projection);

    for (const Indices &places : m_placesOfParts) {
        const Matrix points = gather(m_before, places);
        const Index count =
            std::clamp<Index>(std::min(mostArrows / std::ssize(m_placesOfParts), points.rows() / 30), 1, 4);
        const std::vector<std::int32_t> nearest = nearestCentres(points, kMeans(points, count, random).centres);
        const size_t first = m_placesOfClusters.size();
        m_placesOfClusters.resize(first + count);
        for (size_t place = 0; place < places.size(); ++place)
            m_placesOfClusters[first + nearest[place]].push_back(places[place]);
    }
    std::erase_if(m_placesOfClusters, [](const Indices &places) { return places.empty(); });
}

Matrix JoinPicture::after(const SharedSpace &space) const
{
    Matrix places = m_before;
    for (size_t part = 0; part < m_placesOfParts.size(); ++part) {
        if (const SpacePart *known = space.find(m_parts->all[part].name);
            known != nullptr && known->width == m_vectors.cols())
            places(m_placesOfParts[part], Eigen::all) =
                transformed(gather(m_vectors, m_placesOfParts[part]), followedBy(known->into, m_projection));
    }
    return places;
}

std::vector<JoinPicture::Arrow> JoinPicture::arrowsTo(const Matrix &places) const
{
    std::vector<Arrow> arrows;
    arrows.reserve(m_placesOfClusters.size());
    for (const Indices &cluster : m_placesOfClusters)
        arrows.push_back({meanRow(gather(m_before, cluster)), meanRow(gather(places, cluster))});
    return arrows;
}

Grouping JoinPicture::grouping(const std::string &column, Index mostGroups) const
{
    std::vector<std::string> values =
        column.empty() ? std::vector<std::string>(m_rows.size()) : m_parts->pool.values(column, m_rows);
    for (size_t part = 0; column.empty() && part < m_placesOfParts.size(); ++part) {
        for (const Index place : m_placesOfParts[part])
            values[place] = m_parts->all[part].name;
    }
    RawColumn raw;
    for (std::string &value : values)
        raw.cells.push_back({std::move(value), Cell::Type::Text});
    const Column typed(std::move(raw));
    return column.empty() ? typed.groupedByValue(mostGroups) : typed.grouped(mostGroups);
}

} // namespace alignscope

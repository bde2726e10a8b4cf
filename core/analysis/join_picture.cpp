#include "core/analysis/join_picture.h"

#include "core/compute/k_means.h"
#include "core/compute/rows.h"
#include "core/estimate/features.h"

#include <algorithm>

namespace alignscope {
namespace {

/// More would only hide each other, and slow each frame.
constexpr Index shownRows = 5000;
constexpr Index mostArrows = 24;

Chain intoPlane(const Matrix &vectors)
{
    const Chain components = principalComponents(vectors, 2, false);
    return followedBy(components, {Transform::linear(Matrix::Identity(components.back().values.cols(), 2))});
}

} // namespace

JoinPicture::JoinPicture(PartsPtr parts, bool apart) : m_parts(std::move(parts)), m_placesOfParts(m_parts->all.size())
{
    Random random(0);
    std::vector<std::pair<Index, size_t>> drawn;
    for (size_t part = 0; part < m_parts->all.size(); ++part) {
        const Indices &rows = m_parts->all[part].rows;
        // A small part still shows.
        const Index count = std::max<Index>(
            20, apart ? shownRows / std::ssize(m_parts->all) : shownRows * std::ssize(rows) / m_parts->pool.rows());
        // The most frequent words are those that all languages have.
        const bool takesFirst = apart && m_parts->pool.sets().front()->holdsWords();
        for (const Index place :
             random.sample(takesFirst ? std::min(count, std::ssize(rows)) : std::ssize(rows), count))
            drawn.emplace_back(rows[place], part);
    }
    for (const Index place : random.sample(std::ssize(drawn), std::ssize(drawn))) {
        m_placesOfParts[drawn[place].second].push_back(std::ssize(m_rows));
        m_rows.push_back(drawn[place].first);
    }
    apart ? layOutApart() : layOutTogether(random);
}

void JoinPicture::layOutApart()
{
    const auto count = static_cast<float>(m_placesOfParts.size());
    const float columns = std::ceil(std::sqrt(count));
    const Eigen::RowVector2f middle((columns - 1) / 2, (1 - std::ceil(count / columns)) / 2);
    m_before.resize(std::ssize(m_rows), 2);
    float place = 0;
    for (const Indices &points : m_placesOfParts) {
        Indices rows(points.size());
        std::ranges::transform(points, rows.begin(), [&](Index point) { return m_rows[point]; });
        const Matrix vectors = m_parts->pool.vectors(rows);
        Matrix island = transformed(vectors, intoPlane(vectors));
        island *= 0.42F / std::max(quantileOf(island.rowwise().norm(), 0.98), 1e-30F);
        island.rowwise() += Eigen::RowVector2f(std::fmod(place, columns), -std::floor(place / columns)) - middle;
        m_before(points, Eigen::all) = 2 * island / columns;
        ++place;
    }
}

void JoinPicture::layOutTogether(Random &random)
{
    m_vectors = m_parts->pool.vectors(m_rows);
    m_projection = intoPlane(m_vectors);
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

std::vector<std::string> JoinPicture::labels() const
{
    std::vector<std::string> all(m_rows.size());
    std::ranges::transform(m_rows, all.begin(), [&](Index row) { return m_parts->pool.label(row); });
    return all;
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
    if (column.empty()) {
        Grouping byPart{{}, std::vector<std::int32_t>(m_rows.size())};
        for (Index part = 0; part < std::ssize(m_placesOfParts); ++part) {
            const Index group = std::min(part, mostGroups - 1);
            byPart.names.resize(group + 1);
            byPart.names.back() = part == group ? m_parts->all[part].name : "(other)";
            for (const Index place : m_placesOfParts[part])
                byPart.groupOfRow[place] = static_cast<std::int32_t>(group);
        }
        return byPart;
    }
    RawColumn raw;
    for (std::string &value : m_parts->pool.values(column, m_rows))
        raw.cells.push_back({std::move(value), Cell::Type::Text});
    return Column(std::move(raw)).grouped(mostGroups);
}

} // namespace alignscope

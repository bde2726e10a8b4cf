#include "core/analysis/compare/pool.h"

#include "core/compute/kernel.h"
#include "core/compute/rows.h"

#include <algorithm>

namespace alignscope {
namespace {

/// Enough for a median.
constexpr Index rowsForCentre = 1000;
/// In median distances. Without a limit, one wild value would overflow the squares.
constexpr float furthestValue = 1000;
/// The extra coordinate, in a typical column's deviations. A larger one makes the search more like that by distance.
constexpr float liftInDeviations = 3;
constexpr Index floatsPerCacheLine = 16;

} // namespace

Pool::Pool(const BySide<const Sample *> &samples, Random &random) : m_samples(samples)
{
    const Index first = samples.source->size();
    const Index all = first + samples.target->size();
    for (const Index row : random.sample(all, all))
        m_members.push_back(row < first ? Member{Side::Source, row} : Member{Side::Target, row - first});
    Matrix some(std::min(all, rowsForCentre), samples.source->dimensions());
    for (Index row = 0; row < some.rows(); ++row)
        some.row(row) = vectorAt(row);
    m_centre = RowVector::NullaryExpr(some.cols(), [&](Index column) { return medianOf(some.col(column)); });
    m_scale = static_cast<float>(std::clamp(medianDistance(some, some), 1e-36, 1e36));
}

Pool Pool::only(const Indices &rows) const
{
    Pool part = *this;
    part.m_members.clear();
    for (const Index row : rows)
        part.m_members.push_back(m_members[row]);
    return part;
}

std::vector<bool> Pool::inFirst() const
{
    std::vector<bool> flags;
    flags.reserve(m_members.size());
    for (const Member &one : m_members)
        flags.push_back(one.side == Side::Source);
    return flags;
}

Matrix Pool::standardised(const Indices &rows) const
{
    Matrix values(std::ssize(rows), m_centre.size());
    // Looking the rows up first lets later ones be fetched meanwhile. Of many rows, few are in a cache.
    std::vector<const float *> starts(rows.size());
    std::ranges::transform(rows, starts.begin(), [&](Index row) { return vectorAt(row).data(); });
    for (Index i = 0; i < values.rows(); ++i) {
        for (Index column = 0; i + 2 < values.rows() && column < values.cols(); column += floatsPerCacheLine)
            __builtin_prefetch(starts[i + 2] + column);
        const Eigen::Map<const RowVector> vector(starts[i], values.cols());
        values.row(i) = ((vector - m_centre) * (1 / m_scale)).cwiseMin(furthestValue).cwiseMax(-furthestValue);
    }
    return values;
}

RowSource Pool::directions() const
{
    return {rows(), [this](const Indices &which) {
                const Index width = m_centre.size();
                Matrix lifted(std::ssize(which), width + 1);
                lifted.col(width).setConstant(liftInDeviations / std::sqrt(2 * static_cast<float>(width)));
                lifted.leftCols(width) = standardised(which);
                for (Index i = 0; i < lifted.rows(); ++i)
                    lifted.row(i) *= 1 / lifted.row(i).norm();
                return lifted;
            }};
}

std::optional<Column> Pool::column(const std::string &name) const
{
    const BySide<const Column *> own{m_samples.source->set->column(name), m_samples.target->set->column(name)};
    if (own.source == nullptr || own.target == nullptr)
        return {};
    RawColumn raw{name};
    for (const auto &[side, place] : m_members) {
        const std::string &text = own[side]->text(sample(side).rows[place]);
        raw.cells.push_back({text, text.empty() ? Cell::Type::Missing : Cell::Type::Text});
    }
    return Column(std::move(raw));
}

} // namespace alignscope

#include "widgets/scene/spots.h"

#include <utility>

namespace alignscope {

[[gnu::flatten]] std::vector<Spot> spotsInView(const CloudFrame &frame, const Eigen::Matrix4f &lens, QSizeF size,
                                               Index firstRows)
{
    const Eigen::Vector2f end(size.width(), size.height());
    const BySide<const float *> points{frame.sides.source.data(), frame.sides.target.data()};
    const BySide<Index> rows{std::min(frame.sides.source.rows(), firstRows),
                             std::min(frame.sides.target.rows(), firstRows)};
    std::vector<Spot> spots;
    spots.reserve(rows.source + rows.target);
    // They are gathered in runs, without a branch on whether each is in view, which cannot be predicted.
    std::array<Spot, 512> run{};
    size_t count = 0;
    const auto flush = [&] { spots.insert(spots.end(), run.begin(), run.begin() + std::exchange(count, 0)); };
    inDrawingOrder(rows, [&, own = lens](Side side, Index row) {
        const float *point = points[side] + 3 * row;
        const Eigen::Vector4f at = own.col(3) + point[0] * own.col(0) + point[1] * own.col(1) + point[2] * own.col(2);
        run[count] = Spot{at.x(), at.y(), at.z(), static_cast<std::uint32_t>(row), side};
        count += static_cast<size_t>(at.x() >= 0) & static_cast<size_t>(at.y() >= 0)
            & static_cast<size_t>(at.x() < end.x()) & static_cast<size_t>(at.y() < end.y());
        if (count == run.size())
            flush();
    });
    flush();
    return spots;
}

void dropHidden(std::vector<Spot> &spots, const Colouring &colouring, const LevelMask &hidden)
{
    if (hidden.source.any() || hidden.target.any())
        std::erase_if(spots, [&](const Spot &spot) { return hidden[spot.side][spot.levelIn(colouring)]; });
}

} // namespace alignscope

#include "widgets/scene/label_layout.h"

#include <algorithm>

namespace alignscope {

bool LabelLayout::touches(const QRectF &box, double gap) const
{
    const QRectF wider = box.adjusted(-gap, -gap, gap, gap);
    return std::any_of(m_labels.begin(), m_labels.end(),
                       [&](const Label &label) { return wider.intersects(label.box); });
}

bool LabelLayout::isClear(QPointF point, double gap) const
{
    return !touches({point, QSizeF(1, 1)}, gap);
}

void LabelLayout::add(const QString &text, QSizeF size, QPointF point, double gap)
{
    const double left = -size.width() - 5;
    for (const QPointF offset :
         {QPointF(5, -size.height() / 2), QPointF(left, -size.height() / 2), QPointF(3, -size.height() - 3),
          QPointF(3, 3), QPointF(left, -size.height() - 3), QPointF(left, 3)}) {
        if (tryBox({{point + offset, size}, text, point}, gap))
            return;
    }
}

std::optional<QRectF> LabelLayout::addAround(const QString &text, QSizeF size, QPointF place, double gap)
{
    for (const double down : {0.5, 1.0, 0.0}) {
        QRectF box(place - QPointF(size.width() / 2, down * size.height()), size);
        box.moveLeft(std::max(m_area.left() + 1, std::min(box.left(), m_area.right() - size.width() - 1)));
        if (m_area.contains(place) && tryBox({box, text, {}}, gap))
            return box;
    }
    return {};
}

bool LabelLayout::tryBox(const Label &label, double gap)
{
    if (!m_area.contains(label.box) || touches(label.box, gap))
        return false;
    m_labels.append(label);
    m_covered += label.box.width() * label.box.height();
    return true;
}

} // namespace alignscope

#include "widgets/clouds/label_layout.h"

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
        if (const QRectF box(point + offset, size); m_area.contains(box) && !touches(box, gap)) {
            m_labels.append({box, text, point});
            return;
        }
    }
}

} // namespace alignscope

#pragma once

#include <QList>
#include <QRectF>
#include <QString>

namespace alignscope {

/// Finds each label a place beside its point, first come first served, so that no two overlap.
class LabelLayout
{
public:
    struct Label
    {
        QRectF box;
        QString text;
        QPointF point;
    };

    explicit LabelLayout(const QRectF &area) : m_area(area) { }

    /// Whether no label is within `gap` of the point. It is quicker than trying.
    bool isClear(QPointF point, double gap) const;
    /// Does nothing if there is no room that is `gap` away from the others.
    void add(const QString &text, QSizeF size, QPointF point, double gap);
    const QList<Label> &labels() const { return m_labels; }

private:
    bool touches(const QRectF &box, double gap) const;

    QRectF m_area;
    QList<Label> m_labels;
};

} // namespace alignscope

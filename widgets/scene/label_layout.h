#pragma once

#include <QList>
#include <QRectF>
#include <QString>

#include <optional>

namespace alignscope {

/// Finds each label a place beside its point, first come first served, so that no two overlap.
class LabelLayout
{
public:
    struct Label
    {
        QRectF box;
        QString text;
        std::optional<QPointF> point; ///< Empty for the name of a region.
    };

    explicit LabelLayout(const QRectF &area) : m_area(area) { }

    /// Whether no label is within `gap` of the point. It is quicker than trying.
    bool isClear(QPointF point, double gap) const;
    /// Does nothing if there is no room that is `gap` away from the others.
    void add(const QString &text, QSizeF size, QPointF point, double gap);
    /// For a name that stands on its place, or just above or below it. Returns its box, if there is room.
    std::optional<QRectF> addAround(const QString &text, QSizeF size, QPointF place, double gap);

    const QRectF &area() const { return m_area; }
    const QList<Label> &labels() const { return m_labels; }
    /// By all labels, in square pixels.
    double covered() const { return m_covered; }

private:
    bool touches(const QRectF &box, double gap) const;
    bool tryBox(const Label &label, double gap);

    QRectF m_area;
    QList<Label> m_labels;
    double m_covered = 0;
};

} // namespace alignscope

#pragma once

#include "core/analysis/join_picture.h"
#include "widgets/plots/plot.h"

namespace alignscope {

/// A join's rows in one plane, in the colours of their groups, with arrows for how they move.
class PartsPlot : public Plot
{
    Q_OBJECT

public:
    enum class Plane {
        Principal, ///< Of the two leading principal components.
        Atlas, ///< It has no axes, and can be dragged and zoomed. A double click shows all of it.
    };
    /// A row that stands out, in the colour of its part.
    struct Mark
    {
        Eigen::RowVector2f point;
        QString text;
        size_t part = 0;
    };

    explicit PartsPlot(Plane plane = Plane::Principal, QWidget *parent = nullptr);

    /// The view holds these points from now on, so that plots which are framed alike can be compared.
    void frame(const Matrix &points);
    /// Both have an entry for each point.
    void setPoints(Matrix points);
    void setGroups(Grouping groups);
    void setArrows(std::vector<JoinPicture::Arrow> arrows);

    /// For the points' tooltips. If they `areWords`, some of the first group that is shown are written out too.
    void setLabels(std::vector<std::string> labels, bool areWords);
    /// Lines join them in their order if they are a path, and otherwise the first to each other.
    void setMarks(std::vector<Mark> marks, bool isPath);

    QPointF pixelOf(const Eigen::RowVector2f &point) const;
    const Matrix &points() const { return m_points; }
    Table figureTable() const override;

Q_SIGNALS:
    /// −1 for a click beside all points.
    void pointClicked(alignscope::Index point);

protected:
    void updateLayout() override;
    void paintInFront(QPainter &painter) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    bool isShown(Index point) const;
    Index pointAt(QPointF pixel) const;
    void paintArrows(QPainter &painter) const;
    void paintWords(QPainter &painter) const;
    void paintMarks(QPainter &painter) const;

    Plane m_plane;
    Matrix m_points;
    Grouping m_groups;
    Legend m_entries; ///< One for each group.
    std::vector<JoinPicture::Arrow> m_arrows;
    std::vector<std::string> m_labels;
    bool m_labelsAreWords = false;
    std::vector<Mark> m_marks;
    bool m_marksArePath = false;
    QRectF m_whole{-1, -1, 2, 2};
    QRectF m_extent = m_whole; ///< What is in view.
    QPointF m_pressedAt;
    QPointF m_draggedTo;
};

} // namespace alignscope

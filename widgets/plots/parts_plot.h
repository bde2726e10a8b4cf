#pragma once

#include "core/analysis/join_picture.h"
#include "widgets/plots/plot.h"

namespace alignscope {

/// A join's rows in one plane, in the colours of their groups, with arrows for how they move.
class PartsPlot : public Plot
{
    Q_OBJECT

public:
    explicit PartsPlot(QWidget *parent = nullptr);

    /// The view holds these points from now on, so that plots which are framed alike can be compared.
    void frame(const Matrix &points);
    /// Both have an entry for each point.
    void setPoints(Matrix points);
    void setGroups(Grouping groups);
    void setArrows(std::vector<JoinPicture::Arrow> arrows);

    const Matrix &points() const { return m_points; }
    Table figureTable() const override;

protected:
    void updateLayout() override;
    void paintInFront(QPainter &painter) override;

private:
    QPointF pixelOf(const Eigen::RowVector2f &point) const;
    void paintArrows(QPainter &painter) const;

    Matrix m_points;
    Grouping m_groups;
    Legend m_entries; ///< One for each group.
    std::vector<JoinPicture::Arrow> m_arrows;
    QRectF m_extent{-1, -1, 2, 2};
};

} // namespace alignscope

#pragma once

#include "core/experiments/shared_plane.h"
#include "widgets/plane_view.h"

#include <QVariantAnimation>

namespace alignscope {

/// Both sides in their shared plane, with lines between known pairs, and a label for the point under the pointer.
class CloudView : public PlaneView
{
    Q_OBJECT

public:
    explicit CloudView(QWidget *parent = nullptr);
    ~CloudView() override;

    /// Begins with new data, and frames them.
    void setClouds(const Problem &problem, std::shared_ptr<const PlanePoints> points, const PlaneFrame &first);
    /// Lets the points glide to a later frame. The camera stays.
    void showFrame(const PlaneFrame &next);
    /// Ends the glide at once.
    void settle();

    /// Empty if no point is under the pointer.
    QString hoveredLabel() const;
    Table figureTable() const override;

protected:
    void createScene() override;
    void drawScene(double scale) override;
    void paintOverlay(QPainter &painter) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    struct Cloud
    {
        EmbeddingSetPtr set;
        const Indices *rows = nullptr;
        PointBuffer points;
    };

    float along() const;
    Matrix linkEnds(const PlaneFrame &next) const;
    void paintAxes(QPainter &painter) const;
    void paintHover(QPainter &painter) const;

    std::shared_ptr<const PlanePoints> m_shown;
    std::array<Cloud, 2> m_clouds; ///< The source, then the target.
    PointBuffer m_links;
    QVariantAnimation m_glide;
    const Cloud *m_hoveredCloud = nullptr;
    Index m_hoveredPoint = 0;
};

} // namespace alignscope

#pragma once

#include "core/analysis/landscape.h"
#include "widgets/plots/plot.h"

namespace alignscope {

/// MMD², the paired loss and their blend over the angle, with the modes, their basins, and markers that ride the curve.
class LandscapePlot : public Plot
{
    Q_OBJECT

public:
    /// The axis runs from `firstAngle` once around.
    explicit LandscapePlot(double firstAngle = 0, QWidget *parent = nullptr);

    /// Shows one branch, and the other's MMD² dashed behind it.
    void setLandscape(const Landscape &landscape, double alpha, bool mirrored = false);
    /// An angle to compare with, such as the true one. An empty name hides it.
    void setReference(const QString &name, double degrees);
    /// For a plane of a larger space, whose minima are not the modes that a verdict counts.
    void callModesMinima() { m_saysMinima = true; }
    void setMarkers(std::vector<double> angles);

    const std::vector<Mode> &modes() const { return m_modes; }
    Table figureTable() const override { return m_landscape.table(m_alpha); }

Q_SIGNALS:
    void angleDragged(double degrees);

protected:
    void restyle() override;
    void updateLayout() override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void paintBehind(QPainter &painter) override;
    void paintInFront(QPainter &painter) override;

private:
    void addCurve(const Curve &curve, const QString &name, const QPen &pen);
    void updateLegend();
    QString modesEntry() const;
    QString markersEntry() const;
    double pixelOf(double degrees) const;
    QPointF onCurve(double degrees) const;

    Landscape m_landscape;
    double m_alpha = 0;
    bool m_mirrored = false;
    bool m_saysMinima = false;
    Curve m_trainedLoss; ///< The loss that training follows, as drawn.
    std::vector<Mode> m_modes;
    std::vector<double> m_markers;
    QString m_referenceName;
    double m_reference = 0;
};

} // namespace alignscope

#pragma once

#include "core/data/side.h"
#include "core/toy/witness.h"
#include "widgets/toy/plane_view.h"

#include <QOpenGLTexture>

namespace alignscope {

/// The toy's source, target and mapped source over MMD's witness function, inside a dial. Dragging turns the map.
class ToyView : public PlaneView
{
    Q_OBJECT

public:
    /// How opaque the witness function is drawn where it is strongest.
    static constexpr double witnessOpacity = 0.5;

    struct Layers
    {
        bool source = true;
        bool clouds = true; ///< The target, the mapped source, and the lines of their pairs.
        bool witness = true;
    };

    explicit ToyView(QWidget *parent = nullptr);
    ~ToyView() override;

    void setToy(std::shared_ptr<const Toy> toy);
    /// It may lag behind the toy, or be null.
    void setWitness(std::shared_ptr<const Witness> witness);
    /// The first angle is the map that is drawn. All are marked on the dial.
    void setAngles(std::vector<double> angles, bool mirrored);
    void setLayers(Layers layers);
    /// Whether the dial marks the true angle.
    void setShowsTruth(bool shows);

    Table figureTable() const override;

Q_SIGNALS:
    void angleDragged(double degrees);

protected:
    void restyle() override;
    void createScene() override;
    void drawScene(double scale) override;
    void paintOverlay(QPainter &painter) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    void refresh();
    void updateLegend();
    void drawWitness(const QMatrix4x4 &turn);
    double pointerAngle(QPointF pixel) const;

    std::shared_ptr<const Toy> m_toy;
    std::shared_ptr<const Witness> m_witness;
    std::vector<double> m_angles{0};
    bool m_mirrored = false;
    bool m_showsTruth = true;
    Layers m_layers;
    double m_dialRadius = 0;
    double m_grip = 0; ///< The map's angle less the pointer's, while dragging.

    PointBuffer m_source;
    PointBuffer m_target;
    PointBuffer m_links;
    QOpenGLShaderProgram m_witnessProgram;
    BySide<std::unique_ptr<QOpenGLTexture>> m_fields;
    bool m_fieldsUploaded = false;
};

} // namespace alignscope

#pragma once

#include "widgets/scene/scene.h"

#include <QPolygonF>
#include <QVariantAnimation>
#include <QWidget>

#include <chrono>
#include <memory>
#include <optional>

namespace alignscope {

/// Shows a CloudScene, and lets the user move through it and pick points.
class CloudView : public QWidget, public Figure
{
    Q_OBJECT

public:
    /// A scene as pixels, with the labels that found room.
    struct Picture
    {
        QImage image;
        QList<LabelLayout::Label> labels;
    };

    /// On any thread that may use the renderer. `scale` is the image's pixels for each of the scene's.
    static Picture draw(const CloudScene &scene, QSize size, double scale, PointRenderer &renderer);

    explicit CloudView(QWidget *parent = nullptr);

    /// Until then it draws on the processor, as its exports always do.
    void setRenderer(std::unique_ptr<PointRenderer> renderer);

    const CloudScene &scene() const { return m_scene; }
    /// For changing the scene. The view is drawn anew afterwards: by itself, or with very many points by whoever
    /// answers pictureWanted().
    CloudScene &edit();
    /// Answers pictureWanted(). A picture that the user has overtaken by moving the camera is dropped.
    void showPicture(Picture picture);

    /// Fits the camera to the target, which holds still and on which the source is meant to end up.
    void frameTarget();
    /// The points slide there in that time, if they are few enough.
    void showFrame(const CloudFramePtr &frame, std::chrono::milliseconds glide = {});
    /// Ends a glide at once.
    void finishGlide();
    /// Moves the camera to the point if it is out of sight.
    void reveal(SideRow point);
    /// Whether a plain drag is a lasso.
    void setLassoing(bool on) { m_lassoing = on; }

    /// Until the picture shows the latest change.
    bool isBusy() const { return m_pictureAsked || (m_outdated && isVisible()); }
    /// The label of the point under the pointer, and then its first columns. Empty if there is no such point.
    QStringList hoverLines() const;
    /// Those of the latest picture.
    const QList<LabelLayout::Label> &labels() const { return m_picture.labels; }

    bool isEmpty() const override { return m_scene.isEmpty(); }
    void paintFigure(QCPPainter &painter, QSize size, double rasterScale) override
    {
        m_scene.paintFigure(painter, size, rasterScale);
    }
    Table figureTable() const override { return m_scene.figureTable(); }
    std::shared_ptr<Figure> detached() const override { return std::make_shared<CloudScene>(m_scene); }

Q_SIGNALS:
    void picked(const alignscope::SelectionPtr &selection);
    /// Asks for draw() of the scene. It is not emitted again until showPicture() has been called.
    void pictureWanted(QSize size, double scale);

protected:
    void restyle() override { edit().setColours(colours()); }
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    /// The scene is laid out in units of which each is zoom() of the widget's pixels.
    QSize canvas() const { return size() / zoom(); }
    void refreshPicture();
    /// As edit(), for what the user does, which is drawn at once.
    CloudScene &editByUser();
    void drag(QPointF pixels, bool orbits);
    void toggleEntry(size_t entry);
    void selectEntry(size_t entry);
    /// Returns false if there is no legend entry under the pixel.
    bool clickLegend(QPointF pixel);
    void zoomBy(double factor, QPointF pixel);
    void paintHover(QPainter &painter) const;

    CloudScene m_scene;
    std::unique_ptr<PointRenderer> m_renderer;
    Picture m_picture;
    bool m_outdated = true;
    bool m_editedByUser = false;
    QVariantAnimation m_glide;
    CloudFramePtr m_glideFrom;
    CloudFramePtr m_glideTo;
    bool m_lassoing = false;
    QPolygonF m_lasso;
    QPointF m_pressed;
    QPointF m_pointer;
    std::optional<SideRow> m_hovered;
    bool m_pictureAsked = false;
    bool m_pictureOvertaken = false; ///< A newer one has been drawn since it was asked for.
};

} // namespace alignscope

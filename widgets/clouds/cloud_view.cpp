#include "widgets/clouds/cloud_view.h"

#include "widgets/plots/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace alignscope {

CloudView::CloudView(QWidget *parent) : QWidget(parent)
{
    setMinimumSize(200, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName("Point clouds");
    setAccessibleDescription("Arrow keys move, plus and minus zoom, and Home shows everything.");
    m_glide.setStartValue(0.0F);
    m_glide.setEndValue(1.0F);
    m_glide.setDuration(160);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant &value) {
        if (!m_glideTo)
            return;
        const auto between = [along = value.toFloat()](const Matrix &from, const Matrix &to) {
            return Matrix(from + along * (to - from));
        };
        edit().after =
            std::make_shared<const CloudFrame>(CloudFrame{{between(m_glideFrom->sides.source, m_glideTo->sides.source),
                                                           between(m_glideFrom->sides.target, m_glideTo->sides.target)},
                                                          between(m_glideFrom->links, m_glideTo->links)});
    });
    connect(&m_glide, &QVariantAnimation::finished, this, &CloudView::finishGlide);
}

CloudScene &CloudView::edit()
{
    m_outdated = true;
    m_hovered.reset();
    update();
    return m_scene;
}

CloudScene &CloudView::editByUser()
{
    m_editedByUser = true;
    return edit();
}

void CloudView::frameTarget()
{
    // The axes are centred on the target, and so is the orbit.
    const Eigen::RowVector3f reach =
        1.03F * m_scene.before->sides.target.cwiseAbs().colwise().maxCoeff().array() + 1e-6F;
    const Eigen::RowVector3f low = m_scene.before->sides.target.colwise().minCoeff().array() - 0.03F * reach.array();
    const Eigen::RowVector3f high = m_scene.before->sides.target.colwise().maxCoeff().array() + 0.03F * reach.array();
    edit().camera.frame(QRectF(QPointF(low[0], low[1]), QPointF(high[0], high[1])));
}

void CloudView::showFrame(const CloudFramePtr &frame, bool glide)
{
    m_glide.stop();
    m_glideFrom = m_scene.after;
    m_glideTo = frame;
    const auto alike = [&] {
        return m_glideFrom->sides.source.rows() == frame->sides.source.rows()
            && m_glideFrom->sides.target.rows() == frame->sides.target.rows()
            && m_glideFrom->links.rows() == frame->links.rows();
    };
    if (glide && m_glideFrom && alike() && frame->sides.source.rows() + frame->sides.target.rows() <= 40000)
        m_glide.start();
    else
        finishGlide();
}

void CloudView::finishGlide()
{
    m_glide.stop();
    m_glideFrom.reset();
    if (m_glideTo)
        edit().after = std::exchange(m_glideTo, nullptr);
}

void CloudView::reveal(SideRow point)
{
    if (isEmpty())
        return;
    const CloudScene::Pane pane = m_scene.panes(size()).back();
    if (const auto pixel = pane.pixelOf(point); pixel && !pane.area.contains(*pixel))
        drag(pane.area.center() - *pixel, false);
}

void CloudView::drag(QPointF pixels, bool orbits)
{
    if (isEmpty())
        return;
    if (orbits) {
        editByUser().orbit = {m_scene.orbit.x() + 0.5 * pixels.x(),
                              std::clamp(m_scene.orbit.y() + 0.5 * pixels.y(), -90.0, 90.0)};
        return;
    }
    editByUser().camera = m_scene.panes(size()).front().camera;
    m_scene.camera.pan(pixels);
}

void CloudView::zoom(double factor, QPointF pixel)
{
    for (const CloudScene::Pane &pane : m_scene.panes(size())) {
        if (pixel.x() >= pane.area.left()) {
            editByUser().camera = pane.camera;
            m_scene.camera.zoom(factor, pixel - pane.area.topLeft());
        }
    }
}

bool CloudView::event(QEvent *event)
{

    if (event->type() == QEvent::Leave && std::exchange(m_hovered, std::nullopt))
        update();
    return QWidget::event(event);
}

CloudView::Picture CloudView::draw(const CloudScene &scene, QSize size, double scale)
{
    Picture picture{QImage(size * scale, QImage::Format_RGB32), {}};
    picture.image.setDevicePixelRatio(scale);
    QPainter painter(&picture.image);
    picture.labels = scene.paint(painter, size, scale);
    return picture;
}

void CloudView::refreshPicture()
{
    const double scale = devicePixelRatioF();
    const bool heavy = !isEmpty() && m_scene.before->sides.source.rows() + m_scene.before->sides.target.rows() > 100000;
    if (std::exchange(m_editedByUser, false) || !heavy) {
        m_pictureOvertaken = m_pictureAsked;
        m_picture = draw(m_scene, size(), scale);
    } else if (std::exchange(m_pictureAsked, true)) {
        return;
    } else {
        Q_EMIT pictureWanted(size(), scale);
    }
    m_outdated = false;
}

void CloudView::showPicture(Picture picture)
{
    m_pictureAsked = false;
    if (!std::exchange(m_pictureOvertaken, false))
        m_picture = std::move(picture);
    update();
}

void CloudView::paintEvent(QPaintEvent *)
{
    const bool fits = m_picture.image.size() == size() * devicePixelRatioF();
    if (m_outdated || (!fits && !m_pictureAsked))
        refreshPicture();
    QPainter painter(this);
    if (!fits)
        painter.fillRect(rect(), colours().paper);
    painter.drawImage(0, 0, m_picture.image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::marker, 1.5, Qt::DashLine));
    painter.setBrush(theme::withAlpha(theme::marker, 0.1));
    painter.drawPolygon(m_lasso, Qt::WindingFill);
    if (m_hovered)
        paintHover(painter);
}

void CloudView::paintHover(QPainter &painter) const
{
    QPointF at = m_pointer;
    for (const CloudScene::Pane &pane : m_scene.panes(size()))
        at = pane.area.contains(m_pointer) ? pane.pixelOf(*m_hovered).value_or(at) : at;
    painter.setPen(QPen(colours().paper, 1.5));
    painter.setBrush(m_hovered->side == Side::Source ? theme::source : theme::target);
    painter.drawEllipse(at, 5.5, 5.5);

    painter.setFont(theme::font());
    const QString text = painter.fontMetrics().elidedText(hoveredLabel(), Qt::ElideRight, width() - 40);
    QRectF box(at + QPointF(10, -32), QSizeF(painter.fontMetrics().horizontalAdvance(text) + 16, 24));
    box.moveRight(std::min(box.right(), width() - 4.0));
    box.moveTop(std::max(box.top(), 4.0));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().ink);
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(colours().paper);
    painter.drawText(box, Qt::AlignCenter, text);
}

void CloudView::mousePressEvent(QMouseEvent *event)
{
    m_pressed = m_pointer = event->position();
    if (event->button() == Qt::LeftButton && (m_lassoing || event->modifiers().testFlag(Qt::ShiftModifier)))
        m_lasso = {m_pressed};
}

void CloudView::mouseMoveEvent(QMouseEvent *event)
{
    const QPointF moved = event->position() - std::exchange(m_pointer, event->position());
    if (!m_lasso.isEmpty()) {
        m_lasso.append(m_pointer);
        update();
    } else if (event->buttons() != Qt::NoButton) {
        drag(moved, m_scene.is3d && event->buttons() == Qt::LeftButton);
    } else if (const auto point = m_scene.pointAt(m_pointer, size()); point != std::exchange(m_hovered, point)) {
        update();
    }
}

void CloudView::mouseReleaseEvent(QMouseEvent *event)
{
    const QPolygonF lasso = std::exchange(m_lasso, {});
    update();
    if (lasso.boundingRect().width() + lasso.boundingRect().height() > 6) {
        const auto within = std::make_shared<const Selection>(m_scene.pointsWithin(lasso, size()));
        Q_EMIT picked(within->count() > 0 ? within : nullptr);
    } else if (event->button() == Qt::LeftButton && (event->position() - m_pressed).manhattanLength() < 4) {
        const std::optional<SideRow> point = m_scene.pointAt(event->position(), size());
        Q_EMIT picked(point ? Selection::of(*point) : nullptr);
    }
}

void CloudView::mouseDoubleClickEvent(QMouseEvent *event)
{
    m_pointer = event->position();
    // Its release picks nothing.
    m_pressed = {-100, -100};
    editByUser().camera.reset();
}

void CloudView::wheelEvent(QWheelEvent *event)
{
    zoom(std::pow(1.0015, event->angleDelta().y()), event->position());
}

void CloudView::keyPressEvent(QKeyEvent *event)
{
    static const std::map<int, QPointF> moves{
        {Qt::Key_Left, {30, 0}}, {Qt::Key_Right, {-30, 0}}, {Qt::Key_Up, {0, 30}}, {Qt::Key_Down, {0, -30}}};
    const int key = event->key();
    if (moves.contains(key))
        drag(moves.at(key), m_scene.is3d && !event->modifiers().testFlag(Qt::ShiftModifier));
    else if ((key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) && !isEmpty())
        zoom(key == Qt::Key_Minus ? 0.8 : 1.25, m_scene.panes(size()).back().area.center());
    else if (key == Qt::Key_Home)
        editByUser().camera.reset();
    else
        QWidget::keyPressEvent(event);
}

} // namespace alignscope

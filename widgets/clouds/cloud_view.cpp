#include "widgets/clouds/cloud_view.h"

#include "widgets/common/column_names.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"
#include "widgets/scene/processor_renderer.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace alignscope {

CloudView::CloudView(QWidget *parent) : QWidget(parent), m_renderer(std::make_unique<ProcessorRenderer>())
{
    setMinimumSize(200, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName("Point clouds");
    setAccessibleDescription(
        "Arrow keys move, plus and minus zoom, and Home shows everything. The menu key lists the legend's entries.");
    m_glide.setStartValue(0.0F);
    m_glide.setEndValue(1.0F);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant &value) {
        if (m_glideTo && m_glideFrom)
            edit().after = std::make_shared<const CloudFrame>(m_glideFrom->toward(*m_glideTo, value.toFloat()));
    });
    connect(&m_glide, &QVariantAnimation::finished, this, &CloudView::finishGlide);
}

void CloudView::setRenderer(std::unique_ptr<PointRenderer> renderer)
{
    m_renderer = std::move(renderer);
    edit();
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

void CloudView::showFrame(const CloudFramePtr &frame, std::chrono::milliseconds glide)
{
    m_glide.stop();
    m_glideFrom.reset();
    m_glide.setDuration(static_cast<int>(glide.count()));
    m_glideFrom = m_scene.after;
    m_glideTo = frame;
    if (glide.count() > 0 && m_glideFrom && m_glideFrom->hasRowsOf(*frame)
        && frame->sides.source.rows() + frame->sides.target.rows() <= 40000)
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
    const CloudScene::Pane pane = m_scene.panes(canvas()).back();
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
    editByUser().camera = m_scene.panes(canvas()).front().camera;
    m_scene.camera.pan(pixels);
}

void CloudView::zoomBy(double factor, QPointF pixel)
{
    for (const CloudScene::Pane &pane : m_scene.panes(canvas())) {
        if (pixel.x() >= pane.area.left()) {
            editByUser().camera = pane.camera;
            m_scene.camera.zoom(factor, pixel - pane.area.topLeft());
        }
    }
}

void CloudView::toggleEntry(size_t entry)
{
    std::set<size_t> &hidden = editByUser().hiddenEntries;
    if (hidden.erase(entry) == 0)
        hidden.insert(entry);
}

void CloudView::selectEntry(size_t entry)
{
    editByUser().hiddenEntries.erase(entry);
    const auto points = std::make_shared<const Selection>(m_scene.pointsOfEntry(entry));
    Q_EMIT picked(points->count() > 0 ? points : nullptr);
}

bool CloudView::clickLegend(QPointF pixel)
{
    const auto hit = m_scene.legendEntryAt(pixel, canvas());
    if (hit)
        hit->onMark ? toggleEntry(hit->entry) : selectEntry(hit->entry);
    return hit.has_value();
}

/// The legend for those who use the keyboard. The right button is left to pan.
void CloudView::contextMenuEvent(QContextMenuEvent *event)
{
    if (isEmpty() || event->reason() == QContextMenuEvent::Mouse)
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const ColouringPtr listed = m_scene.colouring;
    for (size_t entry = 0; entry < listed->entries.size(); ++entry) {
        if (!listed->entries[entry].hasPoints())
            continue;
        QMenu *actions = menu->addMenu(listed->entries[entry].look.text.left(60).replace('&', "&&"));
        const auto add = [&](const QString &text, void (CloudView::*act)(size_t)) {
            actions->addAction(text, this, [=, this] {
                if (m_scene.colouring == listed)
                    (this->*act)(entry);
            });
        };
        add(m_scene.hiddenEntries.contains(entry) ? "Show" : "Hide", &CloudView::toggleEntry);
        add("Select", &CloudView::selectEntry);
    }
    menu->popup(event->globalPos());
}

QStringList CloudView::hoverLines() const
{
    if (!m_hovered)
        return {};
    return QStringList(m_scene.labelOf(*m_hovered))
        + describeRow(m_scene.data->problem.set(m_hovered->side), m_hovered->row, 8);
}

bool CloudView::event(QEvent *event)
{

    if (event->type() == QEvent::Leave && std::exchange(m_hovered, std::nullopt))
        update();
    if (event->type() == QEvent::ToolTip) {
        const auto *help = static_cast<QHelpEvent *>(event);
        const auto hit = m_scene.legendEntryAt(help->pos() / zoom(), canvas());
        QToolTip::showText(
            help->globalPos(),
            hit ? plainTooltip(m_scene.colouring->entries[hit->entry].look.text
                               + "\nClick the mark to hide or show these points, and the name to select them.")
                : QString(),
            this);
        return true;
    }
    return QWidget::event(event);
}

CloudView::Picture CloudView::draw(const CloudScene &scene, QSize size, double scale, PointRenderer &renderer)
{
    Picture picture{QImage(size * scale, QImage::Format_RGB32), {}};
    picture.image.setDevicePixelRatio(scale);
    QPainter painter(&picture.image);
    picture.labels = scene.paint(painter, size, scale, renderer);
    return picture;
}

void CloudView::refreshPicture()
{
    const double scale = devicePixelRatioF() * zoom();
    const auto points = [](const CloudFramePtr &frame) {
        return frame->sides.source.rows() + frame->sides.target.rows();
    };
    const bool heavy =
        m_renderer->isSlow() && !isEmpty() && std::max(points(m_scene.before), points(m_scene.after)) > 100000;
    if (std::exchange(m_editedByUser, false) || !heavy) {
        m_pictureOvertaken = m_pictureAsked;
        try {
            m_picture = draw(m_scene, canvas(), scale, *m_renderer);
        } catch (const Error &) {
            // OpenGL has a largest picture, which a window across several screens can exceed.
            ProcessorRenderer renderer;
            m_picture = draw(m_scene, canvas(), scale, renderer);
        }
    } else if (std::exchange(m_pictureAsked, true)) {
        return;
    } else {
        Q_EMIT pictureWanted(canvas(), scale);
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
    const bool fits = m_picture.image.size() == canvas() * (devicePixelRatioF() * zoom());
    if (m_outdated || (!fits && !m_pictureAsked))
        refreshPicture();
    QPainter painter(this);
    if (!fits || zoom() != 1)
        painter.fillRect(rect(), colours().paper);
    painter.scale(zoom(), zoom());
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
    for (const CloudScene::Pane &pane : m_scene.panes(canvas()))
        at = pane.area.contains(m_pointer) ? pane.pixelOf(*m_hovered).value_or(at) : at;
    painter.setPen(QPen(colours().paper, 1.5));
    painter.setBrush(m_scene.colouring->colourOf(m_scene.colouring->levelOf(m_hovered->side, m_hovered->row)));
    painter.drawEllipse(at, 5.5, 5.5);

    painter.setFont(theme::font());
    QStringList lines = hoverLines();
    for (QString &line : lines)
        line = painter.fontMetrics().elidedText(line, Qt::ElideRight, std::min(420, canvas().width() - 40));
    const QString text = lines.join('\n');
    const QSizeF room = painter.fontMetrics().size(0, text) + QSize(16, 8);
    QRectF box(at + QPointF(10, -8 - room.height()), room);
    box.moveRight(std::min(box.right(), canvas().width() - 4.0));
    box.moveTop(std::max(box.top(), 4.0));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().ink);
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(colours().paper);
    painter.drawText(box.adjusted(8, 4, 0, 0), Qt::AlignLeft | Qt::AlignTop, text);
}

void CloudView::mousePressEvent(QMouseEvent *event)
{
    m_pressed = m_pointer = event->position() / zoom();
    if (event->button() == Qt::LeftButton && (m_lassoing || event->modifiers().testFlag(Qt::ShiftModifier)))
        m_lasso = {m_pressed};
}

void CloudView::mouseMoveEvent(QMouseEvent *event)
{
    const QPointF moved = event->position() / zoom() - std::exchange(m_pointer, event->position() / zoom());
    if (!m_lasso.isEmpty()) {
        m_lasso.append(m_pointer);
        update();
    } else if (event->buttons() != Qt::NoButton) {
        drag(moved, m_scene.is3d && event->buttons() == Qt::LeftButton);
    } else {
        setCursor(m_scene.legendEntryAt(m_pointer, canvas()) ? Qt::PointingHandCursor : Qt::CrossCursor);
        if (const auto point = m_scene.pointAt(m_pointer, canvas()); point != std::exchange(m_hovered, point))
            update();
    }
}

void CloudView::mouseReleaseEvent(QMouseEvent *event)
{
    const QPolygonF lasso = std::exchange(m_lasso, {});
    update();
    if (lasso.boundingRect().width() + lasso.boundingRect().height() > 6) {
        const auto within = std::make_shared<const Selection>(m_scene.pointsWithin(lasso, canvas()));
        Q_EMIT picked(within->count() > 0 ? within : nullptr);
    } else if (event->button() == Qt::LeftButton && (event->position() / zoom() - m_pressed).manhattanLength() < 4
               && !clickLegend(event->position() / zoom())) {
        const std::optional<SideRow> point = m_scene.pointAt(event->position() / zoom(), canvas());
        Q_EMIT picked(point ? Selection::of(*point) : nullptr);
    }
}

void CloudView::mouseDoubleClickEvent(QMouseEvent *event)
{
    m_pointer = event->position() / zoom();
    // Its release picks nothing.
    m_pressed = {-100, -100};
    if (!clickLegend(m_pointer))
        editByUser().camera.reset();
}

void CloudView::wheelEvent(QWheelEvent *event)
{
    zoomBy(std::pow(1.0015, event->angleDelta().y()), event->position() / zoom());
}

void CloudView::keyPressEvent(QKeyEvent *event)
{
    static const std::map<int, QPointF> moves{
        {Qt::Key_Left, {30, 0}}, {Qt::Key_Right, {-30, 0}}, {Qt::Key_Up, {0, 30}}, {Qt::Key_Down, {0, -30}}};
    const int key = event->key();
    if (moves.contains(key))
        drag(moves.at(key), m_scene.is3d && !event->modifiers().testFlag(Qt::ShiftModifier));
    else if ((key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) && !isEmpty())
        zoomBy(key == Qt::Key_Minus ? 0.8 : 1.25, m_scene.panes(canvas()).back().area.center());
    else if (key == Qt::Key_Home)
        editByUser().camera.reset();
    else
        QWidget::keyPressEvent(event);
}

} // namespace alignscope

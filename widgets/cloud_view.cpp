#include "widgets/cloud_view.h"

#include "core/data/text.h"
#include "widgets/plots/theme.h"

#include <QFileInfo>
#include <QMouseEvent>

namespace alignscope {
namespace {

QString shortName(const EmbeddingSet &set)
{
    return QFileInfo(theme::plain(set.name())).fileName();
}

} // namespace

CloudView::CloudView(QWidget *parent) : PlaneView(parent)
{
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    m_glide.setStartValue(0.0F);
    m_glide.setEndValue(1.0F);
    m_glide.setDuration(160);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
}

CloudView::~CloudView()
{
    makeCurrent();
}

void CloudView::setClouds(const Problem &problem, std::shared_ptr<const PlanePoints> points, const PlaneFrame &first)
{
    m_shown = std::move(points);
    m_hoveredCloud = nullptr;
    m_clouds[0].set = problem.source;
    m_clouds[0].rows = &m_shown->sourceRows;
    m_clouds[1].set = problem.target;
    m_clouds[1].rows = &m_shown->targetRows;
    showFrame(first);
    settle();

    Legend entries{{"Source, mapped: " + shortName(*problem.source), theme::source, LegendEntry::Mark::Dot},
                   {"Target: " + shortName(*problem.target), theme::target, LegendEntry::Mark::Dot}};
    if (!m_shown->links.empty()) {
        const auto shown = std::ssize(m_shown->links);
        const std::string text = counted(std::ssize(problem.pairs), "known pair");
        entries.append({QString::fromStdString(shown < std::ssize(problem.pairs) ? concat(shown, " of ", text) : text),
                        theme::ink});
    }
    setLegend(entries);
    // The target holds still, and the source is meant to end up on it.
    const RowVector low = first.target.colwise().minCoeff();
    const RowVector high = first.target.colwise().maxCoeff();
    const double room = 0.03 * (high - low).maxCoeff() + 1e-6;
    frame(QRectF(QPointF(low[0], low[1]), QPointF(high[0], high[1])).adjusted(-room, -room, room, room));
}

Matrix CloudView::linkEnds(const PlaneFrame &next) const
{
    Matrix ends(2 * std::ssize(m_shown->links), 2);
    for (Index i = 0; i < std::ssize(m_shown->links); ++i) {
        ends.row(2 * i) = next.source.row(m_shown->links[i].source);
        ends.row(2 * i + 1) = next.target.row(m_shown->links[i].target);
    }
    return ends;
}

void CloudView::showFrame(const PlaneFrame &next)
{
    m_clouds[0].points.moveTo(next.source, along());
    m_clouds[1].points.moveTo(next.target, along());
    m_links.moveTo(linkEnds(next), along());
    settle();
    // Without a graphics card, the frames in between would take a core from the run.
    if (!isDrawnInSoftware())
        m_glide.start();
}

void CloudView::settle()
{
    m_glide.stop();
    update();
}

float CloudView::along() const
{
    return m_glide.state() == QAbstractAnimation::Running ? m_glide.currentValue().toFloat() : 1;
}

void CloudView::createScene()
{
    PlaneView::createScene();
    for (PointBuffer *buffer : {&m_clouds[0].points, &m_clouds[1].points, &m_links})
        buffer->forgetUpload();
}

void CloudView::drawScene(double scale)
{
    const Index count = std::max(m_clouds[0].points.count(), m_clouds[1].points.count());
    Style over = dotStyle(theme::source, count);
    // The upper cloud is the darker too, and would hide the lower at the same strength.
    over.colour = theme::withAlpha(over.colour, 0.7 * over.colour.alphaF());
    drawPoints(m_clouds[1].points, dotStyle(theme::target, count), scale, along());
    drawPoints(m_clouds[0].points, over, scale, along());
    const QColor link = theme::withAlpha(theme::ink, m_links.count() > 120 ? 0.35 : 0.8);
    drawPoints(m_links, {link}, scale, along());
    drawPoints(m_links, {link, 4}, scale, along());
}

void CloudView::paintOverlay(QPainter &painter)
{
    if (!m_shown)
        return;
    paintAxes(painter);
    PlaneView::paintOverlay(painter);
    if (m_hoveredCloud != nullptr)
        paintHover(painter);
}

void CloudView::paintAxes(QPainter &painter) const
{
    // Two arms of one round length: the directions, and a scale bar.
    const double pixels = camera().pixelsPerUnit();
    const double power = std::pow(10.0, std::floor(std::log10(70 / pixels)));
    const double length = power * (5 * power * pixels <= 70 ? 5 : 2 * power * pixels <= 70 ? 2 : 1);
    const QPointF corner(14, height() - 14);
    const QPointF right = corner + QPointF(length * pixels, 0);
    const QPointF up = corner - QPointF(0, length * pixels);
    painter.setPen(QPen(theme::mutedInk, 1));
    painter.drawPolyline(QPolygonF({up, corner, right}));
    painter.setFont(theme::font(11));
    painter.drawText(right + QPointF(5, 4), "PC 1");
    painter.drawText(up + QPointF(-3, -5), "PC 2");
    painter.drawText(corner + QPointF(5, -5), QString::number(length));
}

void CloudView::paintHover(QPainter &painter) const
{
    const QPointF at = camera().toPixel(m_hoveredCloud->points.at(m_hoveredPoint));
    painter.setPen(QPen(theme::paper, 1.5));
    painter.setBrush(m_hoveredCloud == m_clouds.data() ? theme::source : theme::target);
    painter.drawEllipse(at, 5.5, 5.5);

    painter.setFont(theme::font());
    const QString text = painter.fontMetrics().elidedText(hoveredLabel(), Qt::ElideRight, width() - 40);
    QRectF box(at + QPointF(10, -32), QSizeF(painter.fontMetrics().horizontalAdvance(text) + 16, 24));
    box.moveRight(std::min(box.right(), width() - 4.0));
    box.moveTop(std::max(box.top(), 4.0));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::ink);
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(theme::paper);
    painter.drawText(box, Qt::AlignCenter, text);
}

QString CloudView::hoveredLabel() const
{
    return m_hoveredCloud != nullptr
        ? theme::plain(m_hoveredCloud->set->labels()[(*m_hoveredCloud->rows)[m_hoveredPoint]])
        : QString();
}

void CloudView::mouseMoveEvent(QMouseEvent *event)
{
    PlaneView::mouseMoveEvent(event);
    const auto before = std::pair(m_hoveredCloud, m_hoveredPoint);
    const QPointF pointer = camera().toWorld(event->position());
    double nearest = std::pow(8 / camera().pixelsPerUnit(), 2);
    m_hoveredCloud = nullptr;
    for (const Cloud &cloud : m_clouds) {
        for (Index point = 0; point < cloud.points.count(); ++point) {
            const QPointF offset = cloud.points.at(point) - pointer;
            if (const double square = QPointF::dotProduct(offset, offset); square < nearest) {
                nearest = square;
                m_hoveredCloud = &cloud;
                m_hoveredPoint = point;
            }
        }
    }
    if (before != std::pair(m_hoveredCloud, m_hoveredPoint))
        update();
}

void CloudView::leaveEvent(QEvent *)
{
    m_hoveredCloud = nullptr;
    update();
}

Table CloudView::figureTable() const
{
    Table table{{"side", "label", "pc1", "pc2"}};
    for (const Cloud &cloud : m_clouds) {
        for (Index point = 0; point < cloud.points.count(); ++point) {
            table.rows.push_back({&cloud == m_clouds.data() ? "source" : "target",
                                  displayText(cloud.set->labels()[(*cloud.rows)[point]]), cloud.points.at(point).x(),
                                  cloud.points.at(point).y()});
        }
    }
    return table;
}

} // namespace alignscope

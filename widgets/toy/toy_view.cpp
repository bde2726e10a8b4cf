#include "widgets/toy/toy_view.h"

#include "core/compute/product.h"
#include "core/data/synthetic.h"
#include "widgets/plots/theme.h"

#include <QMouseEvent>
#include <QtMath>

namespace alignscope {
namespace {

/// OpenGL multiplies columns, so this is the transpose.
QMatrix4x4 forColumns(const Matrix &map)
{
    return {map(0, 0), map(1, 0), 0, 0, map(0, 1), map(1, 1), 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
}

std::unique_ptr<QOpenGLTexture> upload(const KernelField &field)
{
    auto texture = std::make_unique<QOpenGLTexture>(QOpenGLTexture::Target2D);
    texture->setFormat(QOpenGLTexture::R32F);
    texture->setSize(static_cast<int>(field.values.cols()), static_cast<int>(field.values.rows()));
    texture->allocateStorage(QOpenGLTexture::Red, QOpenGLTexture::Float32);
    texture->setData(QOpenGLTexture::Red, QOpenGLTexture::Float32, field.values.data());
    texture->setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
    texture->setWrapMode(QOpenGLTexture::ClampToEdge);
    return texture;
}

} // namespace

ToyView::ToyView(QWidget *parent) : PlaneView(parent)
{
    setCursor(Qt::OpenHandCursor);
    setLayers({});
}

ToyView::~ToyView()
{
    makeCurrent();
}

void ToyView::setToy(std::shared_ptr<const Toy> toy)
{
    m_toy = std::move(toy);
    m_source.place(m_toy->source);
    m_target.place(m_toy->target);
    if (const double radius = witnessExtent(*m_toy); radius != m_dialRadius) {
        m_dialRadius = radius;
        frame(QRectF(-1.04 * radius, -1.04 * radius, 2.08 * radius, 2.08 * radius));
    }
    refresh();
}

void ToyView::setWitness(std::shared_ptr<const Witness> witness)
{
    m_witness = std::move(witness);
    m_fieldsUploaded = false;
    update();
}

void ToyView::setAngles(std::vector<double> angles, bool mirrored)
{
    m_angles = std::move(angles);
    m_mirrored = mirrored;
    refresh();
}

void ToyView::setLayers(Layers layers)
{
    m_layers = layers;
    updateLegend();
}

void ToyView::setShowsTruth(bool shows)
{
    m_showsTruth = shows;
    update();
}

void ToyView::restyle()
{
    PlaneView::restyle();
    updateLegend();
}

void ToyView::updateLegend()
{
    using Mark = LegendEntry::Mark;
    Legend entries;
    if (m_layers.source)
        entries.append({"Source", theme::grey, Mark::Dot});
    if (m_layers.clouds)
        entries.append({{"Mapped", theme::source, Mark::Dot}, {"Target", theme::target, Mark::Dot}});
    if (m_layers.clouds && m_toy && m_toy->pairs > 0)
        entries.append({m_toy->pairs > 1 ? "Pairs" : "Pair", colours().ink, Mark::Line});
    if (m_layers.witness) {
        entries.append({{"Too many", theme::withAlpha(theme::source, witnessOpacity), Mark::Box},
                        {"Too few", theme::withAlpha(theme::target, witnessOpacity), Mark::Box}});
    }
    entries.append({m_angles.size() > 1 ? "Starts" : "Map", theme::marker, Mark::Dot});
    setLegend(entries);
    update();
}

void ToyView::refresh()
{
    if (!m_toy)
        return;
    const Index pairs = std::min<Index>(m_toy->pairs, 100);
    const Matrix mapped = product(m_toy->source.topRows(pairs), planeTurn(m_angles.front(), m_mirrored));
    Matrix ends(2 * pairs, 2);
    for (Index pair = 0; pair < pairs; ++pair)
        ends.middleRows(2 * pair, 2) << mapped.row(pair), m_toy->target.row(pair);
    m_links.place(ends);
    updateLegend();
}

void ToyView::createScene()
{
    PlaneView::createScene();
    build(m_witnessProgram, "witness", "witness");
}

void ToyView::drawWitness(const QMatrix4x4 &turn)
{
    if (!std::exchange(m_fieldsUploaded, true))
        m_fields = {upload(m_witness->source), upload(m_witness->target)};
    m_fields.target->bind(1);
    m_fields.source->bind(0);
    QOpenGLShaderProgram &program = m_witnessProgram;
    program.bind();
    program.disableAttributeArray(0);
    program.disableAttributeArray(1);
    program.setUniformValue("sourceField", 0);
    program.setUniformValue("targetField", 1);
    program.setUniformValue("toClip", camera().toClip(canvas()));
    program.setUniformValue("unturn", turn.transposed());
    program.setUniformValue("extent", static_cast<float>(m_witness->source.extent));
    program.setUniformValue("strongest", static_cast<float>(std::max(m_witness->strongest, 1e-6)));
    program.setUniformValue("sourceColour", theme::withAlpha(theme::source, witnessOpacity));
    program.setUniformValue("targetColour", theme::withAlpha(theme::target, witnessOpacity));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void ToyView::drawScene(double scale)
{
    const QMatrix4x4 turn = forColumns(planeTurn(m_angles.front(), m_mirrored));
    if (m_layers.witness && m_witness)
        drawWitness(turn);
    const auto dots = [&](const QColor &colour) { return dotStyle(colour, 3 * m_source.count()); };
    if (m_layers.source)
        drawPoints(m_source, {theme::withAlpha(theme::grey, 0.45), dots(theme::grey).diameter}, scale);
    if (m_layers.clouds) {
        drawPoints(m_target, dots(theme::target.darker(108)), scale);
        drawPoints(m_source, dots(theme::source), scale, turn);
        drawPoints(m_links, {colours().ink}, scale);
        drawPoints(m_links, {colours().ink, 6}, scale);
    }
}

void ToyView::paintOverlay(QPainter &painter)
{
    if (!m_toy)
        return;
    const QPointF centre = camera().toPixel({});
    const double radius = m_dialRadius * camera().pixelsPerUnit();
    // 0° is at the top, and angles run clockwise.
    const auto onDial = [&](double degrees, double outward) {
        return centre
            + (radius + outward) * QPointF(std::sin(qDegreesToRadians(degrees)), -std::cos(qDegreesToRadians(degrees)));
    };
    painter.setPen(QPen(colours().rule, 1.2));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, radius, radius);
    for (int degrees = 0; degrees < 360; degrees += 15)
        painter.drawLine(onDial(degrees, 0), onDial(degrees, degrees % 90 == 0 ? -7 : -3));
    painter.setFont(theme::font(11));
    painter.setPen(colours().mutedInk);
    for (int degrees = 0; degrees < 360; degrees += 90) {
        painter.drawText(QRectF(onDial(degrees, degrees % 180 == 0 ? -16 : -21) - QPointF(20, 8), QSizeF(40, 16)),
                         Qt::AlignCenter, QString("%1°").arg(degrees));
    }
    if (!m_mirrored && m_showsTruth) {
        const double truth = m_toy->settings.angle;
        painter.setPen(QPen(colours().ink, 2));
        painter.drawLine(onDial(truth, -7), onDial(truth, 7));
        // Outside the dial there may be no room for a word, and inside it the right angles have their labels.
        const bool byALabel = std::abs(std::remainder(truth, 90)) < 10;
        painter.drawText(QRectF(onDial(truth, byALabel ? -52 : -24) - QPointF(20, 8), QSizeF(40, 16)), Qt::AlignCenter,
                         "True");
    }
    painter.setPen(QPen(colours().paper, 1.5));
    painter.setBrush(theme::marker);
    const double dot = m_angles.size() > 1 ? 4 : 6.5;
    for (const double angle : m_angles)
        painter.drawEllipse(onDial(angle, 0), dot, dot);
    painter.setFont(theme::font(13, QFont::DemiBold));
    painter.setPen(theme::marker);
    painter.drawText(QRect(QPoint(), canvas()).adjusted(12, 0, 0, -8), Qt::AlignBottom,
                     QString(m_mirrored ? "%1°, mirrored" : "%1°").arg(m_angles.front(), 0, 'f', 1));
    PlaneView::paintOverlay(painter);
}

double ToyView::pointerAngle(QPointF pixel) const
{
    const QPointF world = camera().toWorld(pixel);
    return qRadiansToDegrees(std::atan2(world.x(), world.y()));
}

void ToyView::mousePressEvent(QMouseEvent *event)
{
    PlaneView::mousePressEvent(event);
    m_grip = m_angles.front() - pointerAngle(onCanvas(event->position()));
}

void ToyView::mouseMoveEvent(QMouseEvent *event)
{
    if (event->buttons().testFlag(Qt::LeftButton))
        Q_EMIT angleDragged(wrapDegrees(m_grip + pointerAngle(onCanvas(event->position()))));
    else
        PlaneView::mouseMoveEvent(event);
}

Table ToyView::figureTable() const
{
    Table table{{"set", "x", "y"}};
    const auto add = [&](const char *name, const Matrix &points) {
        for (Index row = 0; row < points.rows(); ++row)
            table.rows.push_back({name, points(row, 0), points(row, 1)});
    };
    if (m_toy) {
        add("source", m_toy->source);
        add("mapped", product(m_toy->source, planeTurn(m_angles.front(), m_mirrored)));
        add("target", m_toy->target);
    }
    return table;
}

} // namespace alignscope

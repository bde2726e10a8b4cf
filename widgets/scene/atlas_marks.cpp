#include "widgets/scene/atlas_marks.h"

#include "core/data/text.h"
#include "widgets/plots/theme.h"
#include "widgets/scene/scene.h"

namespace alignscope {
namespace {

constexpr double strongestShade = 0.5;

QImage shadingOf(const WitnessField &witness)
{
    QImage image(static_cast<int>(witness.values.cols()), static_cast<int>(witness.values.rows()),
                 QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < image.height(); ++y) {
        auto *pixels = reinterpret_cast<QRgb *>(image.scanLine(image.height() - 1 - y));
        for (int x = 0; x < image.width(); ++x) {
            const float value = witness.values(y, x);
            // Chance alone gives values near 0, which stay unshaded.
            const float strength = std::clamp((std::abs(value) - 0.15F) / 0.45F, 0.0F, 1.0F) * witness.support(y, x);
            const QRgb colour = (value > 0 ? theme::source : theme::target).rgb();
            pixels[x] = qPremultiply(
                qRgba(qRed(colour), qGreen(colour), qBlue(colour), qRound(255 * strongestShade * strength)));
        }
    }
    return image;
}

struct NameLine
{
    QString text;
    QColor colour;
};

/// Each side's name in its colour, or one in ink if they agree.
QList<NameLine> nameLines(const BySide<std::string> &names, bool brief, const Palette &colours)
{
    QList<NameLine> lines;
    for (const Side side : bothSides) {
        const QString name = QString::fromStdString(names[side]);
        const QColor colour = side == Side::Source ? (colours.isDark() ? QColor(0x8ccbf5) : QColor(0x00527f))
                                                   : (colours.isDark() ? QColor(0xf7c861) : QColor(0x7d4e00));
        if (!name.isEmpty())
            lines.append({brief ? name.section(", ", 0, 0) : name, colour});
    }
    if (lines.size() == 2 && lines[0].text == lines[1].text)
        return {{lines[0].text, colours.ink}};
    return lines;
}

/// In the painter's font, if there is room that is `gap` away from other labels, and no equal name is near.
void paintName(QPainter &painter, LabelLayout &layout, const QList<NameLine> &lines, QPointF place, double gap,
               const Palette &colours)
{
    const QFontMetricsF metrics(painter.font());
    const double lineHeight = painter.font().pixelSize() + 1;
    QStringList texts;
    QSizeF size(0, lineHeight * static_cast<double>(lines.size()) + 3);
    for (const NameLine &line : lines) {
        texts.append(line.text);
        size.rwidth() = std::max(size.width(), metrics.horizontalAdvance(line.text) + 6);
    }
    const QString text = texts.join('\n');
    const bool repeats = std::ranges::any_of(layout.labels(), [&](const LabelLayout::Label &label) {
        return label.text == text && QLineF(label.box.center(), place).length() < 150;
    });
    const std::optional<QRectF> box =
        lines.isEmpty() || repeats ? std::nullopt : layout.addAround(text, size, place, gap);
    if (!box)
        return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::withAlpha(colours.paper, 0.78));
    painter.drawRoundedRect(*box, 3, 3);
    QPointF baseline(box->center().x(), box->top() - 1);
    for (const NameLine &line : lines) {
        baseline.ry() += lineHeight;
        painter.setPen(line.colour);
        painter.drawText(baseline - QPointF(metrics.horizontalAdvance(line.text) / 2, 0), line.text);
    }
}

} // namespace

Legend AtlasMarks::legend() const
{
    if (!witness)
        return {};
    return {{"Source only", theme::withAlpha(theme::source, strongestShade), LegendEntry::Mark::Box},
            {"Target only", theme::withAlpha(theme::target, strongestShade), LegendEntry::Mark::Box}};
}

void AtlasMarks::paintShading(QPainter &painter, const QRectF &area, const PlaneCamera &camera) const
{
    if (!witness)
        return;
    constexpr double extent = WitnessField::extent;
    const QImage image = shadingOf(*witness);
    const QRectF whole =
        QRectF(camera.toPixel({-extent, extent}), camera.toPixel({extent, -extent})).translated(area.topLeft());
    const double nodesEach = image.width() / whole.width();
    const QRectF seen = whole & area;
    if (seen.isEmpty())
        return;
    painter.save();
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(seen, image, QRectF((seen.topLeft() - whole.topLeft()) * nodesEach, seen.size() * nodesEach));
    painter.restore();
}

void AtlasMarks::paintNames(QPainter &painter, const PlaneCamera &camera, LabelLayout &layout,
                            const Palette &colours) const
{
    // A region that is this wide has room for its name.
    constexpr double leastWidth = 125;
    const auto widthAt = [&](size_t level) {
        return 1.7 * camera.pixelsPerUnit() / std::sqrt(regions->levels[level].regions.size());
    };
    size_t level = 0;
    while (level + 1 < regions->levels.size() && widthAt(level + 1) >= leastWidth && camera.zoomLevel() > 1.2)
        ++level;
    const bool brief = widthAt(level) < leastWidth;
    const double across = 2 * camera.pixelsPerUnit();
    const double room = (across < 300 ? 0.12 : 0.17) * std::min(across, layout.area().width())
        * std::min(across, layout.area().height());

    const int fontSize = across < 300 ? 9 : brief ? 11 : 12;
    const auto placeOf = [&](const Region &region) {
        return layout.area().topLeft() + camera.toPixel({region.centre.x(), region.centre.y()});
    };

    // What one side lacks is often smaller than a region, so finer ones name it, unless the sides are apart throughout.
    if (witness && regions->mixing > 0.1 && level + 1 < regions->levels.size()) {
        QFont font = theme::font(std::min(fontSize, 11));
        font.setItalic(true);
        painter.setFont(font);
        for (const Region &region : regions->levels[level + 1].regions) {
            const float value = witness->valueAt(region.centre);
            if (std::abs(value) < 0.45F || layout.covered() >= 0.4 * room || !layout.area().contains(placeOf(region)))
                continue;
            BySide<std::string> names = region.names;
            names[value > 0 ? Side::Target : Side::Source].clear();
            paintName(painter, layout, nameLines(names, brief, colours), placeOf(region) - QPointF(0, 11), 8, colours);
        }
    }
    painter.setFont(theme::font(fontSize, QFont::DemiBold));
    for (const Region &region : regions->levels[level].regions) {
        if (layout.covered() < room && layout.area().contains(placeOf(region)))
            paintName(painter, layout, nameLines(region.names, brief, colours), placeOf(region), 4, colours);
    }
}

CloudFramePtr atlasFrame(const Layout &layout, const RowPairs &pairs)
{
    const auto frame = std::make_shared<CloudFrame>();
    for (const Side side : bothSides) {
        frame->sides[side].setZero(layout[side].rows(), 3);
        frame->sides[side].leftCols(2) = layout[side];
    }
    std::ranges::copy_if(pairs, std::back_inserter(frame->pairs), [&](const RowPair &pair) {
        return pair.source < layout.source.rows() && pair.target < layout.target.rows();
    });
    frame->links.resize(2 * std::ssize(frame->pairs), 3);
    for (Index i = 0; i < std::ssize(frame->pairs); ++i) {
        frame->links.row(2 * i) = frame->sides.source.row(frame->pairs[i].source);
        frame->links.row(2 * i + 1) = frame->sides.target.row(frame->pairs[i].target);
    }
    return frame;
}

CloudScene emptyAtlasScene()
{
    CloudScene scene;
    scene.atlas.emplace();
    scene.camera.frame({-1.02, -1.02, 2.04, 2.04});
    return scene;
}

void captionAtlas(CloudScene &scene, const Verdict *verdict, const QString &text)
{
    scene.captionWarns = verdict != nullptr && verdict->outcome != Verdict::Outcome::Aligned;
    scene.caption = text;
    if (scene.captionWarns)
        scene.caption.prepend(verdict->outcome == Verdict::Outcome::Failed
                                  ? "This map failed: rows that lie together are not partners. "
                                  : "This map is uncertain: rows that lie together may not be partners. ");
}

void captionFinishedAtlas(CloudScene &scene, const Verdict *verdict, const Atlas &atlas, bool stoppedEarly)
{
    captionAtlas(
        scene, verdict,
        stoppedEarly
            ? "The layout was stopped early, so the sides may look closer than they are."
            : QString("%1% of neighbours are of the other side; 50% is an even mix.").arg(qRound(100 * atlas.mixing)));
    scene.captionWarns = scene.captionWarns || stoppedEarly;
}

} // namespace alignscope

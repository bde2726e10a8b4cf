#include "widgets/modes/mode_board.h"

#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"
#include "widgets/scene/colouring.h"

#include <numbers>

namespace alignscope {
namespace {

constexpr int boardIndent = 12;
constexpr int tileGap = 6;
constexpr int tileHeading = 20;
constexpr int answerHeight = 24;
constexpr double paleOpacity = 0.16;

QRectF extentOf(const ModeSurvey &survey)
{
    std::array<double, 2> low{};
    std::array<double, 2> high{};
    for (const int axis : {0, 1}) {
        std::vector<float> values;
        for (const ModeSurvey::Picture &picture : survey.pictures) {
            for (const Side side : bothSides)
                values.insert(values.end(), picture.points[side].col(axis).begin(),
                              picture.points[side].col(axis).end());
        }
        std::erase_if(values, [](float value) { return !std::isfinite(value); });
        if (values.empty())
            continue;
        std::ranges::sort(values);
        low[axis] = values[values.size() / 500];
        high[axis] = values[values.size() - 1 - values.size() / 500];
    }
    return {QPointF(low[0], low[1]), QPointF(high[0], high[1])};
}

/// Thousands of these take a millisecond, which QPainter's ellipses would not.
void blendDot(QImage &image, QPointF centre, double radius, const QColor &colour, double opacity)
{
    if (!QRectF(image.rect()).contains(centre))
        return;
    const QRect box =
        QRectF(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)).toAlignedRect() & image.rect();
    const QRgb ink = colour.rgb();
    for (int y = box.top(); y <= box.bottom(); ++y) {
        auto *line = reinterpret_cast<QRgb *>(image.scanLine(y));
        for (int x = box.left(); x <= box.right(); ++x) {
            const QPointF offset = QPointF(x + 0.5, y + 0.5) - centre;
            const double share =
                opacity * std::clamp(radius + 0.5 - std::sqrt(QPointF::dotProduct(offset, offset)), 0.0, 1.0);
            const auto mixed = [share](int from, int to) { return from + qRound(share * (to - from)); };
            line[x] = qRgb(mixed(qRed(line[x]), qRed(ink)), mixed(qGreen(line[x]), qGreen(ink)),
                           mixed(qBlue(line[x]), qBlue(ink)));
        }
    }
}

} // namespace

ModeBoard::ModeBoard(Problem problem, ModeSurvey survey, std::string column)
    : m_problem(std::move(problem)), m_survey(std::move(survey)), m_column(std::move(column)),
      m_extent(extentOf(m_survey))
{
    using Mark = LegendEntry::Mark;
    const bool byCategory = colourByCategory();
    if (!byCategory && m_survey.pictures.size() > 1) {
        colourByPlace();
    } else if (!byCategory) {
        m_sourceColours.assign(m_survey.rows.source.size(), theme::source);
        m_legend.append({"Source", theme::source, Mark::Dot});
    }
    m_legend.append({"Target", theme::grey, Mark::Dot});
    if (m_survey.pictures.size() > 1)
        m_legend.append({"Pale: modes agree", theme::withAlpha(theme::blue, 0.25), Mark::Dot});
    if (!m_survey.questions.empty())
        m_legend.append({"Asked", theme::marker, Mark::Ring});
}

bool ModeBoard::colourByCategory()
{
    constexpr size_t mostCategories = 8;
    const Column *shown = m_problem.source->column(m_column);
    if (shown == nullptr || shown->kind() != Column::Kind::Category)
        return false;
    const Colouring colouring = colourByColumn({shown, m_problem.target->column(shown->name())});
    if (colouring.ramp.size() > mostCategories)
        return false;
    for (const Index row : m_survey.rows.source)
        m_sourceColours.push_back(colouring.colourOf(colouring.levelOf(Side::Source, row)));
    for (const Colouring::Entry &entry : colouring.entries) {
        if (entry.level && *entry.level != Colouring::unknown)
            m_legend.append(entry.look);
    }
    return true;
}

void ModeBoard::colourByPlace()
{
    const std::vector<QColor> wheel{theme::blue,      theme::green,  theme::orange,
                                    theme::vermilion, theme::purple, theme::blue};
    const Matrix &points = m_survey.pictures.front().points.source;
    for (Index place = 0; place < points.rows(); ++place) {
        const double angle =
            std::atan2(points(place, 1) - m_extent.center().y(), points(place, 0) - m_extent.center().x());
        m_sourceColours.push_back(theme::along(wheel, std::isnan(angle) ? 0 : 0.5 + angle / (2 * std::numbers::pi)));
    }
    m_legend.append({"Source, by place in mode 1", {}, LegendEntry::Mark::Ramp, wheel});
}

QString ModeBoard::nameOf(Side side, Index row, const QFontMetrics &metrics, int width) const
{
    const EmbeddingSet &set = m_problem.set(side);
    const Column *shown = set.column(m_column);
    const QString value = shown == nullptr || shown->text(row).empty()
        ? QString()
        : metrics.elidedText(cellText(shown->text(row)), Qt::ElideRight, 2 * width / 3) + " · ";
    return value
        + metrics.elidedText(cellText(set.labels()[row]), Qt::ElideMiddle, width - metrics.horizontalAdvance(value));
}

bool ModeBoard::namesKinds() const
{
    const Column *shown = m_problem.target->column(m_column);
    return shown != nullptr && shown->kind() == Column::Kind::Category;
}

QString ModeBoard::scoresOf(size_t mode) const
{
    const ModeSurvey::Picture &picture = m_survey.pictures[mode];
    return QString("MMD² %1, agreement %2").arg(picture.mmd, 0, 'g', 2).arg(picture.agreement, 0, 'g', 3);
}

std::vector<ModeBoard::Tile> ModeBoard::tiles(QSize size) const
{
    const int top = legendHeight(m_legend, size.width() - 2 * boardIndent) + 5;
    const int below = m_survey.questions.empty() ? 4 : answerHeight + 6;
    const auto count = static_cast<int>(m_survey.pictures.size());
    const auto stepFor = [&](int columns) {
        return QSize((size.width() - 2 * boardIndent + tileGap) / columns,
                     (size.height() - top + tileGap - 2) / ((count + columns - 1) / columns));
    };
    // Answers need width, so a tile counts as no higher than two thirds of it.
    const auto cloudSide = [&](int columns) {
        return std::min(2 * stepFor(columns).width() / 3, stepFor(columns).height() - tileHeading - below);
    };
    int columns = 1;
    for (int more = 2; more <= count; ++more)
        columns = cloudSide(more) > cloudSide(columns) ? more : columns;

    const QSize step = stepFor(columns);
    std::vector<Tile> all;
    for (int i = 0; i < count; ++i) {
        const QRect frame(boardIndent + i % columns * step.width(), top + i / columns * step.height(),
                          step.width() - tileGap, step.height() - tileGap);
        const QRect answer(frame.left() + 4, frame.bottom() - answerHeight - 3, frame.width() - 8, answerHeight);
        all.push_back(
            {frame, frame.adjusted(4, tileHeading, -4, -below), m_survey.questions.empty() ? QRect() : answer});
    }
    return all;
}

QPointF ModeBoard::pixelOf(size_t mode, Side side, Index place, const QRectF &cloud) const
{
    const double scale = 0.94
        * std::min(cloud.width() / std::max(m_extent.width(), 1e-30),
                   cloud.height() / std::max(m_extent.height(), 1e-30));
    const auto point = m_survey.pictures[mode].points[side].row(place);
    return cloud.center() + scale * QPointF(point[0] - m_extent.center().x(), m_extent.center().y() - point[1]);
}

QImage ModeBoard::drawCloud(size_t mode, QSize size, double rasterScale, const Palette &colours) const
{
    QImage image(size.expandedTo({1, 1}) * rasterScale, QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(colours.paper);
    const ModeSurvey::Picture &picture = m_survey.pictures[mode];
    const double pixelsEach = std::min(size.width(), size.height()) / std::sqrt(picture.disagreement.size());
    const double radius = rasterScale * std::clamp(0.3 * pixelsEach, 1.0, 3.0);
    for (Index place = 0; place < picture.points.target.rows(); ++place)
        blendDot(image, pixelOf(mode, Side::Target, place, image.rect()), radius, theme::grey,
                 colours.isDark() ? 0.3 : 0.5);
    for (const bool differs : {false, true}) {
        for (Index place = 0; place < picture.disagreement.size(); ++place) {
            if ((picture.disagreement[place] > ModeSurvey::clearDisagreement || m_survey.pictures.size() == 1)
                == differs)
                blendDot(image, pixelOf(mode, Side::Source, place, image.rect()), radius, m_sourceColours[place],
                         differs ? 0.85 : paleOpacity);
        }
    }
    return image;
}

void ModeBoard::paintHeading(QPainter &painter, size_t mode, const Tile &tile, const Palette &colours) const
{
    const QRect line(tile.frame.left() + 7, tile.frame.top() + 2, tile.frame.width() - 14, tileHeading - 2);
    const QString name = m_survey.pictures.size() == 1 ? "This map" : QString("Mode %1").arg(mode + 1);
    painter.setFont(theme::font(12, QFont::DemiBold));
    painter.setPen(colours.ink);
    painter.drawText(line, Qt::AlignVCenter, name);
    if (m_survey.pictures.size() == 1)
        return;
    const int room = line.width() - painter.fontMetrics().horizontalAdvance(name) - 6;
    // Its MMD² would mislead here: the right mode need not have the lowest.
    const QString standing = mode == 0
        ? "in use"
        : QString("moves %1% of the rows").arg(qRound(100 * m_survey.pictures[mode].shareThatDiffers()));
    painter.setFont(theme::font(11));
    painter.setPen(colours.mutedInk);
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                     painter.fontMetrics().elidedText(standing, Qt::ElideRight, room));
}

void ModeBoard::paint(QPainter &painter, QSize size, double rasterScale, const Question *question,
                      const Palette &colours) const
{
    painter.setRenderHints(QPainter::Antialiasing | QPainter::LosslessImageRendering);
    paintLegend(painter, m_legend, {boardIndent, 1}, size.width() - 2 * boardIndent, colours);
    const std::vector<Tile> all = tiles(size);
    for (size_t mode = 0; mode < all.size(); ++mode) {
        const QRectF cloud = all[mode].cloud;
        painter.setPen(QPen(theme::withAlpha(colours.rule, 0.7), 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(QRectF(all[mode].frame).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        paintHeading(painter, mode, all[mode], colours);
        if (cloud.isEmpty())
            continue;
        painter.drawImage(cloud, drawCloud(mode, all[mode].cloud.size(), rasterScale, colours));
        if (question == nullptr)
            continue;
        const QPointF at = pixelOf(mode, Side::Source, m_survey.placeOf(Side::Source, question->source), cloud);
        const QPointF inside(std::clamp(at.x(), cloud.left(), cloud.right()),
                             std::clamp(at.y(), cloud.top(), cloud.bottom()));
        for (const QPen &pen : {QPen(colours.paper, 5), QPen(theme::marker, 2.2)}) {
            painter.setPen(pen);
            painter.drawEllipse(inside, 5.5, 5.5);
        }
    }
}

} // namespace alignscope

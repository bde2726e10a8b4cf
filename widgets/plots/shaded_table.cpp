#include "widgets/plots/shaded_table.h"

#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

#include <QPainter>
#include <QtMath>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace alignscope {
namespace {

/// `share` runs from 0 for the palest cell to 1 for the darkest.
void paintCell(QPainter &painter, const QRectF &box, double value, double share, Chart::Scale scale,
               const Palette &colours)
{
    const bool isEmptyCount = scale == Chart::Scale::Count && value == 0;
    // Most cells of a confusion matrix are near 0, and should fade into the paper of either theme.
    const QColor colour = scale == Chart::Scale::Count
        ? theme::along(std::array{colours.grid, theme::blue}, std::sqrt(share))
        : theme::ramp(1 - share);
    painter.fillRect(box.adjusted(0.5, 0.5, -0.5, -0.5), colour);
    const QString text = scale == Chart::Scale::Percent
        ? QString::number(100 * value, 'f', 1) + '%'
        : QString::number(value, 'f', scale == Chart::Scale::Count ? 0 : 3);
    painter.setPen(isEmptyCount ? colours.mutedInk : qGray(colour.rgb()) < 135 ? QColor(Qt::white) : QColor(Qt::black));
    if (painter.fontMetrics().horizontalAdvance(text) <= box.width() && box.height() >= 10)
        painter.drawText(box, Qt::AlignCenter, text);
}

/// Names that are wider than their columns slant upward, by this many degrees.
constexpr double slant = 55;

/// 0 if the names fit above columns of that width, and otherwise how long they are when they slant.
int slantedLength(const Chart &chart, const QFontMetrics &metrics, double columnWidth, const QRect &area)
{
    int widest = 0;
    for (const std::string &name : chart.categories)
        widest = std::max(widest, metrics.horizontalAdvance(plainText(name)));
    return widest + 4 <= columnWidth ? 0 : std::min(widest + 2, area.height() / 3);
}

} // namespace

void paintShadedTable(QPainter &painter, const Chart &chart, const QRect &area, const Palette &colours)
{
    painter.setFont(theme::font(12));
    const QFontMetrics metrics = painter.fontMetrics();
    const bool percent = chart.yScale == Chart::Scale::Percent;
    int nameWidth = metrics.horizontalAdvance(plainText(chart.yLabel));
    double low = percent ? 0 : std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    for (const Chart::Series &series : chart.series) {
        nameWidth = std::max(nameWidth, metrics.horizontalAdvance(plainText(series.name)));
        for (const Chart::Point &point : series.points) {
            low = std::min(low, point.y);
            high = std::max(high, point.y);
        }
    }
    nameWidth = std::min(nameWidth + 14, area.width() / 2);
    const double columns = std::max(1.0, static_cast<double>(chart.categories.size()));
    const int slanted = slantedLength(chart, metrics, std::min(150.0, (area.width() - nameWidth) / columns), area);
    const int namesHeight = slanted == 0 ? 22 : qRound(slanted * std::sin(qDegreesToRadians(slant))) + 12;
    const double overhang = slanted * std::cos(qDegreesToRadians(slant)) * 0.8;
    const int top = area.top() + namesHeight + (chart.xLabel.empty() ? 2 : 20);
    const QSizeF cell(std::min(150.0, (area.width() - nameWidth - overhang) / columns),
                      std::min(44.0, (area.bottom() - top) / std::max(1.0, static_cast<double>(chart.series.size()))));
    painter.setFont(theme::font(std::clamp(static_cast<int>(cell.height()) - 2, 8, 12)));
    const auto write = [&](const QRectF &box, Qt::Alignment alignment, const std::string &text) {
        if (box.height() >= 10)
            painter.drawText(box, alignment | Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(plainText(text), Qt::ElideMiddle, qRound(box.width())));
    };
    const auto boxAt = [&](double column, double row) {
        return QRectF(QPointF(area.left() + nameWidth + column * cell.width(), top + row * cell.height()), cell);
    };

    painter.setPen(colours.mutedInk);
    write(QRectF(area.left(), top - 22, nameWidth, 20), Qt::AlignLeft, chart.yLabel);
    write(QRectF(area.left() + nameWidth, top - namesHeight - 18, cell.width() * columns, 20), Qt::AlignHCenter,
          chart.xLabel);
    for (int column = 0; column < std::ssize(chart.categories); ++column) {
        const QRectF box = boxAt(column, 0);
        if (slanted == 0) {
            write(QRectF(box.left(), top - 22, cell.width(), 20), Qt::AlignHCenter, chart.categories[column]);
        } else if (cell.width() >= 10) {
            painter.save();
            painter.translate(box.center().x(), top - 6);
            painter.rotate(-slant);
            write(QRectF(0, -10, slanted, 20), Qt::AlignLeft, chart.categories[column]);
            painter.restore();
        }
    }
    for (int row = 0; row < std::ssize(chart.series); ++row) {
        painter.setPen(colours.ink);
        write(QRectF(area.left(), boxAt(0, row).top(), nameWidth, cell.height()), Qt::AlignLeft,
              chart.series[row].name);
        double sum = 0;
        for (const Chart::Point &point : chart.series[row].points)
            sum += point.y;
        for (const Chart::Point &point : chart.series[row].points) {
            const double share = chart.yScale == Chart::Scale::Count ? point.y / std::max(sum, 1.0)
                : high > low                                         ? (point.y - low) / (high - low)
                                                                     : 1;
            paintCell(painter, boxAt(point.x, row), point.y, share, chart.yScale, colours);
        }
    }
}

} // namespace alignscope

#include "widgets/plots/shaded_table.h"

#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

#include <QPainter>

#include <algorithm>
#include <limits>

namespace alignscope {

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
    const int top = area.top() + (chart.xLabel.empty() ? 24 : 42);
    const QSizeF cell(
        std::min(150.0, (area.width() - nameWidth) / std::max(1.0, static_cast<double>(chart.categories.size()))),
        std::min(44.0, (area.bottom() - top) / std::max(1.0, static_cast<double>(chart.series.size()))));
    const auto write = [&](const QRectF &box, Qt::Alignment alignment, const std::string &text) {
        painter.drawText(box, alignment | Qt::AlignVCenter,
                         metrics.elidedText(plainText(text), Qt::ElideRight, qRound(box.width())));
    };
    const auto boxAt = [&](double column, double row) {
        return QRectF(QPointF(area.left() + nameWidth + column * cell.width(), top + row * cell.height()), cell);
    };

    painter.setPen(colours.mutedInk);
    write(QRectF(area.left(), top - 22, nameWidth, 20), Qt::AlignLeft, chart.yLabel);
    write(QRectF(area.left() + nameWidth, top - 40, cell.width() * static_cast<double>(chart.categories.size()), 20),
          Qt::AlignHCenter, chart.xLabel);
    for (int column = 0; column < std::ssize(chart.categories); ++column)
        write(QRectF(boxAt(column, 0).left(), top - 22, cell.width(), 20), Qt::AlignHCenter, chart.categories[column]);
    for (int row = 0; row < std::ssize(chart.series); ++row) {
        painter.setPen(colours.ink);
        write(QRectF(area.left(), boxAt(0, row).top(), nameWidth, cell.height()), Qt::AlignLeft,
              chart.series[row].name);
        for (const Chart::Point &point : chart.series[row].points) {
            const QColor colour = theme::ramp(1 - (high > low ? (point.y - low) / (high - low) : 1));
            painter.fillRect(boxAt(point.x, row).adjusted(0.5, 0.5, -0.5, -0.5), colour);
            painter.setPen(qGray(colour.rgb()) < 135 ? Qt::white : Qt::black);
            painter.drawText(boxAt(point.x, row), Qt::AlignCenter,
                             percent ? QString::number(100 * point.y, 'f', 1) + '%' : QString::number(point.y, 'f', 3));
        }
    }
}

} // namespace alignscope

#include "widgets/plots/figure.h"

#include "widgets/plots/theme.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <qcustomplot.h>

namespace alignscope {
namespace {

void paintOn(QPaintDevice &device, Figure &figure, QSize size, bool vectors)
{
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized, vectors);
    painter.setMode(QCPPainter::pmNoCaching);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.fillRect(QRect({}, size), theme::paper);
    figure.paintFigure(painter, size);
}

} // namespace

void checkFigureFormat(const Path &path)
{
    const std::string extension = extensionOf(path);
    if (extension != ".png" && extension != ".svg" && extension != ".pdf" && extension != ".csv")
        throw fileError(path, "the extension picks the format: use .png, .svg, .pdf or .csv");
}

std::string renderFigure(Figure &figure, const Path &path, QSize size)
{
    checkFigureFormat(path);
    const std::string extension = extensionOf(path);
    if (extension == ".csv")
        return tableText(figure.figureTable(), ',');

    constexpr int pixelsPerInch = 96;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (extension == ".png") {
        QImage image(size * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        paintOn(image, figure, size, false);
        image.save(&buffer, "PNG");
    } else if (extension == ".svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setTitle("Alignscope figure");
        svg.setResolution(pixelsPerInch);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        paintOn(svg, figure, size, true);
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setCreator("Alignscope");
        pdf.setResolution(pixelsPerInch);
        pdf.setPageSize(QPageSize(QSizeF(size) / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintOn(pdf, figure, size, true);
    }
    return buffer.data().toStdString();
}

} // namespace alignscope

#include "widgets/plots/figure.h"

#include "core/data/error.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QScopeGuard>
#include <QSvgGenerator>
#include <qcustomplot.h>

namespace alignscope {
namespace {

constexpr int pixelsPerInch = 96;

void paintOn(QPaintDevice &device, Figure &figure, const FigureFormat &format, bool vectors)
{
    const auto restore = qScopeGuard([&figure, shown = figure.colours()] { figure.setColours(shown); });
    figure.setColours(format.colours);
    const double resolution = static_cast<double>(format.dotsPerInch) / pixelsPerInch;
    QCPPainter painter(&device);
    if (!vectors)
        painter.scale(resolution, resolution);
    painter.setMode(QCPPainter::pmVectorized, vectors);
    painter.setMode(QCPPainter::pmNoCaching);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.fillRect(QRect({}, format.size + QSize(1, 1)), format.colours.paper);
    figure.paintFigure(painter, format.size, resolution);
}

std::function<std::string()> asPng(Figure &figure, const FigureFormat &format)
{
    return [image = figureImage(figure, format)] {
        QBuffer buffer;
        if (!image.save(&buffer, "PNG"))
            throw std::bad_alloc();
        return buffer.data().toStdString();
    };
}

std::string asVectors(Figure &figure, const FigureFormat &format, bool isSvg)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (isSvg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setTitle("Alignscope figure");
        svg.setResolution(pixelsPerInch);
        svg.setSize(format.size);
        svg.setViewBox(QRect({}, format.size));
        paintOn(svg, figure, format, true);
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setCreator("Alignscope");
        pdf.setResolution(pixelsPerInch);
        pdf.setPageSize(QPageSize(QSizeF(format.size) / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintOn(pdf, figure, format, true);
    }
    return buffer.data().toStdString();
}

} // namespace

void Figure::setZoom(double zoom)
{
    if (std::exchange(m_zoom, zoom) != zoom)
        restyle();
}

void Figure::setColours(const Palette &colours)
{
    if (std::exchange(m_colours, colours) != colours)
        restyle();
}

QImage figureImage(Figure &figure, const FigureFormat &format)
{
    QImage image(format.size * format.dotsPerInch / pixelsPerInch, QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    paintOn(image, figure, format, false);
    image.setDotsPerMeterX(qRound(format.dotsPerInch / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

void checkFigureFormat(const Path &path)
{
    const std::string extension = extensionOf(path);
    if (extension != ".png" && extension != ".svg" && extension != ".pdf" && extension != ".csv")
        throw fileError(path, "the extension picks the format: use .png, .svg, .pdf or .csv");
}

std::function<std::string()> prepareFigure(Figure &figure, const Path &path, const FigureFormat &format)
{
    checkFigureFormat(path);
    const auto draw = [format, extension = extensionOf(path)](Figure &drawn) -> std::function<std::string()> {
        if (extension == ".csv")
            return [table = drawn.figureTable()] { return tableText(table, ','); };
        if (extension == ".png")
            return asPng(drawn, format);
        return [bytes = asVectors(drawn, format, extension == ".svg")] { return bytes; };
    };
    if (const std::shared_ptr<Figure> copy = figure.detached())
        return [draw, copy] { return draw(*copy)(); };
    return draw(figure);
}

} // namespace alignscope

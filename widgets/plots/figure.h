#pragma once

#include "core/io/streams/table.h"
#include "widgets/plots/palette.h"

#include <QImage>
#include <QSize>

#include <functional>
#include <memory>

class QCPPainter;

namespace alignscope {

/// A picture that can be exported.
class Figure
{
public:
    virtual ~Figure() = default;

    const Palette &colours() const { return m_colours; }
    /// Draws in these from now on. A new figure is light.
    void setColours(const Palette &colours);
    /// How many times their usual size its type and marks have on screen. Exports pay it no heed.
    double zoom() const { return m_zoom; }
    void setZoom(double zoom);

    /// `rasterScale` is the number of pixels for each of the painter's units, for parts that are drawn as a raster.
    virtual void paintFigure(QCPPainter &painter, QSize size, double rasterScale) = 0;
    /// The numbers behind the picture.
    virtual Table figureTable() const = 0;
    /// True while it has nothing to show.
    virtual bool isEmpty() const { return false; }

    /// A copy that any thread may draw, for a figure that takes long. Otherwise null.
    virtual std::shared_ptr<Figure> detached() const { return {}; }

protected:
    /// Called after the colours or the zoom have changed.
    virtual void restyle() { }

private:
    Palette m_colours = Palette::light();
    double m_zoom = 1;
};

/// Throws Error unless the extension is .png, .svg, .pdf or .csv.
void checkFigureFormat(const Path &path);

struct FigureFormat
{
    QSize size; ///< In 96ths of an inch, as on a screen.
    int dotsPerInch = 192; ///< Of a PNG, and of a raster within SVG or PDF.
    Palette colours = Palette::light();
};

/// On the GUI thread, unless the figure is a detached one. Throws std::bad_alloc for a picture that is too large.
QImage figureImage(Figure &figure, const FigureFormat &format);

/// Does what only the GUI thread can. The function that it returns gives the file's bytes on any thread, in the format
/// that the path's extension picks. Both throw Error, or std::bad_alloc for a picture that is too large.
std::function<std::string()> prepareFigure(Figure &figure, const Path &path, const FigureFormat &format);

} // namespace alignscope

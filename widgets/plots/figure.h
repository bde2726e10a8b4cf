#pragma once

#include "core/io/streams/table.h"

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

    virtual void paintFigure(QCPPainter &painter, QSize size) = 0;
    /// The numbers behind the picture.
    virtual Table figureTable() const = 0;
    /// True while it has nothing to show.
    virtual bool isEmpty() const { return false; }
    /// Takes up the theme's colours anew.
    virtual void restyle() { }
    /// A copy that any thread may draw, for a figure that takes long. Otherwise null.
    virtual std::shared_ptr<Figure> detached() const { return {}; }
};

/// Throws Error unless the extension is .png, .svg, .pdf or .csv.
void checkFigureFormat(const Path &path);

struct FigureFormat
{
    QSize size; ///< In 96ths of an inch, as on a screen.
    int dotsPerInch = 192; ///< Of a PNG, and of a raster within SVG or PDF.
    bool dark = false;
};

/// Does what only the GUI thread can. The function that it returns gives the file's bytes on any thread, in the format
/// that the path's extension picks.
std::function<std::string()> prepareFigure(Figure &figure, const Path &path, const FigureFormat &format);

/// The raster pixels for each of a painter's units that the figure now being drawn on this thread asks for.
double figureResolution();

} // namespace alignscope

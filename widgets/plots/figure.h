#pragma once

#include "core/io/table.h"

#include <QSize>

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
};

/// Throws Error unless the extension is .png, .svg, .pdf or .csv.
void checkFigureFormat(const Path &path);

/// The file's bytes, in the format that the path's extension picks. A PNG has twice as many pixels each way as `size`.
/// For the GUI thread only.
std::string renderFigure(Figure &figure, const Path &path, QSize size);

} // namespace alignscope

#pragma once

#include "core/analysis/mode_survey.h"
#include "widgets/plots/legend.h"

namespace alignscope {

/// A ModeSurvey made ready to draw: a tile for each mode, in which a source row always has the same colour.
class ModeBoard
{
public:
    /// Where the parts of one mode go.
    struct Tile
    {
        QRect frame;
        QRect cloud;
        QRect answer; ///< Empty if nothing is asked.
    };

    /// Looks at every value of a column, so make it in a job. `column` describes the rows, and may be empty.
    ModeBoard(Problem problem, ModeSurvey survey, std::string column);

    const Problem &problem() const { return m_problem; }
    const ModeSurvey &survey() const { return m_survey; }

    /// A row's label, after its value of that column if it has one. Cut to `width` in that font.
    QString nameOf(Side side, Index row, const QFontMetrics &metrics, int width) const;
    /// Whether the target's rows have values of that column, so that a person can answer by kind.
    bool namesKinds() const;
    /// Its MMD² and agreement.
    QString scoresOf(size_t mode) const;

    std::vector<Tile> tiles(QSize size) const;
    /// `question` may be null. `rasterScale` is as for Figure::paintFigure(). The answers' places stay empty.
    void paint(QPainter &painter, QSize size, double rasterScale, const Question *question,
               const Palette &colours) const;

private:
    bool colourByCategory();
    void colourByPlace();
    QPointF pixelOf(size_t mode, Side side, Index place, const QRectF &cloud) const;
    QImage drawCloud(size_t mode, QSize size, double rasterScale, const Palette &colours) const;
    void paintHeading(QPainter &painter, size_t mode, const Tile &tile, const Palette &colours) const;

    Problem m_problem;
    ModeSurvey m_survey;
    std::string m_column;
    std::vector<QColor> m_sourceColours; ///< Of the survey's source rows.
    Legend m_legend;
    QRectF m_extent; ///< Holds all but the outliers of every mode.
};

} // namespace alignscope

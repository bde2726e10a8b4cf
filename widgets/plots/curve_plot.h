#pragma once

#include "widgets/plots/plot.h"

namespace alignscope {

/// Named series over a run's time, with the changes of stage marked.
class CurvePlot : public Plot
{
    Q_OBJECT

public:
    enum class Scale {
        Separate, ///< Each series has an axis of its own, in its colour.
        Percent, ///< Fractions, on one axis.
        Logarithmic, ///< On one axis.
    };

    explicit CurvePlot(Scale scale, QWidget *parent = nullptr);

    void clear();
    /// Series appear as they are first named.
    void addPoint(const QString &name, qint64 step, double seconds, double value);
    void markStage(const QString &title, double seconds);
    /// A level to compare with, drawn dashed across the plot.
    void setLevel(const QString &name, double value);
    /// Fits the axes to the data and to a run that has lasted `seconds`, and redraws.
    void showUpTo(double seconds);

    Table figureTable() const override;

protected:
    void paintBehind(QPainter &painter) override;
    void paintInFront(QPainter &painter) override;

private:
    struct Series
    {
        QString name;
        QCPGraph *graph = nullptr;
        QList<qint64> steps;
    };

    struct Mark
    {
        QString name;
        double place = 0;
    };

    Series &seriesNamed(const QString &name);
    void fitValueAxes();

    Scale m_scale;
    QList<Series> m_series;
    QList<Mark> m_stages;
    QList<Mark> m_levels;
};

} // namespace alignscope

#pragma once

#include "core/align/run_record.h"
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
    /// Shows the series over the log's time. Between two calls of clear(), they may only grow.
    void showCurves(const std::vector<RunLog::Series> &curves, const RunLog &log);
    /// A line at that moment, or none.
    void setPlayhead(std::optional<double> seconds);
    /// A level to compare with, drawn dashed across the plot.
    void setLevel(const QString &name, double value);
    Table figureTable() const override;

protected:
    void restyle() override;
    void refitToShownEntries() override { refresh(); }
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
    void addSample(Series &series, const RunLog::Sample &sample);
    void refresh();
    void fitValueAxes();

    Scale m_scale;
    QList<Series> m_series;
    QList<Mark> m_stages;
    QList<Mark> m_levels;
    std::optional<double> m_playhead;
};

} // namespace alignscope

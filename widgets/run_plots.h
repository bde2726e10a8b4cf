#pragma once

#include "core/align/observer.h"
#include "core/experiments/scoring.h"

#include <QWidget>

namespace alignscope {

class BinPlot;
class Card;
class CurvePlot;

/// A place in a run.
struct Moment
{
    Index step = 0;
    double seconds = 0; ///< Of work, without pauses.
};

/// The row of a run's plots: losses, then precision and its bins, or for generated data the error.
class RunPlots : public QWidget
{
    Q_OBJECT

public:
    explicit RunPlots(QWidget *parent = nullptr);

    void setData(const Dataset &dataset);
    void setBaseline(const Scores &scores);
    /// Forgets the run, but not the baseline.
    void clear();

    void addStep(const StepReport &report, double seconds);
    void addScores(const Scores &scores, Moment moment);
    /// Shows what was added.
    void refresh();
    /// Says so if the finished run had nothing to plot.
    void finish();

private:
    void drawLevels();

    CurvePlot *m_losses;
    CurvePlot *m_precision;
    CurvePlot *m_error;
    BinPlot *m_bins;
    Card *m_precisionCard;
    Card *m_errorCard;
    Card *m_binsCard;

    bool m_hasTest = false;
    std::optional<double> m_noiseFloor;
    Scores m_baseline;
    std::vector<FrequencyBin> m_latestBins;
    std::pair<Index, std::string> m_stage;
    double m_seconds = 0;
};

} // namespace alignscope

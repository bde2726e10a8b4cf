#pragma once

#include "core/workflow/scoring.h"

#include <QObject>

#include <optional>

namespace alignscope {

class BinPlot;
class Card;
class CurvePlot;

/// A run's three cards: losses, then precision or for generated data the error, and precision by frequency.
class RunPlots : public QObject
{
    Q_OBJECT

public:
    explicit RunPlots(QObject *parent = nullptr);

    /// Whoever lays them out owns them.
    Card *trainingCard() const { return m_trainingCard; }
    Card *scoreCard() const { return m_scoreCard; }
    Card *binsCard() const { return m_binsCard; }

    void setData(const Dataset &dataset);
    /// Forgets the run, but not the baseline.
    void clear();
    /// Between two calls of clear(), the log may only grow.
    void showLog(const RunLog &log, bool finished);
    void showScores(const Scores &scores);
    void setBaseline(const Scores &scores);
    void setPlayhead(std::optional<double> seconds);

private:
    void drawBaseline();

    CurvePlot *m_losses;
    CurvePlot *m_precision;
    CurvePlot *m_error;
    BinPlot *m_bins;
    Card *m_trainingCard;
    Card *m_scoreCard;
    Card *m_binsCard;
    bool m_hasTest = false;
    std::optional<double> m_noiseFloor;
    Scores m_baseline;
    std::vector<FrequencyBin> m_latestBins;
};

} // namespace alignscope

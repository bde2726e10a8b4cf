#pragma once

#include "core/workflow/scoring.h"

#include <QObject>

#include <optional>

namespace alignscope {

class Card;
class CurvePlot;

/// A run's two cards of curves: its losses, and its precision or, for generated data, its error.
class RunPlots : public QObject
{
    Q_OBJECT

public:
    explicit RunPlots(QObject *parent = nullptr);

    /// Whoever lays them out owns them. The second is hidden while there is nothing to score on.
    Card *trainingCard() const { return m_trainingCard; }
    Card *scoreCard() const { return m_scoreCard; }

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

    Card *m_trainingCard;
    Card *m_scoreCard;

    Terms m_terms;
    bool m_hasTest = false;
    std::optional<double> m_noiseFloor;
    Scores m_baseline;
};

} // namespace alignscope

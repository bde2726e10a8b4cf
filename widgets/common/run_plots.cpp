#include "widgets/common/run_plots.h"

#include "core/data/text.h"
#include "widgets/common/card.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/curve_plot.h"

#include <cmath>

namespace alignscope {

RunPlots::RunPlots(QObject *parent)
    : QObject(parent), m_losses(new CurvePlot(CurvePlot::Scale::Separate)),
      m_precision(new CurvePlot(CurvePlot::Scale::Percent)), m_error(new CurvePlot(CurvePlot::Scale::Logarithmic)),
      m_trainingCard(new Card("Loss", m_losses)), m_scoreCard(new Card({}, m_precision))
{
    m_losses->setObjectName("losses");
    m_precision->setObjectName("precision");
    m_error->setObjectName("error");
    m_scoreCard->addContent(m_error);
    setData({});
}

void RunPlots::setData(const Dataset &dataset)
{
    m_hasTest = !dataset.test.pairs.empty();
    m_noiseFloor = dataset.heldOut ? std::optional(dataset.heldOut->noiseFloor) : std::nullopt;
    m_terms = dataset.problem.source ? termsFor(*dataset.problem.source, *dataset.problem.target) : Terms();
    m_baseline = {};
    m_scoreCard->showContent(dataset.heldOut ? m_error : m_precision);
    m_scoreCard->setHidden(!m_hasTest && !m_noiseFloor);
    clear();
}

void RunPlots::setBaseline(const Scores &scores)
{
    m_baseline = scores;
    drawBaseline();
}

void RunPlots::drawBaseline()
{
    if (m_noiseFloor)
        m_error->setLevel("Noise floor", *m_noiseFloor);
    if (m_baseline.error)
        m_error->setLevel("Least squares", *m_baseline.error);
}

void RunPlots::clear()
{
    for (CurvePlot *plot : {m_losses, m_precision, m_error})
        plot->clear();
    drawBaseline();
    m_scoreCard->setTitle(m_noiseFloor ? "Held-out error" : "Precision");
    m_losses->setPlaceholder("Each loss is drawn here as the map trains.");
    m_error->setPlaceholder("This shows how near the noise floor the map gets.");
    m_precision->setPlaceholder(plainText(concat("This shows how many test ", m_terms.row, "s come out right.")));
}

void RunPlots::showLog(const RunLog &log, bool finished)
{
    m_losses->showCurves(log.training, log);
    if (!log.training.empty() || finished)
        m_losses->setPlaceholder(log.training.empty() ? "This map took no training steps, so it has no curve." : "");
    CurvePlot *scores = m_noiseFloor ? m_error : m_precision;
    scores->showCurves(log.scores, log);
    if (!log.scores.empty() || (finished && m_hasTest))
        scores->setPlaceholder(log.scores.empty() ? "This map was not scored as it trained." : "");
}

void RunPlots::showScores(const Scores &scores)
{
    if (scores.precision) {
        m_scoreCard->setTitle(QString::fromStdString("Precision@1: " + percentText(scores.precision->overall.at1)));
    }
    if (scores.error && std::isfinite(*scores.error))
        m_scoreCard->setTitle(QString("Held-out error: %1").arg(*scores.error, 0, 'g', 3));
}

void RunPlots::setPlayhead(std::optional<double> seconds)
{
    for (CurvePlot *plot : {m_losses, m_precision, m_error})
        plot->setPlayhead(seconds);
}

} // namespace alignscope

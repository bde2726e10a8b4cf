#include "widgets/run_plots.h"

#include "core/data/text.h"
#include "widgets/card.h"
#include "widgets/parts.h"
#include "widgets/plots/bin_plot.h"
#include "widgets/plots/curve_plot.h"

namespace alignscope {

RunPlots::RunPlots(QWidget *parent)
    : QWidget(parent), m_losses(new CurvePlot(CurvePlot::Scale::Separate)),
      m_precision(new CurvePlot(CurvePlot::Scale::Percent)), m_error(new CurvePlot(CurvePlot::Scale::Logarithmic)),
      m_bins(new BinPlot), m_precisionCard(new Card({}, m_precision)), m_errorCard(new Card({}, m_error)),
      m_binsCard(new Card("Precision@1 by frequency", m_bins))
{
    m_losses->setObjectName("losses");
    m_precision->setObjectName("precision");
    m_error->setObjectName("error");
    auto *layout = row({});
    layout->addWidget(new Card("Training", m_losses), 6);
    layout->addWidget(m_precisionCard, 5);
    layout->addWidget(m_errorCard, 6);
    layout->addWidget(m_binsCard, 4);
    setLayout(layout);
    setData({});
}

void RunPlots::setData(const Dataset &dataset)
{
    m_hasTest = !dataset.test.pairs.empty();
    m_noiseFloor = dataset.heldOut ? std::optional(dataset.heldOut->noiseFloor) : std::nullopt;
    m_baseline = {};
    m_errorCard->setVisible(dataset.heldOut.has_value());
    m_precisionCard->setVisible(!dataset.heldOut);
    m_binsCard->setVisible(!dataset.heldOut);
    clear();
}

void RunPlots::setBaseline(const Scores &scores)
{
    m_baseline = scores;
    drawLevels();
    refresh();
}

void RunPlots::drawLevels()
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
    m_latestBins.clear();
    m_stage = {};
    m_seconds = 0;
    drawLevels();
    m_precisionCard->setTitle("Precision");
    m_errorCard->setTitle("Squared error on held-out rows");
    m_losses->setPlaceholder("Press Start to see each loss fall.");
    m_error->setPlaceholder("Press Start to see how near the noise floor the map gets.");
    m_precision->setPlaceholder(m_hasTest ? "Press Start to see how many test words come out right."
                                          : "Choose a test file on the left to see precision as the map trains.");
    m_bins->setPlaceholder(m_hasTest ? "Common and rare words will be compared here."
                                     : "With a test file, common and rare words are compared here.");
}

void RunPlots::addStep(const StepReport &report, double seconds)
{
    // A stage is known by its first step, and began when the step before that ended.
    if (const std::pair stage(report.stageIndex, report.stage); stage != std::exchange(m_stage, stage)) {
        for (CurvePlot *plot : {m_losses, m_precision, m_error})
            plot->markStage(QString::fromStdString(report.stage), m_seconds);
    }
    m_seconds = seconds;
    for (const auto *scalars : {&report.losses, &report.scores}) {
        for (const Scalar &scalar : *scalars) {
            m_losses->addPoint(QString::fromStdString(scalar.name), report.step, seconds, scalar.value);
            m_losses->setPlaceholder({});
        }
    }
}

void RunPlots::addScores(const Scores &scores, Moment moment)
{
    m_seconds = std::max(m_seconds, moment.seconds);
    if (scores.precision) {
        const Precision &overall = scores.precision->overall;
        m_precision->addPoint("@1", moment.step, moment.seconds, overall.at1);
        m_precision->addPoint("@5", moment.step, moment.seconds, overall.at5);
        m_precision->addPoint("@10", moment.step, moment.seconds, overall.at10);
        m_precision->setPlaceholder({});
        m_precisionCard->setTitle(QString::fromStdString("Precision@1: " + percentText(overall.at1)));
        m_latestBins = scores.precision->bins;
    }
    if (scores.error && std::isfinite(*scores.error)) {
        m_error->addPoint("Mean, per coordinate", moment.step, moment.seconds, *scores.error);
        m_error->setPlaceholder({});
        m_errorCard->setTitle(QString("Squared error on held-out rows: %1").arg(*scores.error, 0, 'g', 3));
    }
    refresh();
}

void RunPlots::refresh()
{
    for (CurvePlot *plot : {m_losses, m_precision, m_error})
        plot->showUpTo(m_seconds);
    if (!m_latestBins.empty()) {
        m_bins->setBins(m_latestBins, m_baseline.precision ? m_baseline.precision->bins : std::vector<FrequencyBin>());
        m_bins->setPlaceholder({});
    }
}

void RunPlots::finish()
{
    if (!m_losses->placeholder().isEmpty())
        m_losses->setPlaceholder("This run took no training steps, so it has no curve.");
}

} // namespace alignscope

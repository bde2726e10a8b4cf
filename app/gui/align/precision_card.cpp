#include "app/gui/align/precision_card.h"

#include "app/gui/align/test_rows_view.h"
#include "core/data/text.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/bin_plot.h"
#include "widgets/tables/sheet_view.h"

#include <QComboBox>

namespace alignscope {

PrecisionCard::PrecisionCard(Session &session, AtlasController &atlas, QWidget *parent)
    : TabbedCard("Precision", parent), m_session(session), m_rows(new TestRowsView(session)), m_breakdown(session),
      m_regions(session, atlas), m_ranks(makeLabel({}, "hint"))
{
    addView("Rows", m_rows);
    addView("Groups", m_breakdown.plot(), m_breakdown.choice());
    addView("Regions", m_regions.table(), m_regions.levelChoice());
    m_ranks->setObjectName("ranks");
    m_ranks->setContentsMargins(spacing, 0, spacing, 2);
    m_ranks->setToolTip(
        plainTooltip("MRR: the mean reciprocal rank of the true partner. 1 is perfect.\nFOSCTTM: the fraction of "
                     "samples closer than the true match. 0 is perfect, and 0.5 is chance."));
    addAbove(m_ranks);
    connect(&session, &Session::loaded, this, &PrecisionCard::showData);
    connect(&session, &Session::currentChanged, this, &PrecisionCard::showScores);
    connect(&session.history(), &RunHistory::scoresChanged, this, &PrecisionCard::showScores);
    showScores();
}

bool PrecisionCard::isBusy() const
{
    return m_rows->isBusy() || m_breakdown.isBusy();
}

void PrecisionCard::showData()
{
    if (const bool hasTest = !m_session.data()->test.pairs.empty(); std::exchange(m_hasTest, hasTest) != hasTest)
        chooseView(hasTest ? static_cast<QWidget *>(m_rows) : m_regions.table());
    offerView(m_rows, m_hasTest);
    offerView(m_breakdown.plot(), m_hasTest);
    showScores();
    Q_EMIT named(m_hasTest ? "Precision" : "Regions");
}

void PrecisionCard::showScores()
{
    const RunPtr &run = m_session.current();
    const Scores *scores = run ? m_session.history().scoresOf(run->number) : nullptr;
    const RankedEvaluation *ranks = run ? m_session.history().ranksOf(run->number) : nullptr;
    setTitle(!m_hasTest ? "Regions of the atlas"
                 : scores != nullptr && scores->precision
                 ? plainText("Precision@1: " + percentText(scores->precision->overall.at1))
                 : "Precision");
    m_ranks->setVisible(ranks != nullptr);
    if (ranks != nullptr)
        m_ranks->setText(
            QString("MRR %1    FOSCTTM %2").arg(ranks->meanReciprocalRank, 0, 'f', 3).arg(ranks->foscttm, 0, 'f', 3));
}

} // namespace alignscope

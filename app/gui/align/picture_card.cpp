#include "app/gui/align/picture_card.h"

#include "core/analysis/likeness.h"
#include "widgets/clouds/replay_bar.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"
#include "widgets/modes/modes_view.h"
#include "widgets/plots/chart_grid.h"
#include "widgets/plots/landscape_plot.h"
#include "widgets/tables/runs_panel.h"
#include "widgets/tables/transfer_view.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QSpinBox>
#include <QToolButton>

namespace alignscope {

namespace {

/// Enough for a smooth curve, which takes a few tenths of a second.
constexpr Index rowsOfLargeLandscape = 1500;
constexpr int narrowestPicture = 480;

} // namespace

PictureCard::PictureCard(Session &session, QWidget *parent)
    : TabbedCard({}, parent), m_session(session), m_clouds(session), m_atlas(session), m_modesView(new ModesView),
      m_modes(session, *m_modesView), m_landscape(session, rowsOfLargeLandscape), m_diagnostics(new ChartGrid),
      m_runs(session), m_transferView(new TransferView), m_transfer(session, *m_transferView),
      m_diagnosticsRefresher(session.pool(), *m_diagnostics, [this] { diagnose(); })
{
    addView("Clouds", m_clouds.view(), m_clouds.controls());
    addView("Atlas", m_atlas.view(), m_atlas.controls());
    addView("Modes", m_modesView);
    addView("Landscape", m_landscape.plot(), makePlaneChoice());
    addView("Diagnostics", m_diagnostics);
    addView("Runs", m_runs.panel(), m_runs.curveChoice());
    addView("Transfer", m_transferView);
    // Between the setup and a panel that the user opened, its header is squeezed, and the window does not grow.
    setMinimumWidth(narrowestPicture);
    addAfterTabs(makeMoreButton());
    addBelow(m_clouds.replayBar());
    offerView(m_landscape.plot(), false);
    offerView(m_diagnostics, false);
    setNote("How does this space map to that one?\nChoose a source and a target, or drop them here, and both will be "
            "drawn.");

    connect(&m_transfer, &TransferController::resultChanged, this, [this] {
        m_clouds.colours().setTransfer(m_transfer.result());
        m_atlas.colours().setTransfer(m_transfer.result());
    });
    connect(&session, &Session::loaded, this, [this] { setNote({}); });
    connect(&session, &Session::currentChanged, this, [this] {
        m_diagnosticsRefresher.jobs().cancel();
        m_diagnosticsRefresher.invalidate();
        offerViews();
    });
    connect(&session.history(), &RunHistory::runsChanged, this, &PictureCard::offerViews);
    connect(this, &TabbedCard::viewChanged, this, &PictureCard::offerReplay);
    connect(&m_diagnosticsRefresher.jobs(), &JobQueue::failed, m_diagnostics, &ChartGrid::setPlaceholder);
    offerViews();
}

const std::vector<std::string> &PictureCard::viewNames()
{
    static const std::vector<std::string> names{"clouds",      "atlas",      "modes",   "landscape",
                                                "diagnostics", "comparison", "transfer"};
    return names;
}

QWidget *PictureCard::makePlaneChoice()
{
    QSpinBox *first = makeNumberBox("First component", 1, 999);
    QSpinBox *second = makeNumberBox("Second component", 2, 999);
    for (QSpinBox *box : {first, second})
        connect(box, &QSpinBox::valueChanged, this,
                [=, this] { m_landscape.setPlane(first->value() - 1, second->value() - 1); });
    return widgetWith(row({makeLabel("Turned in PC", "hint"), first, second}, 4));
}

QWidget *PictureCard::makeMoreButton()
{
    auto *menu = new QMenu(this);
    for (QWidget *one : views()) {
        QAction *action = menu->addAction(nameOf(one), this, [=, this] { chooseView(one); });
        connect(menu, &QMenu::aboutToShow, action, [=, this] { action->setVisible(!hasTab(one)); });
    }
    return makeMenuButton("More", menu);
}

void PictureCard::offerViews()
{
    const RunPtr &run = m_session.current();
    offerView(m_modesView, run && run->result.verdict.modes > 1);
    offerView(m_runs.panel(), m_session.history().runs().size() > 1);
    offerView(m_transferView, run && !m_transfer.usualColumn().empty());
    offerReplay();
}

void PictureCard::offerReplay()
{
    m_clouds.replayBar()->setVisible(hasReplay(m_session)
                                     && (view() == View::Clouds || view() == View::Atlas || view() == View::Landscape));
}

void PictureCard::showView(View view)
{
    chooseView(views().at(static_cast<int>(view)));
}

void PictureCard::showView(const std::string &name)
{
    if (const auto found = std::ranges::find(viewNames(), name); found != viewNames().end())
        showView(static_cast<View>(found - viewNames().begin()));
}

Animation PictureCard::replay(QSize size) const
{
    if (!m_session.current())
        throw Error("there is no finished run to replay");
    return replayFilm(m_session, content() == m_atlas.view() ? m_atlas.replayCamera() : m_clouds.replayCamera(), size);
}

bool PictureCard::isBusy() const
{
    return m_clouds.isBusy() || m_atlas.isBusy() || m_modes.isBusy() || m_transfer.isBusy() || m_landscape.isBusy()
        || m_diagnosticsRefresher.isBusy() || m_runs.isBusy();
}

void PictureCard::diagnose()
{
    const StudyPtr &study = m_session.currentStudy();
    m_diagnostics->setPlaceholder(study ? "Looking the map over…" : "Diagnostics come when a run has finished.");
    if (!study)
        return;
    m_diagnosticsRefresher.jobs().restart([=, this, data = m_session.data()](const JobQueue::Reply &reply) {
        const SpaceView space = study->space().first(studiedRows);
        const auto alike = likeness(data->problem, merged(data->problem.pairs, data->test.pairs), space);
        reply([this, alike, charts = alignscope::diagnose(study->problem(), study->mapping(), space)] {
            m_diagnostics->setCharts(charts, alike ? plainText(alike->text()) : QString());
        });
    });
}

void PictureCard::save(ViewState &state) const
{
    state["picture"] = viewNames()[static_cast<size_t>(view())];
    m_clouds.save(state);
    m_atlas.save(state);
    m_transfer.save(state);
}

void PictureCard::restore(const ViewState &state)
{
    if (state.contains("picture"))
        showView(state.at("picture"));
    m_clouds.restore(state);
    m_atlas.restore(state);
    m_transfer.restore(state);
}

} // namespace alignscope

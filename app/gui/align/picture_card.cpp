#include "app/gui/align/picture_card.h"

#include "core/analysis/comparison.h"
#include "core/analysis/likeness.h"
#include "core/analysis/plane_landscape.h"
#include "widgets/clouds/replay_bar.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"
#include "widgets/modes/modes_view.h"
#include "widgets/plots/chart_grid.h"
#include "widgets/plots/chart_plot.h"
#include "widgets/plots/landscape_plot.h"
#include "widgets/tables/transfer_view.h"

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QTabBar>

#include <array>

namespace alignscope {

PictureCard::PictureCard(Session &session, QWidget *parent)
    : Card({}, makeEmptyNote("Choose a source and a target on the left, and both will be drawn here."), parent),
      m_session(session), m_clouds(session), m_atlas(session), m_empty(content()), m_modesView(new ModesView),
      m_modes(session, *m_modesView), m_landscape(new LandscapePlot(-180)), m_diagnostics(new ChartGrid),
      m_comparison(new ChartPlot), m_transferView(new TransferView), m_transfer(session, *m_transferView),
      m_tabs(new QTabBar), m_first(makeNumberBox("First component", 1, 999)),
      m_second(makeNumberBox("Second component", 2, 999)),
      m_planeChoice(widgetWith(row({makeLabel("Turned in PC", "hint"), m_first, m_second, nullptr}, 4))),
      m_curve(makeChoice("Curve to compare", {})), m_curveChoice(widgetWith(row({m_curve, nullptr}))),
      m_landscapeRefresher(
          session.pool(), *m_landscape, [this] { computeLandscape(); }, JobQueue::Pace::Throttled),
      m_diagnosticsRefresher(session.pool(), *m_diagnostics, [this] { diagnose(); }),
      m_comparisonRefresher(session.pool(), *m_comparison, [this] { compare(); })
{
    for (const std::string &name : viewNames())
        m_tabs->addTab(plainText(name.substr(0, 1)).toUpper() + plainText(name.substr(1)));
    m_tabs->setProperty("role", "views");
    m_tabs->setAccessibleName("View");
    m_comparison->setObjectName("comparison");
    m_landscape->setReference("This map", 0);
    m_curve->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    replaceTitleWith(m_tabs);
    for (QWidget *choice : {m_planeChoice, m_curveChoice}) {
        choice->layout()->setContentsMargins(spacing, 4, 6, 4);
        addAbove(choice);
    }
    addAbove(m_clouds.controls());
    addAbove(m_atlas.controls());
    addBelow(m_clouds.replayBar());
    for (QWidget *view : std::initializer_list<QWidget *>{m_clouds.view(), m_atlas.view(), m_modesView, m_landscape,
                                                          m_diagnostics, m_comparison, m_transferView})
        addContent(view);
    connectViews();
    showChosenView();
}

const std::vector<std::string> &PictureCard::viewNames()
{
    static const std::vector<std::string> names{"clouds",      "atlas",      "modes",   "landscape",
                                                "diagnostics", "comparison", "transfer"};
    return names;
}

void PictureCard::connectViews()
{
    connect(&m_transfer, &TransferController::resultChanged, this, [this] {
        m_clouds.colours().setTransfer(m_transfer.result());
        m_atlas.colours().setTransfer(m_transfer.result());
    });
    connect(m_tabs, &QTabBar::currentChanged, this, &PictureCard::showChosenView);
    connect(&m_session, &Session::loaded, this, [this] {
        showChosenView();
        m_comparisonRefresher.invalidate();
    });

    const auto turnAnew = [this] {
        m_landscapeRefresher.jobs().cancel();
        m_landscapeRefresher.jobs().skipRest();
        m_landscape->setPlaceholder("Turning the map…");
        m_landscapeRefresher.invalidate();
    };
    for (QSpinBox *box : {m_first, m_second})
        connect(box, &QSpinBox::valueChanged, this, turnAnew);
    connect(&m_session, &Session::loaded, this, turnAnew);
    connect(&m_session, &Session::mappingChanged, this, [this](bool urgent) {
        if (urgent)
            m_landscapeRefresher.jobs().skipRest();
        m_landscapeRefresher.invalidate();
    });
    connect(&m_landscapeRefresher.jobs(), &JobQueue::failed, this, [this](const QString &message) {
        m_landscape->setPlaceholder(message.left(1).toUpper() + message.mid(1) + '.');
    });

    connect(&m_session, &Session::currentChanged, this, [this] {
        m_diagnosticsRefresher.jobs().cancel();
        m_diagnosticsRefresher.invalidate();
    });
    connect(&m_diagnosticsRefresher.jobs(), &JobQueue::failed, m_diagnostics, &ChartGrid::setPlaceholder);
    connect(&m_session.history(), &RunHistory::runsChanged, &m_comparisonRefresher, &ViewRefresher::invalidate);
    connect(m_curve, &QComboBox::textActivated, this, [this](const QString &curve) {
        m_chosenCurve = curve;
        m_comparisonRefresher.invalidate();
    });
}

void PictureCard::showView(View view)
{
    m_tabs->setCurrentIndex(static_cast<int>(view));
}

void PictureCard::showView(const std::string &name)
{
    if (const auto found = std::ranges::find(viewNames(), name); found != viewNames().end())
        showView(static_cast<View>(found - viewNames().begin()));
}

Animation PictureCard::replay() const
{
    if (!m_session.current())
        throw Error("there is no finished run to replay");
    return replayFilm(m_session, content() == m_atlas.view() ? m_atlas.replayCamera() : m_clouds.replayCamera());
}

bool PictureCard::isBusy() const
{
    return m_clouds.isBusy() || m_atlas.isBusy() || m_modes.isBusy() || m_transfer.isBusy()
        || m_landscapeRefresher.isBusy() || m_diagnosticsRefresher.isBusy() || m_comparisonRefresher.isBusy();
}

void PictureCard::showChosenView()
{
    const std::array<QWidget *, 7> views{m_clouds.view(), m_atlas.view(), m_modesView,   m_landscape,
                                         m_diagnostics,   m_comparison,   m_transferView};
    setTitle(m_tabs->tabText(m_tabs->currentIndex()));
    showContent(m_session.data() ? views[m_tabs->currentIndex()] : m_empty);
    m_clouds.controls()->setVisible(content() == m_clouds.view());
    m_atlas.controls()->setVisible(content() == m_atlas.view());
    m_clouds.replayBar()->setVisible(content() == m_clouds.view() || content() == m_atlas.view()
                                     || content() == m_landscape);
    m_planeChoice->setVisible(content() == m_landscape);
    m_curveChoice->setVisible(content() == m_comparison && m_curve->count() > 0);
}

void PictureCard::computeLandscape()
{
    m_landscapeRefresher.jobs().enqueueLatest([this, data = m_session.data(), mapping = m_session.mapping(),
                                               first = m_first->value() - 1,
                                               second = m_second->value() - 1](const JobQueue::Reply &reply) {
        reply([this, landscape = planeLandscape(data->problem, *mapping, first, second)] {
            m_landscape->setLandscape(landscape, 0);
        });
    });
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

void PictureCard::compare()
{
    const std::vector<RunPtr> &runs = m_session.history().runs();
    m_curve->clear();
    for (const std::string &name : curveNames(runs))
        m_curve->addItem(plainText(name));
    m_curve->setCurrentText(m_chosenCurve);
    showChosenView();
    if (m_curve->count() == 0) {
        m_comparisonRefresher.jobs().cancel();
        m_comparison->setPlaceholder("The curves of finished runs are overlaid here. The Runs panel queues several.");
        return;
    }
    m_comparisonRefresher.jobs().restart(
        [=, this, curve = m_curve->currentText().toStdString()](const JobQueue::Reply &reply) {
            reply([this, chart = overlay(runs, curve)] { m_comparison->setChart(chart); });
        });
}

void PictureCard::save(ViewState &state) const
{
    state["picture"] = viewNames()[m_tabs->currentIndex()];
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

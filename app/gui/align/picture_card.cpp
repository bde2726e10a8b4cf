#include "app/gui/align/picture_card.h"

#include "core/analysis/comparison.h"
#include "core/analysis/plane_landscape.h"
#include "widgets/clouds/replay_bar.h"
#include "widgets/common/builders.h"
#include "widgets/plots/chart_grid.h"
#include "widgets/plots/chart_plot.h"
#include "widgets/plots/landscape_plot.h"
#include "widgets/plots/theme.h"

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QTabBar>

#include <array>

namespace alignscope {

PictureCard::PictureCard(Session &session, QWidget *parent)
    : Card({}, makeEmptyNote("Choose a source and a target on the left, and both will be drawn here."), parent),
      m_session(session), m_clouds(session), m_empty(content()), m_landscape(new LandscapePlot(-180)),
      m_diagnostics(new ChartGrid), m_comparison(new ChartPlot), m_tabs(new QTabBar),
      m_first(makeNumberBox("First component", 1, 999)), m_second(makeNumberBox("Second component", 2, 999)),
      m_planeChoice(holding(row({makeLabel("Turned in PC", "hint"), m_first, m_second}, 4))),
      m_curve(makeChoice("Curve to compare", {})), m_turning(
                                                       *m_landscape, [this] { turn(); }, Worker::Pace::Live),
      m_diagnosing(*m_diagnostics, [this] { diagnose(); }), m_comparing(*m_comparison, [this] { compare(); })
{
    for (const char *name : {"Clouds", "Landscape", "Diagnostics", "Comparison"})
        m_tabs->addTab(name);
    m_tabs->setProperty("role", "views");
    m_tabs->setAccessibleName("View");
    m_comparison->setObjectName("comparison");
    m_landscape->setReference("This map", 0);
    m_curve->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    leadWith(m_tabs);
    addToHeader(m_planeChoice);
    addToHeader(m_curve);
    addAbove(m_clouds.controls());
    addBelow(m_clouds.replayBar());
    for (QWidget *view : std::initializer_list<QWidget *>{m_clouds.view(), m_landscape, m_diagnostics, m_comparison})
        addContent(view);
    connectViews();
    showChosenView();
}

void PictureCard::connectViews()
{
    connect(m_tabs, &QTabBar::currentChanged, this, &PictureCard::showChosenView);
    connect(&m_session, &Session::loaded, this, [this] {
        showChosenView();
        m_comparing.outdate();
    });

    const auto turnAnew = [this] {
        m_turning.worker().cancel();
        m_turning.worker().hurry();
        m_landscape->setPlaceholder("Turning the map…");
        m_turning.outdate();
    };
    for (QSpinBox *box : {m_first, m_second})
        connect(box, &QSpinBox::valueChanged, this, turnAnew);
    connect(&m_session, &Session::loaded, this, turnAnew);
    connect(&m_session, &Session::mappingChanged, this, [this](bool awaited) {
        if (awaited)
            m_turning.worker().hurry();
        m_turning.outdate();
    });
    connect(&m_turning.worker(), &Worker::failed, this, [this](const QString &message) {
        m_landscape->setPlaceholder(message.left(1).toUpper() + message.mid(1) + '.');
    });

    connect(&m_session, &Session::currentChanged, this, [this] {
        m_diagnosing.worker().cancel();
        m_diagnosing.outdate();
    });
    connect(&m_diagnosing.worker(), &Worker::failed, m_diagnostics, &ChartGrid::setPlaceholder);
    connect(&m_session.shelf(), &RunShelf::runsChanged, &m_comparing, &Follower::outdate);
    connect(m_curve, &QComboBox::activated, &m_comparing, &Follower::outdate);
}

void PictureCard::showView(View view)
{
    m_tabs->setCurrentIndex(view);
}

bool PictureCard::isBusy() const
{
    return m_clouds.isBusy() || m_turning.isBusy() || m_diagnosing.isBusy() || m_comparing.isBusy();
}

void PictureCard::showChosenView()
{
    const std::array<QWidget *, 4> views{m_clouds.view(), m_landscape, m_diagnostics, m_comparison};
    setTitle(m_tabs->tabText(m_tabs->currentIndex()));
    showContent(m_session.data() ? views[m_tabs->currentIndex()] : m_empty);
    m_clouds.controls()->setVisible(content() == m_clouds.view());
    m_clouds.replayBar()->setVisible(content() == m_clouds.view() || content() == m_landscape);
    m_planeChoice->setVisible(content() == m_landscape);
    m_curve->setVisible(content() == m_comparison && m_curve->count() > 0);
}

void PictureCard::turn()
{
    m_turning.worker().offer([this, data = m_session.data(), mapping = m_session.mapping(),
                              first = m_first->value() - 1,
                              second = m_second->value() - 1](const Worker::Reply &reply) {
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
    m_diagnosing.worker().replace([=, this](const Worker::Reply &reply) {
        reply([this,
               charts = alignscope::diagnose(study->problem(), study->mapping(), study->space().first(studiedRows))] {
            m_diagnostics->setCharts(charts);
        });
    });
}

void PictureCard::compare()
{
    const std::vector<RunPtr> &runs = m_session.shelf().runs();
    const QString chosen = m_curve->currentText();
    m_curve->clear();
    for (const std::string &name : curveNames(runs))
        m_curve->addItem(theme::plain(name));
    m_curve->setCurrentText(chosen);
    showChosenView();
    if (m_curve->count() == 0) {
        m_comparing.worker().cancel();
        m_comparison->setPlaceholder("The curves of finished runs are overlaid here. The Runs panel queues several.");
        return;
    }
    m_comparing.worker().replace([=, this, curve = m_curve->currentText().toStdString()](const Worker::Reply &reply) {
        reply([this, chart = overlay(runs, curve)] { m_comparison->setChart(chart); });
    });
}

void PictureCard::save(ViewState &state) const
{
    state["picture"] = title().toStdString();
    m_clouds.save(state);
}

void PictureCard::restore(const ViewState &state)
{
    for (int tab = 0; tab < m_tabs->count() && state.contains("picture"); ++tab) {
        if (m_tabs->tabText(tab).toStdString() == state.at("picture"))
            m_tabs->setCurrentIndex(tab);
    }
    m_clouds.restore(state);
}

} // namespace alignscope

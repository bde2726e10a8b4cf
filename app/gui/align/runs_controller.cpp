#include "app/gui/align/runs_controller.h"

#include "app/gui/align/run_sheet.h"
#include "core/analysis/comparison.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/chart_plot.h"
#include "widgets/tables/runs_panel.h"
#include "widgets/tables/sheet_view.h"

#include <QComboBox>

namespace alignscope {

RunsController::RunsController(Session &session)
    : m_session(session), m_panel(new RunsPanel), m_curve(makeChoice("Curve to compare", {})),
      m_refresher(session.pool(), *m_panel, [this] { overlayCurves(); })
{
    m_curve->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_curve->setPlaceholderText("No curves yet");
    connect(m_curve, &QComboBox::textActivated, this, [this](const QString &curve) {
        m_chosenCurve = curve;
        m_refresher.invalidate();
    });
    connect(&session, &Session::loaded, this, [this] {
        m_panel->showProblem({});
        m_refresher.invalidate();
    });
    connect(&session, &Session::currentChanged, this, &RunsController::list);
    connect(&session.history(), &RunHistory::scoresChanged, this, &RunsController::list);
    connect(&session.history(), &RunHistory::runsChanged, this, &RunsController::list);
    connect(&session.history(), &RunHistory::runsChanged, &m_refresher, &ViewRefresher::invalidate);
    connect(m_panel, &RunsPanel::deleted, this, [this](const std::vector<int> &numbers) {
        for (const int number : numbers)
            m_session.remove(number);
    });
    connect(m_panel, &RunsPanel::chosen, this, [this](int number) {
        m_panel->showProblem(m_session.trainer().isRunning() ? "Wait for the run that is training, or stop it." : "");
        m_session.makeCurrent(number);
    });
    list();
}

void RunsController::list()
{
    if (m_session.history().runs().empty())
        m_panel->table().setNote("Each run that finishes is listed here.");
    else
        m_panel->table().setSheet(std::make_shared<const Sheet>(runSheet(m_session.history(), m_session.current())));
}

void RunsController::overlayCurves()
{
    const std::vector<RunPtr> &runs = m_session.history().runs();
    m_curve->clear();
    for (const std::string &name : curveNames(runs))
        m_curve->addItem(plainText(name));
    if (m_curve->count() == 0) {
        m_refresher.jobs().cancel();
        m_panel->chart().setPlaceholder("The curves of finished runs are overlaid here.");
        return;
    }
    m_curve->setCurrentIndex(std::max(0, m_curve->findText(m_chosenCurve)));
    m_refresher.jobs().restart([=, this, curve = m_curve->currentText().toStdString()](const JobQueue::Reply &reply) {
        reply([this, chart = overlay(runs, curve)] { m_panel->chart().setChart(chart); });
    });
}

} // namespace alignscope

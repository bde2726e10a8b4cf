#include "app/gui/align/run_controls.h"

#include "core/data/text.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"

#include <QBoxLayout>

namespace alignscope {

RunControls::RunControls(Session &session, QWidget *last, QWidget *parent)
    : QWidget(parent), m_session(session), m_bar(new RunBar)
{
    auto *layout = row({m_bar, last});
    layout->setStretchFactor(m_bar, 1);
    setLayout(layout);

    const auto paused = [this] { return m_session.state() == RunState::Paused; };
    connect(m_bar, &RunBar::startClicked, this,
            [=, this] { paused() ? m_session.resume() : Q_EMIT startWanted(false); });
    connect(m_bar, &RunBar::stepClicked, this, [=, this] { paused() ? m_session.step() : Q_EMIT startWanted(true); });
    connect(m_bar, &RunBar::pauseClicked, &session, &Session::pause);
    connect(m_bar, &RunBar::stopClicked, &session, &Session::stop);
    connect(m_bar, &RunBar::resetClicked, &session, &Session::reset);
    connect(&session, &Session::stateChanged, this, &RunControls::showState);
    connect(&session.trainer(), &Trainer::stepped, this, &RunControls::showStep);
    connect(&session, &Session::loadProgressed, this, [this](double fraction) {
        if (m_session.state() == RunState::Loading)
            m_bar->setStatus(
                QString::fromStdString("Reading: "
                                       + progressText(fraction, static_cast<double>(m_loadClock.elapsed()) / 1000)),
                fraction);
    });
    showState(session.state());
}

void RunControls::showState(RunState state)
{
    m_bar->setState(state);
    m_loadClock.start();
    if (const RunPtr &run = m_session.current(); state == RunState::Finished) {
        const std::string time = durationText(run->log.end.seconds);
        const std::string how = !run->spec().mapFile.empty() ? "opened from " + run->spec().mapFile.filename().string()
            : run->result.stopped                            ? "stopped after " + time + ", with its best map kept"
                                                             : "done in " + time;
        m_bar->setStatus(plainText(concat("Run ", run->number, ", ", run->result.recipe.name, ": ", how)));
    } else if (state == RunState::Ready || state == RunState::NoData) {
        m_bar->setStatus(state == RunState::Ready ? "Ready to train" : "No data yet");
    } else if (state == RunState::Loading || state == RunState::Stopping || m_session.log().stages.empty()) {
        m_bar->setStatus(state == RunState::Loading        ? "Loading…"
                             : state == RunState::Stopping ? "Stopping…"
                                                           : "Starting…",
                         0);
    }
}

void RunControls::showStep(const StepReport &report)
{
    const std::string queue =
        m_session.waiting() > 0 ? concat(", then ", counted(static_cast<Index>(m_session.waiting()), "more run")) : "";
    if (m_session.state() == RunState::Running)
        m_bar->setStatus(QString::fromStdString(concat(
                             report.stage, ": ", progressText(report.progress, m_session.log().end.seconds), queue)),
                         report.progress);
    else if (m_session.state() == RunState::Paused)
        m_bar->setStatus(QString::fromStdString(concat(report.stage, ": paused after step ", report.step)),
                         report.progress);
}

} // namespace alignscope

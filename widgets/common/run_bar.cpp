#include "widgets/common/run_bar.h"

#include "widgets/common/builders.h"

#include <QProgressBar>

namespace alignscope {

RunBar::RunBar(QWidget *parent)
    : QWidget(parent), m_start(makeButton("Start", "play", "primary")), m_pause(makeButton("Pause", "pause")),
      m_step(makeButton("Step", "step")), m_stop(makeButton("Stop", "stop")), m_reset(makeButton("Reset", "reset")),
      m_progress(new QProgressBar), m_status(makeLabel({}, "lead"))
{
    const auto wire = [this](QPushButton *button, void (RunBar::*signal)(), const QKeySequence &key,
                             const QString &help) {
        button->setShortcut(key);
        button->setToolTip(help + " (" + key.toString() + ')');
        connect(button, &QPushButton::clicked, this, signal);
    };
    wire(m_start, &RunBar::startClicked, Qt::Key_F5, "Train from the beginning, or go on after a pause");
    wire(m_pause, &RunBar::pauseClicked, Qt::Key_F6, "Hold the run after its current step");
    wire(m_step, &RunBar::stepClicked, Qt::Key_F7, "Take one step");
    wire(m_stop, &RunBar::stopClicked, Qt::Key_F8, "End the run, and keep its best map so far");
    wire(m_reset, &RunBar::resetClicked, Qt::Key_F9, "Go back to the untrained map. Finished runs stay in the list");
    m_start->setMinimumWidth(96);
    m_progress->setTextVisible(false);
    m_progress->setRange(0, 1000);
    m_progress->setFixedSize(96, 6);
    m_status->setObjectName("status");
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto *layout = row({m_start, m_pause, m_step, m_stop, m_reset, m_progress}, 6);
    layout->insertSpacing(5, 8);
    layout->addWidget(m_status, 1);
    setLayout(layout);
    setState(RunState::NoData);
}

void RunBar::setState(RunState state)
{
    const bool idle = state == RunState::Ready || state == RunState::Finished;
    const bool active = state == RunState::Running || state == RunState::Paused;
    // Setting a button's text takes its shortcut away.
    const QKeySequence key = m_start->shortcut();
    m_start->setText(state == RunState::Paused ? "Resume" : "Start");
    m_start->setShortcut(key);
    m_start->setEnabled(idle || state == RunState::Paused);
    m_pause->setEnabled(state == RunState::Running);
    m_step->setEnabled(state == RunState::Ready || state == RunState::Paused);
    m_stop->setEnabled(active || state == RunState::Loading);
    m_reset->setEnabled(active || state == RunState::Finished);
    for (QPushButton *button : {m_pause, m_step, m_stop, m_reset})
        button->setVisible(button->isEnabledTo(this));
}

void RunBar::setStatus(const QString &text, std::optional<double> fraction)
{
    m_status->setText(text);
    m_progress->setVisible(fraction.has_value());
    m_progress->setValue(qRound(1000 * fraction.value_or(0)));
}

} // namespace alignscope

#pragma once

#include "app/gui/session/session.h"

#include <QElapsedTimer>
#include <QWidget>

namespace alignscope {

/// The strip above the panels: wires a RunBar to a session, and says what it is doing.
class RunControls : public QWidget
{
    Q_OBJECT

public:
    /// `last` goes at its right end.
    RunControls(Session &session, QWidget *last, QWidget *parent = nullptr);

Q_SIGNALS:
    void startWanted(bool stepOnce);

private:
    void showState(RunState state);
    void showStep(const StepReport &report);

    Session &m_session;
    RunBar *m_bar;
    QElapsedTimer m_loadClock;
};

} // namespace alignscope

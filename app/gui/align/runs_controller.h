#pragma once

#include "app/gui/jobs/view_refresher.h"
#include "app/gui/session/session.h"

class QComboBox;

namespace alignscope {

class RunsPanel;

/// Fills a RunsPanel with a session's finished runs, and makes them current or deletes them as the user says.
class RunsController : public QObject
{
    Q_OBJECT

public:
    explicit RunsController(Session &session);

    /// Whoever lays these two out owns them.
    RunsPanel *panel() const { return m_panel; }
    QComboBox *curveChoice() const { return m_curve; }
    bool isBusy() const { return m_refresher.isBusy(); }

private:
    void list();
    void overlayCurves();

    Session &m_session;
    RunsPanel *m_panel;
    QComboBox *m_curve;
    QString m_chosenCurve; ///< Empty until the user picks one.
    ViewRefresher m_refresher;
};

} // namespace alignscope

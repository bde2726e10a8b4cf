#pragma once

#include "app/gui/jobs/view_refresher.h"
#include "app/gui/session/session.h"

namespace alignscope {

class ModesView;

/// Fills a ModesView from the current run, and turns an answer into a pair and a fresh run of the same spec.
class ModesController : public QObject
{
    Q_OBJECT

public:
    ModesController(Session &session, ModesView &view, QObject *parent = nullptr);

    bool isBusy() const { return m_surveying.isBusy() || m_lookingUp.isBusy(); }

Q_SIGNALS:
    /// The receiver must add it to the session's corrections at once, since the run that follows is to have it.
    void pairAccepted(alignscope::RowPair pair);

private:
    void followCurrentRun();
    void survey();
    void answer(RowPair pair);
    void lookUpPartner(Index source, const QString &label);

    Session &m_session;
    ModesView &m_view;
    bool m_answering = false; ///< While an answer starts its run.
    ViewRefresher m_surveying;
    JobQueue m_lookingUp;
};

} // namespace alignscope

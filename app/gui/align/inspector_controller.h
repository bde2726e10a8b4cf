#pragma once

#include "app/gui/jobs/view_refresher.h"
#include "app/gui/session/session.h"

namespace alignscope {

class InspectorPanel;

/// Turns an InspectorPanel's searches into selections, and keeps its lists true to the selection and the map.
class Inspector : public QObject
{
    Q_OBJECT

public:
    Inspector(Session &session, InspectorPanel &panel, QObject *parent = nullptr);

    bool isBusy() const { return m_searching.isBusy() || m_listing.isBusy(); }
    /// Selects what the panel's field names.
    void search();

Q_SIGNALS:
    /// The nearest few on the other side.
    void neighboursFound(const std::vector<alignscope::SideRow> &neighbours);

private:
    void followSelection();
    void list();

    Session &m_session;
    InspectorPanel &m_panel;
    bool m_ownSelection = false;
    Worker m_searching;
    Follower m_listing;
};

} // namespace alignscope

#pragma once

#include "app/gui/jobs/view_refresher.h"
#include "app/gui/session/session.h"

namespace alignscope {

class InspectorPanel;

/// Turns an InspectorPanel's searches into selections, and keeps its lists up to date with the selection and the map.
class InspectorController : public QObject
{
    Q_OBJECT

public:
    InspectorController(Session &session, InspectorPanel &panel, QObject *parent = nullptr);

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
    bool m_ownSelection = false; ///< While a search sets the selection, which must not rewrite the field.

    JobQueue m_searching;
    ViewRefresher m_listing;
};

} // namespace alignscope

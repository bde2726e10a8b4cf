#pragma once

#include "app/gui/jobs/view_refresher.h"
#include "app/gui/session/session.h"

namespace alignscope {

class LandscapePlot;

/// Keeps a plot of the losses over the angle up to date with the map that a session shows, while it is in sight.
class LandscapeController : public QObject
{
    Q_OBJECT

public:
    /// It looks at that many rows of each side: fewer are rougher, and keep up with a run.
    LandscapeController(const Session &session, Index rows);

    /// Whoever lays it out owns it.
    LandscapePlot *plot() const { return m_plot; }
    /// The two principal components, from 0, in whose plane the map is turned. At first they are the leading two.
    void setPlane(Index first, Index second);
    bool isBusy() const { return m_refresher.isBusy(); }

private:
    void turnAnew();
    void compute();

    const Session &m_session;
    Index m_rows;
    std::pair<Index, Index> m_plane{0, 1};
    LandscapePlot *m_plot;
    ViewRefresher m_refresher;
};

} // namespace alignscope

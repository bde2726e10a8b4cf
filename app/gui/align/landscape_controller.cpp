#include "app/gui/align/landscape_controller.h"

#include "core/analysis/plane_landscape.h"
#include "widgets/plots/landscape_plot.h"

namespace alignscope {

LandscapeController::LandscapeController(const Session &session, Index rows)
    : m_session(session), m_rows(rows), m_plot(new LandscapePlot(-180)),
      m_refresher(session.pool(), *m_plot, [this] { compute(); }, JobQueue::Pace::Throttled)
{
    m_plot->callModesMinima();
    m_plot->setReference("This map", 0);
    connect(&session, &Session::loaded, this, &LandscapeController::turnAnew);
    connect(&session, &Session::mappingChanged, this, [this](bool urgent) {
        if (urgent)
            m_refresher.jobs().skipRest();
        m_refresher.invalidate();
    });
    connect(&m_refresher.jobs(), &JobQueue::failed, this, [this](const QString &message) {
        m_plot->setPlaceholder(message.left(1).toUpper() + message.mid(1) + '.');
    });
}

void LandscapeController::setPlane(Index first, Index second)
{
    m_plane = {first, second};
    turnAnew();
}

void LandscapeController::turnAnew()
{
    m_refresher.jobs().cancel();
    m_refresher.jobs().skipRest();
    m_plot->setPlaceholder("Turning the map…");
    m_refresher.invalidate();
}

void LandscapeController::compute()
{
    if (!m_session.data())
        return;
    m_refresher.jobs().enqueueLatest([this, data = m_session.data(), mapping = m_session.mapping(), plane = m_plane,
                                      rows = m_rows](const JobQueue::Reply &reply) {
        reply([this, landscape = planeLandscape(data->problem, *mapping, plane.first, plane.second, rows)] {
            m_plot->setLandscape(landscape, 0);
        });
    });
}

} // namespace alignscope

#pragma once

#include "app/gui/align/cloud_binding.h"
#include "app/gui/align/replay_film.h"

#include <array>
#include <memory>
#include <optional>

class QComboBox;
class QSpinBox;
class QCheckBox;

namespace alignscope {

class ReplayBar;

/// Keeps a CloudView up to date with a session, and holds its controls and its time slider.
class CloudController : public QObject
{
    Q_OBJECT

public:
    explicit CloudController(Session &session, QObject *parent = nullptr);

    /// Whoever lays these three out owns them.
    CloudView *view() const { return m_view; }
    QWidget *controls() const { return m_controls; }
    ReplayBar *replayBar() const { return m_replay; }

    ColourController &colours() { return m_binding.colours(); }
    ReplayCamera replayCamera() const;
    bool isBusy() const { return m_projecting.isBusy() || m_binding.isBusy(); }
    void save(ViewState &state) const;
    void restore(const ViewState &state);

Q_SIGNALS:
    /// The moment that is replayed, if it is not the end.
    void replayed(std::optional<double> seconds);
    void failed(const QString &message);

private:
    struct Projection;

    QWidget *makeControls();
    void showData(Session::Origin origin);
    void findAxes();
    void project(bool urgent);
    void showFrames(const CloudFramePtr &before, const CloudFramePtr &after, Index pairs, bool urgent);

    void offerReplay();
    void replay(int place);

    Session &m_session;
    CloudBinding m_binding;
    CloudView *m_view;
    ReplayBar *m_replay;
    QComboBox *m_arrangement;
    std::array<QSpinBox *, 3> m_components;
    QCheckBox *m_3d;
    QWidget *m_controls;
    std::shared_ptr<Projection> m_projection; ///< Used only by the jobs of m_projecting.
    bool m_framed = false; ///< The camera has been fitted to these axes.

    std::optional<std::pair<QPointF, double>> m_savedCamera;
    JobQueue m_projecting;
};

} // namespace alignscope

#pragma once

#include "app/gui/align/cloud_binding.h"
#include "app/gui/align/replay_film.h"
#include "app/gui/jobs/view_refresher.h"

#include <atomic>

class QCheckBox;
class QSpinBox;
class QToolButton;

namespace alignscope {

class Flight;

/// Keeps the atlas up to date with a session, while it is in sight.
///
/// The target is laid out alone first. Under a map that is untrained or still changing, the source's points fly over
/// that ground. Under a finished run's map both sides are laid out together. The session keeps the layouts.
class AtlasController : public QObject
{
    Q_OBJECT

public:
    explicit AtlasController(Session &session);

    /// Whoever lays these two out owns them.
    CloudView *view() const { return m_binding.view(); }
    QWidget *controls() const { return m_controls; }

    ColourController &colours() { return m_binding.colours(); }
    /// Of the current run. Null until it is finished.
    const AtlasPtr &atlas() const { return m_together.atlas; }
    /// Makes the atlas also while that widget is in sight. It must outlive every call but the destructor.
    void keepUpFor(QWidget &widget);
    /// Throws Error until the target has been laid out.
    ReplayCamera replayCamera() const;

    bool isBusy() const;
    void save(ViewState &state) const;
    void restore(const ViewState &state);

Q_SIGNALS:
    void atlasChanged();
    void failed(const QString &message);

private:
    /// A finished layout with all that is drawn of it.
    struct LaidOut
    {
        AtlasPtr atlas;
        std::shared_ptr<const WitnessField> witness;
        bool stopped = false;
    };
    /// The session's number for the layout of the target alone.
    static constexpr int targetAlone = 0;

    QWidget *makeControls();
    void showData(Session::Origin origin);
    void invalidate();
    /// Drops what was made of the session's layouts, and with `ground` that of the target alone too.
    void forget(bool ground);
    void keepLayoutsIf(const std::function<bool(const StoredLayouts::Entry &)> &test);

    void refresh();
    void layOut(int number);
    LayoutSettings watchedSettings(const JobQueue::Reply &reply, int number, const std::shared_ptr<bool> &stopped,
                                   std::uint64_t seed, const std::shared_ptr<std::atomic<bool>> &stopWanted);
    void adopt(int number, const LaidOut &result, const std::shared_ptr<Flight> &flight);
    void fly();
    void showTogether();
    void show(const CloudFramePtr &frame, AtlasMarks marks, std::chrono::milliseconds glide);
    void updateStopButton();
    bool showsFinishedMap() const { return m_session.current() && m_session.study() == m_session.currentStudy(); }
    const Verdict *verdict() const { return m_session.current() ? &m_session.current()->result.verdict : nullptr; }

    Session &m_session;
    CloudBinding m_binding;
    QSpinBox *m_seed;
    QCheckBox *m_shade;
    QToolButton *m_stop;
    QWidget *m_controls;

    LaidOut m_ground;
    std::shared_ptr<Flight> m_flight; ///< Used only by the jobs of m_flying.
    LaidOut m_together;
    RunPtr m_run; ///< Whose layout m_together is, or is going to be.
    bool m_layingOut = false;
    bool m_failed = false; ///< So that it does not try the same again.
    std::shared_ptr<std::atomic<bool>> m_stopWanted = std::make_shared<std::atomic<bool>>();

    ViewRefresher m_refresher;
    std::unique_ptr<ViewRefresher> m_otherRefresher;
    JobQueue m_flying;
};

} // namespace alignscope

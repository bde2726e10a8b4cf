#pragma once

#include "app/gui/run_feed.h"
#include "app/gui/worker.h"
#include "core/align/fit.h"
#include "core/experiments/shared_plane.h"
#include "widgets/run_bar.h"

#include <QTimer>

namespace alignscope {

using FitResultPtr = std::shared_ptr<const FitResult>;

/// One dataset and the run on it: loads, trains, projects and scores in workers, and signals plain values.
class Session : public QObject
{
    Q_OBJECT

public:
    explicit Session(QObject *parent = nullptr);
    ~Session() override;

    RunState state() const { return m_state; }
    /// Null until something is loaded.
    const DatasetPtr &data() const { return m_data; }
    /// The newest map: untrained, a snapshot, or the result's.
    const MappingPtr &mapping() const { return m_mapping; }
    /// Null unless the state is Finished.
    const FitResultPtr &result() const { return m_result; }
    /// How long the finished run worked, without its pauses.
    double runSeconds() const { return m_end.seconds; }
    /// True while anything is still to be delivered.
    bool isBusy() const;

    /// Stops any run. If loading fails or is stopped, the data and the result from before stay.
    void load(std::function<Dataset()> loader);
    /// With `held`, it pauses after the first step. Throws Error if the recipe cannot run on the data.
    void start(const Recipe &recipe, std::uint64_t seed, bool held = false);
    void pause();
    void resume();
    void step();
    /// Ends a run, keeping its best map so far, or gives up loading.
    void stop();
    /// Back to the untrained map.
    void reset();

Q_SIGNALS:
    void stateChanged(alignscope::RunState state);
    void loadProgressed(double fraction);
    void loaded(const std::shared_ptr<const alignscope::PlanePoints> &points, const alignscope::PlaneFrame &frame);
    void loadFailed(const QString &message);
    void baselineScored(const alignscope::Scores &scores);

    void cleared();
    void stepped(const std::vector<alignscope::RunNews::Step> &steps);
    void mappingChanged();
    void projected(const alignscope::PlaneFrame &frame);
    void scored(const alignscope::Scores &scores, alignscope::Moment moment);
    void finished();
    void runFailed(const QString &message);

private:
    void setState(RunState state);
    RunState restingState() const;
    void collectNews();
    void show(const MappingPtr &mapping, std::optional<Moment> moment, bool isFinal);
    void finish(const FitResultPtr &result);

    RunState m_state = RunState::NoData;
    DatasetPtr m_data;
    MappingPtr m_untrained;
    MappingPtr m_mapping;
    FitResultPtr m_result;
    std::shared_ptr<SharedPlane> m_plane; ///< Used on the projector's thread only.
    std::shared_ptr<Scorer> m_scorer; ///< And this on the scorer's.
    std::shared_ptr<RunFeed> m_feed; ///< Null unless a run is under way.
    Moment m_end;
    std::stop_source m_stopRun;
    QTimer m_newsTimer;

    Worker m_loading;
    Worker m_training;
    Worker m_projecting{Worker::Pace::Live};
    Worker m_scoring{Worker::Pace::Live};
};

} // namespace alignscope

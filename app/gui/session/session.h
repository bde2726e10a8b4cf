#pragma once

#include "app/gui/jobs/trainer.h"
#include "app/gui/session/run_history.h"
#include "core/analysis/map_study.h"
#include "core/io/stored/workspace_file.h"
#include "widgets/common/run_bar.h"
#include "widgets/common/selection.h"

#include <deque>
#include <memory>

namespace alignscope {

/// One dataset and the work on it: its runs, the current one, the corrections and the selection. Views follow its
/// signals.
class Session : public QObject
{
    Q_OBJECT

public:
    /// How data that were just loaded relate to the earlier ones.
    enum class Origin {
        Fresh, ///< Other vectors, with no runs yet.

        SameVectors, ///< Only the pair lists or the columns changed, so the runs stay.
        Restored, ///< From a workspace, with its runs.

    };

    explicit Session(JobPool &pool, QObject *parent = nullptr);

    JobPool &pool() const { return m_pool; }

    RunState state() const { return m_state; }
    /// Null until something is loaded. Its test pairs lack the source rows that the user gave a partner.
    const DatasetPtr &data() const { return m_data; }
    /// The nouns for these data.
    Terms terms() const { return m_data ? termsFor(*m_data->problem.source, *m_data->problem.target) : Terms(); }
    /// The column that describes rows in every view, or an empty name. It is one of describingColumns().
    const std::string &describingColumn() const { return m_describingColumn; }
    const std::vector<std::string> &describingColumns() const { return m_describingColumns; }
    const Inputs &inputs() const { return m_inputs; }
    const MappingPtr &untrained() const { return m_untrained; }
    /// The map that is shown: untrained, a snapshot, or the current run's.
    const MappingPtr &mapping() const { return m_mapping; }
    const StudyPtr &study() const { return m_study; }
    /// These two are null while a run trains, and before any has.
    const RunPtr &current() const { return m_current; }
    const StudyPtr &currentStudy() const { return m_currentStudy; }
    /// Of the run that trains, or else of the current one.
    const RunLog &log() const { return m_current ? m_current->log : m_trainer.log(); }
    const RunHistory &history() const { return m_history; }
    const Trainer &trainer() const { return m_trainer; }
    size_t waiting() const { return m_queue.size(); }
    const Corrections &corrections() const { return m_corrections; }
    /// For problemFor(): picks those of the given pairs that the shown map was trained on, and applies today's
    /// corrections. Without a run it picks all.
    RunSpec pairsOfShownRun() const;
    const SelectionPtr &selection() const { return m_selection; }
    const StoredLayouts &layouts() const { return m_layouts; }
    /// True while anything is still to be delivered.
    bool isBusy() const { return m_loading.isBusy() || m_trainer.isBusy() || m_history.isBusy(); }

    /// Stops any run, and waits for its best map, before it loads. If loading fails or is stopped, all that was there
    /// before stays. `saved` brings runs and corrections along.
    void load(const Inputs &inputs, const std::shared_ptr<const Workspace> &saved = {});
    /// Makes a saved map a run, without training.
    void openMap(const Path &path);

    /// Runs it after those that wait, with the corrections as they are now. With `stepOnce`, it pauses after the first
    /// step.
    void enqueue(Trainer::Order order, bool stepOnce = false);
    /// A key presses its button only after a delay, so each control does nothing in a state that it is not for.
    void pause();
    void resume();
    void step();
    /// Ends a run, keeping its best map so far, and drops those that wait. Or gives up loading.
    void stop();
    /// Back to the untrained map. Finished runs stay.
    void reset();

    /// Does nothing while a run trains.
    void makeCurrent(int number);
    void remove(int number);
    /// Shows that snapshot of the current run, or beyond the last one its map.
    void replay(size_t place);
    void setCorrections(Corrections corrections);
    void select(SelectionPtr selection);
    void setLayouts(StoredLayouts layouts);
    /// Ignores a name that is neither empty nor on offer.
    void describeBy(const std::string &column);

Q_SIGNALS:
    void stateChanged(alignscope::RunState state);
    void loadProgressed(double fraction);
    /// The last moment at which the earlier data and runs can be read.
    void aboutToReplaceData();
    void loaded(alignscope::Session::Origin origin);
    /// Loading failed or was stopped, so inputs() still describes the data.
    void loadAbandoned();
    /// The content hashes of inputs() are now known.
    void hashed();
    void loadFailed(const QString &message);
    void runFailed(const QString &message);
    /// A run has begun or finished, another is current, or none is.
    void currentChanged();
    /// `urgent` is false for the snapshots of a running fit, which views may skip.
    void mappingChanged(bool urgent);
    void correctionsChanged();
    void selectionChanged();
    void layoutsChanged();
    /// Not emitted for new data.
    void describingColumnChanged();

private:
    void setState(RunState state);
    RunState idleState() const;
    void startLoading(const Inputs &inputs, const std::shared_ptr<const Workspace> &saved);
    void continueAfterRun();
    void adopt(const Inputs &inputs, const DatasetPtr &data, const MappingPtr &untrained,
               const std::vector<std::string> &describing, Origin origin, const Workspace &saved);
    void offerDescribingColumns(const std::vector<std::string> &columns, const Problem &problem, Origin origin);
    void updateTestPairs();
    void startNext(bool stepOnce);
    void setCurrent(RunPtr run);
    void showMapping(const MappingPtr &mapping, bool urgent);

    JobPool &m_pool;
    RunState m_state = RunState::NoData;
    Inputs m_inputs;
    DatasetPtr m_loadedData; ///< With all its test pairs.
    DatasetPtr m_data;
    DatasetPtr m_trainedOn; ///< m_data as it was when the run began.
    RunSpec m_trainingSpec;
    std::function<void()> m_loadAfterRun;
    MappingPtr m_untrained;
    MappingPtr m_mapping;
    StudyPtr m_study;
    RunPtr m_current;
    StudyPtr m_currentStudy;
    Corrections m_corrections;
    std::vector<std::string> m_describingColumns;
    std::string m_describingColumn;
    SelectionPtr m_selection;
    StoredLayouts m_layouts;
    std::deque<Trainer::Order> m_queue;
    RunHistory m_history;
    Trainer m_trainer;
    JobQueue m_loading;
};

} // namespace alignscope

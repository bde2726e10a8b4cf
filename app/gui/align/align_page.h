#pragma once

#include "app/gui/align/dictionary_controller.h"
#include "app/gui/align/inspector_controller.h"
#include "app/gui/align/picture_card.h"
#include "app/gui/jobs/exporter.h"

#include <QWidget>

#include <functional>
#include <memory>

class QDockWidget;
class QPushButton;

namespace alignscope {

class BreakdownCard;
class DockArea;
class DriftCard;
struct DroppedFiles;
class FilesForm;
class MethodPanel;
class Notice;
class OptionForm;
class RunPlots;
class RunsPanel;
class TestRowsCard;
class VerdictNotice;

/// Where two spaces are aligned: wires a Session to the panels.
class AlignPage : public QWidget
{
    Q_OBJECT

public:
    /// The page's entries in the window's menus.
    struct Actions
    {
        QAction *undo;
        QAction *redo;
        QAction *continueTraining;
        QAction *find;
        QAction *deselect;
        QAction *copyCommand;
        QAction *openMap;
    };

    AlignPage(JobPool &pool, Exporter &exporter, QWidget *parent = nullptr);
    ~AlignPage() override;

    /// `then` is called once they are loaded.
    void open(const DatasetFiles &files, std::function<void()> then = {});
    void generate(const OptionValues &settings, std::function<void()> then = {});
    /// Shares dropped files out among the four kinds.
    void takeFiles(const DroppedFiles &dropped);
    void useRecipe(const Path &path);
    /// By a column's name or a built-in key. Says so if the loaded data have no such colouring.
    void colourBy(const QString &name);
    /// As an animation in the format that the extension picks, or says why it cannot.
    void saveReplay(const Path &path);
    /// Queues a run with the form's method and options, or says why it cannot. `from` is the run to continue, if any.
    void start(bool stepOnce = false, const RunPtr &from = {});

    Session &session() { return m_session; }
    MethodPanel &methodPanel() { return *m_method; }
    PictureCard &picture() { return *m_picture; }
    Notice &notice() { return *m_notice; }
    DockArea &docks() { return *m_docks; }
    const Actions &menuActions() const { return m_actions; }
    bool isBusy() const;

    ViewState viewState() const;
    void restoreView(const ViewState &state);

Q_SIGNALS:
    void failed(const QString &message);
    void statusPosted(const QString &status);

private:
    Actions makeActions();
    void layOut();
    void connectSession();
    void connectInputs();
    void connectRuns();
    void load(const Inputs &inputs, std::function<void()> then);
    void showInputs(const Inputs &inputs);
    void showLoadedInputs();
    void showLoadFailure(const QString &message);
    QString obstacleToRun() const;
    void enableActions();
    void queue(int seeds, const Indices &pairCounts);
    void saveTransfer();
    void copyCommand(const RunPtr &run);
    void showData(Session::Origin origin);
    void showCurrent();
    void showScores();
    void showFailure(const QString &heading, const QString &message);

    Exporter &m_exporter;
    Session m_session;
    QUndoStack m_undoStack;
    Actions m_actions;
    FilesForm *m_files;
    OptionForm *m_synthetic;
    MethodPanel *m_method;
    Notice *m_notice;
    VerdictNotice *m_verdict;
    PictureCard *m_picture;
    InspectorPanel *m_neighbours;
    DictionaryPanel *m_dictionary;
    TestRowsCard *m_testRows;
    DriftCard *m_drift;
    RunsPanel *m_runs;
    RunPlots *m_plots;
    BreakdownCard *m_breakdown;
    QPushButton *m_export;
    DockArea *m_docks = nullptr;
    QDockWidget *m_dictionaryDock = nullptr;
    std::unique_ptr<InspectorController> m_inspectorController;
    std::unique_ptr<DictionaryController> m_dictionaryController;
    std::function<void()> m_whenLoaded;
    JobQueue m_recipeReading;
};

} // namespace alignscope

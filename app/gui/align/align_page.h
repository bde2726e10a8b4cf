#pragma once

#include "app/gui/align/dictionary_controller.h"
#include "app/gui/align/inspector_controller.h"
#include "app/gui/align/picture_card.h"
#include "app/gui/jobs/exporter.h"

#include <QWidget>

#include <functional>
#include <memory>

class QPushButton;

namespace alignscope {

class DockArea;
class DriftCard;
class FilesForm;
class MethodPanel;
class Notice;
class OptionForm;
class RunPlots;
class RunsPanel;

/// Where two spaces are aligned: wires a Session to the panels.
class AlignPage : public QWidget
{
    Q_OBJECT

public:
    /// What the window's menus offer of it.
    struct Actions
    {
        QAction *undo;
        QAction *redo;
        QAction *goOn;
        QAction *find;
        QAction *deselect;
        QAction *copyCommand;
        QAction *openMap;
    };

    explicit AlignPage(Exporter &exporter, QWidget *parent = nullptr);
    ~AlignPage() override;

    /// `then` is called once they are loaded.
    void open(const DatasetFiles &files, std::function<void()> then = {});
    void generate(const OptionValues &settings, std::function<void()> then = {});
    /// Shares dropped files out among the four kinds.
    void takeFiles(const QStringList &paths);
    void useRecipe(const Path &path);
    /// With the form's method and options.
    void start(bool held = false, const RunPtr &from = {});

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
    void told(const QString &news);

private:
    Actions makeActions();
    void layOut();
    void connectSession();
    void connectInputs();
    void connectRuns();
    void load(const Inputs &inputs, std::function<void()> then);
    void showInputs(const Inputs &inputs);
    void queue(int seeds, const Indices &pairCounts);
    void copyCommand(const RunPtr &run);
    void showData();
    void showCurrent();
    void showScores();
    void showFailure(const QString &heading, const QString &message);

    Exporter &m_exporter;
    Session m_session;
    QUndoStack m_history;
    Actions m_actions;
    FilesForm *m_files;
    OptionForm *m_synthetic;
    MethodPanel *m_method;
    Notice *m_notice;
    Notice *m_verdict;
    PictureCard *m_picture;
    InspectorPanel *m_neighbours;
    DictionaryPanel *m_dictionary;
    DriftCard *m_drift;
    RunsPanel *m_runs;
    RunPlots *m_plots;
    QPushButton *m_export;
    DockArea *m_docks = nullptr;
    std::unique_ptr<Inspector> m_inspector;
    std::unique_ptr<Corrector> m_corrector;
    std::function<void()> m_whenLoaded;
};

} // namespace alignscope

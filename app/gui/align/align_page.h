#pragma once

#include "app/gui/align/fit_panels.h"
#include "app/gui/align/fit_setup.h"
#include "app/gui/align/picture_card.h"
#include "app/gui/jobs/exporter.h"

#include <QWidget>

#include <functional>
#include <memory>

class QPushButton;

namespace alignscope {

/// The page Fit, where two spaces are aligned: wires a Session to its setup, its picture and its panels.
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
    /// As a run on the loaded data, without training.
    void openMap(const Path &path);
    /// By a column's name or a built-in key. Says so if the loaded data have no such colouring.
    void colourBy(const QString &name);
    /// As an animation in the format that the extension picks, or says why it cannot.
    void saveReplay(const Path &path, QSize size = usualReplaySize);
    /// Queues a run with the form's method and options, or says why it cannot. `from` is the run to continue, if any.
    void start(bool stepOnce = false, const RunPtr &from = {});

    Session &session() { return m_session; }
    FitSetup &setup() { return m_setup; }
    MethodPanel &methodPanel() { return m_setup.methodPanel(); }
    PictureCard &picture() { return *m_picture; }
    Notice &notice() { return *m_notice; }
    DockArea &docks() { return m_panels->docks(); }
    const Actions &menuActions() const { return m_actions; }
    bool isBusy() const;

    ViewState viewState() const;
    void restoreView(const ViewState &state);

Q_SIGNALS:
    void failed(const QString &message);
    void statusPosted(const QString &status);
    /// Of the two files, as they are.
    void comparisonWanted();

private:
    Actions makeActions();
    void layOut();
    void connectSession();
    void connectPanels();
    void enableActions();
    void queue(int seeds, const Indices &pairCounts);
    void askAndSaveReplay();
    void saveTransfer();
    void copyCommand(const RunPtr &run);
    void showData(Session::Origin origin);
    void showRunWarnings();
    void showFailure(const QString &heading, const QString &message);

    Exporter &m_exporter;
    Session m_session;
    QUndoStack m_undoStack;
    Actions m_actions;
    Notice *m_notice;
    FitSetup m_setup;
    PictureCard *m_picture;
    std::unique_ptr<FitPanels> m_panels;
    QPushButton *m_export;
    std::function<void()> m_whenLoaded;
};

} // namespace alignscope

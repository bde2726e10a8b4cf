#pragma once

#include "app/gui/align/dictionary_controller.h"
#include "app/gui/align/inspector_controller.h"
#include "app/gui/align/landscape_controller.h"

class QDockWidget;

namespace alignscope {

class DockArea;
class DriftCard;
class PictureCard;
class PrecisionCard;
class RunPlots;
class VerdictNotice;

/// The column beside the picture: the verdict, a run's live plots, and the tables. Each is there only while the session
/// gives it something to show.
class FitPanels : public QObject
{
    Q_OBJECT

public:
    FitPanels(Session &session, PictureCard &picture, DictionaryPanel &dictionary, QUndoStack &undoStack);

    /// Holds the picture and all the panels. Whoever lays it out owns it, and must destroy it after this object.
    DockArea &docks() const { return *m_docks; }
    VerdictNotice &verdict() const { return *m_verdict; }
    void findLabel();
    bool isBusy() const;
    void save(ViewState &state) const;
    void restore(const ViewState &state);

Q_SIGNALS:
    void comparisonWanted();

private:
    DockArea *makeDocks(PictureCard &picture);
    void connectSession();
    void connectPicture(PictureCard &picture);
    void showData();
    void showCurrent();
    void showScores();
    void followState(RunState state);
    void offerPanels();

    Session &m_session;
    VerdictNotice *m_verdict;
    RunPlots *m_plots;
    LandscapeController m_landscape;
    InspectorPanel *m_inspector;
    InspectorController m_inspectorController;
    DictionaryPanel &m_dictionary;
    DictionaryController m_dictionaryController;
    PrecisionCard *m_precision;
    DriftCard *m_drift;
    DockArea *m_docks;
    bool m_training = false;
    QDockWidget *m_frontBeforeTraining = nullptr;
    bool m_triesCandidates = false; ///< The run that trains has reported some.
    bool m_pointWasPicked = false;
    bool m_sharesLabels = false;
};

} // namespace alignscope

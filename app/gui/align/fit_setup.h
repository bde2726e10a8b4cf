#pragma once

#include "app/gui/session/session.h"
#include "core/io/stored/join_workspace_file.h"

namespace alignscope {

struct DroppedFiles;
class FilesForm;
class MethodPanel;
class Notice;
class OptionForm;
class SetupFold;

/// The form of a fit: its files or generated data, which it loads into the session, and the method.
class FitSetup : public QObject
{
    Q_OBJECT

public:
    /// It adds the ways to go on to the notice that shows its failures.
    FitSetup(Session &session, Notice &notice);

    /// Whoever lays it out owns it.
    SetupFold &fold() const { return *m_fold; }
    MethodPanel &methodPanel() const { return *m_method; }

    void load(const Inputs &inputs);
    /// Empties the form for other files. What is loaded stays until they are.
    void beginAnew();
    /// Shares dropped files out among the four kinds.
    void takeFiles(const DroppedFiles &dropped);
    /// Why a run cannot start on what the form shows, or an empty string.
    QString obstacleToRun() const;
    /// Says so, by failed().
    void refuseRun();
    /// If both sides are the same rows of one file, says so, and offers to join its batches.
    void pointOutSameFile();

    bool isBusy() const { return m_recipeReading.isBusy(); }
    void save(ViewState &state) const;
    void restore(const ViewState &state);

Q_SIGNALS:
    /// The receiver must show it in the notice at once.
    void failed(const QString &heading, const QString &message);
    void joinWanted(const alignscope::JoinFiles &files);

private:
    void connectInputs();
    void showInputs(const Inputs &inputs);
    void showLoadedInputs();
    bool namesLoadedData() const;
    void showLoadFailure(const QString &message);
    void useRecipe(const Path &path);

    Session &m_session;
    Notice &m_notice;
    FilesForm *m_files;
    OptionForm *m_synthetic;
    MethodPanel *m_method;
    SetupFold *m_fold;
    JobQueue m_recipeReading;
};

} // namespace alignscope

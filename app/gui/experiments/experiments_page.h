#pragma once

#include "app/gui/session/session.h"
#include "core/sweep/sweep_results.h"

#include <QElapsedTimer>
#include <QWidget>

#include <array>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace alignscope {

class Card;
class ChartGrid;
class Exporter;
class Notice;
class OptionEditor;
class SetupFold;

/// Runs the papers' experiments, with their plots filling in, lists their methods, and shows a sweep's results as a
/// heat map.
class ExperimentsPage : public QWidget
{
    Q_OBJECT

public:
    /// The session's files can stand in for the sample.
    ExperimentsPage(const Session &session, Exporter &exporter, QWidget *parent = nullptr);

    void run(const std::string &name);
    void openSweep(const Path &path);
    bool isBusy() const { return m_jobs.isBusy(); }

Q_SIGNALS:
    void failed(const QString &message);
    /// One of the papers' methods, for a fit on the user's own data.
    void methodWanted(const std::string &method);

private:
    QLayout *makeForm();
    QWidget *makeMethodChoice();
    void setRunning(bool running, const QString &status);
    void showSweep();

    const Session &m_session;
    OptionEditor *m_choice;
    QComboBox *m_data;
    QCheckBox *m_full;
    QPushButton *m_run;
    QPushButton *m_stop;
    QLabel *m_status;
    Notice *m_notice;
    ChartGrid *m_charts;
    Card *m_card;
    std::array<QComboBox *, 3> m_axes; ///< Across, down, and the score.
    QWidget *m_sweepControls;
    SetupFold *m_fold;
    SweepResults m_sweep;
    Path m_scores;
    QElapsedTimer m_clock;
    JobQueue m_jobs;
};

} // namespace alignscope

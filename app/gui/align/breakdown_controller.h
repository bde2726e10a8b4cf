#pragma once

#include "app/gui/session/session.h"

class QComboBox;

namespace alignscope {

class BinPlot;

/// Precision@1 of the shown map and of least squares, by frequency or by any column of the source.
class BreakdownController : public QObject
{
    Q_OBJECT

public:
    explicit BreakdownController(Session &session);

    /// Whoever lays these two out owns them.
    BinPlot *plot() const { return m_plot; }
    QComboBox *choice() const { return m_choice; }

    bool isBusy() const { return m_jobs.isBusy(); }
    void save(ViewState &state) const;
    void restore(const ViewState &state);

private:
    void listChoices(Session::Origin origin);
    void chooseDescribingColumn();
    void regroup();
    void followCurrentRun();
    void draw();

    Session &m_session;
    BinPlot *m_plot;
    QComboBox *m_choice; ///< Its keys are "frequency", and "column:" with a name.
    std::optional<Evaluation> m_evaluation; ///< Of the current run, or of the latest snapshot.
    std::shared_ptr<const Grouping> m_groups; ///< Null for frequency, and until its job has ended.
    JobQueue m_jobs;
};

} // namespace alignscope

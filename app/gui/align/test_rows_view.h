#pragma once

#include "app/gui/jobs/view_refresher.h"
#include "app/gui/session/session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace alignscope {

class SheetView;

/// The rows of the test under a map, for a file.
Table testRowsTable(const MapStudy &study, const Lexicon &test);

/// The test rows with their expected and found answers under the current run, and which of them it fixed or broke
/// against another run.
class TestRowsView : public QWidget
{
    Q_OBJECT

public:
    explicit TestRowsView(Session &session, QWidget *parent = nullptr);

    bool isBusy() const { return m_listing.isBusy(); }

private:
    void connectSession();
    void listOtherRuns();
    void applyFilter();
    void list();

    Session &m_session;
    QLineEdit *m_filter;
    QComboBox *m_kind; ///< Each item holds its tags.
    QComboBox *m_other; ///< Each item holds a run's number, or 0.
    SheetView *m_table;
    QLabel *m_summary;
    ViewRefresher m_listing;
};

} // namespace alignscope

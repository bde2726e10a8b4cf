#pragma once

#include "app/gui/jobs/view_refresher.h"
#include "app/gui/session/session.h"
#include "widgets/tables/dictionary_panel.h"

#include <QUndoStack>

namespace alignscope {

/// Fills a DictionaryPanel from the current run, and turns what the user says there into corrections that can be
/// undone.
class DictionaryController : public QObject
{
    Q_OBJECT

public:
    DictionaryController(Session &session, DictionaryPanel &panel, QUndoStack &undoStack, QObject *parent = nullptr);

    bool isBusy() const { return m_listing.isBusy() || m_lookingUp.isBusy(); }
    void judge(const RowPairs &pairs, DictionaryPanel::Ruling ruling);

Q_SIGNALS:
    /// A title for the panel, such as "8,000 words, 3 accepted, 0 rejected".
    void summarised(const QString &text);

private:
    void list();
    bool labelsNameTheirRows(const RowPairs &pairs);
    void addTyped(const QString &source, const QString &target);

    Session &m_session;
    DictionaryPanel &m_panel;
    QUndoStack &m_undoStack;
    ViewRefresher m_listing;
    JobQueue m_lookingUp;
};

} // namespace alignscope

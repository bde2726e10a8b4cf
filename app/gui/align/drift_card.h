#pragma once

#include "app/gui/jobs/view_refresher.h"
#include "app/gui/session/session.h"
#include "widgets/common/card.h"

namespace alignscope {

class SheetView;

/// The shared labels that moved most under the current run's map.
class DriftCard : public Card
{
    Q_OBJECT

public:
    explicit DriftCard(Session &session, QWidget *parent = nullptr);

    bool isBusy() const { return m_listing.isBusy(); }

Q_SIGNALS:
    void comparisonWanted();

private:
    void list();

    Session &m_session;
    SheetView *m_table;
    QLabel *m_detail;
    ViewRefresher m_listing;
};

} // namespace alignscope

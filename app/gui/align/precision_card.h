#pragma once

#include "app/gui/align/breakdown_controller.h"
#include "app/gui/align/regions_controller.h"
#include "widgets/common/tabbed_card.h"

namespace alignscope {

class TestRowsView;

/// How the current run does on the test: in all, row by row, by group, and by region of the atlas. Without test pairs
/// it only lists the regions.
class PrecisionCard : public TabbedCard
{
    Q_OBJECT

public:
    PrecisionCard(Session &session, AtlasController &atlas, QWidget *parent = nullptr);

    BreakdownController &breakdown() { return m_breakdown; }
    bool isBusy() const;

Q_SIGNALS:
    /// What its panel is to be called for the data that were just loaded.
    void named(const QString &name);

private:
    void showData();
    void showScores();

    const Session &m_session;
    TestRowsView *m_rows;
    BreakdownController m_breakdown;
    RegionsController m_regions;
    QLabel *m_ranks;
    bool m_hasTest = true;
};

} // namespace alignscope

#pragma once

#include "app/gui/align/atlas_controller.h"
#include "widgets/common/card.h"

namespace alignscope {

class SheetView;

/// The atlas's regions with their precision, the worst first. Choosing some selects their rows.
class RegionsCard : public Card
{
    Q_OBJECT

public:
    RegionsCard(Session &session, AtlasController &atlas, QWidget *parent = nullptr);

private:
    void list();
    void selectChosenRegions();

    Session &m_session;
    const AtlasController &m_atlas;
    SheetView *m_table;
    QComboBox *m_level;
};

} // namespace alignscope

#pragma once

#include "app/gui/align/atlas_controller.h"

class QComboBox;

namespace alignscope {

class SheetView;

/// The atlas's regions with their precision, the worst first. Choosing some selects their rows.
class RegionsController : public QObject
{
    Q_OBJECT

public:
    RegionsController(Session &session, AtlasController &atlas);

    /// Whoever lays these two out owns them.
    SheetView *table() const { return m_table; }
    QComboBox *levelChoice() const { return m_level; }

private:
    void list();
    void selectChosenRegions();

    Session &m_session;
    const AtlasController &m_atlas;
    SheetView *m_table;
    QComboBox *m_level;
};

} // namespace alignscope

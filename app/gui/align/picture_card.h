#pragma once

#include "app/gui/align/atlas_controller.h"
#include "app/gui/align/cloud_controller.h"
#include "app/gui/align/landscape_controller.h"
#include "app/gui/align/modes_controller.h"
#include "app/gui/align/runs_controller.h"
#include "app/gui/align/transfer_controller.h"
#include "widgets/common/tabbed_card.h"

namespace alignscope {

class ChartGrid;

/// The large view of a session. The clouds and the atlas always have a tab; the modes, the runs and a transferred
/// column have one when there is something to see; and the others are under More.
class PictureCard : public TabbedCard
{
    Q_OBJECT

public:
    enum class View { Clouds, Atlas, Modes, Landscape, Diagnostics, Runs, Transfer };

    explicit PictureCard(Session &session, QWidget *parent = nullptr);

    /// As flags and workspaces spell them, in the order of View.
    static const std::vector<std::string> &viewNames();

    CloudController &clouds() { return m_clouds; }
    AtlasController &atlas() { return m_atlas; }
    ModesController &modes() { return m_modes; }
    RunsPanel &runsPanel() { return *m_runs.panel(); }
    const TransferController &transfer() const { return m_transfer; }
    TransferView &transferView() { return *m_transferView; }
    View view() const { return static_cast<View>(views().indexOf(chosenView())); }
    void showView(View view);
    /// Ignores a name that is not among viewNames().
    void showView(const std::string &name);
    /// The current run's replay: in the atlas if that is shown, and otherwise in the clouds. Throws Error if there is
    /// none.
    Animation replay(QSize size = usualReplaySize) const;
    bool isBusy() const;
    void save(ViewState &state) const;
    void restore(const ViewState &state);

private:
    QWidget *makePlaneChoice();
    QWidget *makeMoreButton();
    void offerViews();
    void offerReplay();
    void diagnose();

    const Session &m_session;
    CloudController m_clouds;
    AtlasController m_atlas;
    ModesView *m_modesView;
    ModesController m_modes;
    LandscapeController m_landscape;
    ChartGrid *m_diagnostics;
    RunsController m_runs;
    TransferView *m_transferView;
    TransferController m_transfer;
    ViewRefresher m_diagnosticsRefresher;
};

} // namespace alignscope

#pragma once

#include "app/gui/align/atlas_controller.h"
#include "app/gui/align/cloud_controller.h"
#include "app/gui/align/modes_controller.h"
#include "app/gui/align/transfer_controller.h"
#include "app/gui/jobs/view_refresher.h"
#include "widgets/common/card.h"

class QTabBar;

namespace alignscope {

class ChartGrid;
class ChartPlot;
class LandscapePlot;

/// The large view of a session: the clouds, the atlas, the modes, the landscape, the diagnostics, the runs' curves
/// together, or a transferred column.
class PictureCard : public Card
{
    Q_OBJECT

public:
    enum class View { Clouds, Atlas, Modes, Landscape, Diagnostics, Comparison, Transfer };

    explicit PictureCard(Session &session, QWidget *parent = nullptr);

    /// As flags and workspaces spell them, in the order of View.
    static const std::vector<std::string> &viewNames();

    CloudController &clouds() { return m_clouds; }
    AtlasController &atlas() { return m_atlas; }
    ModesController &modes() { return m_modes; }
    const TransferController &transfer() const { return m_transfer; }
    TransferView &transferView() { return *m_transferView; }
    void showView(View view);
    /// Ignores a name that is not among viewNames().
    void showView(const std::string &name);
    /// The current run's replay: in the atlas if that is shown, and otherwise in the clouds. Throws Error if there is
    /// none.
    Animation replay() const;
    bool isBusy() const;
    void save(ViewState &state) const;
    void restore(const ViewState &state);

private:
    void connectViews();
    void showChosenView();
    void computeLandscape();
    void diagnose();
    void compare();

    const Session &m_session;
    CloudController m_clouds;
    AtlasController m_atlas;
    QWidget *m_empty;
    ModesView *m_modesView;
    ModesController m_modes;
    LandscapePlot *m_landscape;
    ChartGrid *m_diagnostics;
    ChartPlot *m_comparison;
    TransferView *m_transferView;
    TransferController m_transfer;
    QTabBar *m_tabs;
    QSpinBox *m_first;
    QSpinBox *m_second;
    QWidget *m_planeChoice;
    QComboBox *m_curve;
    QWidget *m_curveChoice;
    QString m_chosenCurve; ///< Empty until the user picks one.
    ViewRefresher m_landscapeRefresher;
    ViewRefresher m_diagnosticsRefresher;
    ViewRefresher m_comparisonRefresher;
};

} // namespace alignscope

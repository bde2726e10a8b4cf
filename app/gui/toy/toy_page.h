#pragma once

#include "app/gui/toy/toy_lab.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QAction;
class QPushButton;

namespace alignscope {

class Card;
class Exporter;
class HeatMapPlot;
class LandscapePlot;
class Notice;
class SurfaceView;
class ToyControls;
class ToyView;

/// The toy lab: wires a ToyLab to its controls and its four views.
class ToyPage : public QWidget
{
    Q_OBJECT

public:
    static constexpr QSize usualRunSize{1000, 400};

    ToyPage(JobPool &pool, Exporter &exporter, QWidget *parent = nullptr);

    ToyControls &controls() { return *m_controls; }
    /// From the current angle, or from `count` evenly spaced ones.
    void train(int count);
    /// The current angle, or that of each run after several starts.
    const std::vector<double> &angles() const { return m_angles; }
    /// Exports the last run, of which there must be one: the points, where there is OpenGL, beside the landscape.
    void saveRun(const Path &path, QSize size = usualRunSize);
    /// Exports the toy as a web page for students.
    void saveWorksheet(const Path &path);
    /// Its settings and its angle, but no run.
    void saveWorkspace(const Path &path);
    void openWorkspace(const Path &path);
    /// The one that was last saved or opened, if any.
    const Path &workspacePath() const { return m_workspace; }
    bool isBusy() const { return m_lab.isBusy() || m_reading.isBusy(); }

Q_SIGNALS:
    void savingWanted();
    void failed(const QString &message);

private:
    void layOut();
    QWidget *makeCloudCard();
    QWidget *makeGridCard();
    QWidget *makeExportButton();
    void connectLab();
    void connectControls();

    void settingsChanged(const QString &name);
    void dragTo(double degrees);
    void endTraining(const QString &status);
    void showAngles();
    void showLandscape();
    void showGrid();
    void showTruth();
    void showFailure(const QString &message);
    void forgetRun();
    QImage drawFrame(const std::vector<double> &angles, QSize size);
    QString describeEnd() const;
    Options options() const;

    Exporter &m_exporter;
    ToyLab m_lab;
    ToyControls *m_controls;
    QPushButton *m_train;
    QPushButton *m_launch;
    QPushButton *m_stop;
    QAction *m_saveRun = nullptr;
    QCheckBox *m_supervised;
    QCheckBox *m_mirrored;
    QLabel *m_status;
    Notice *m_notice;
    ToyView *m_view = nullptr; ///< These two are null without OpenGL.
    SurfaceView *m_surface = nullptr;
    LandscapePlot *m_plot;
    HeatMapPlot *m_heatMap;
    QComboBox *m_gridChoice;

    std::vector<double> m_angles{130};
    std::vector<std::vector<double>> m_run; ///< The angles of the last run, frame by frame.
    int m_toyNumber = 0; ///< Rises whenever the views show another toy, so that an export notices.
    std::optional<Landscape> m_landscape;
    std::optional<std::array<LossGrid, 2>> m_scaleGrids;
    Path m_workspace;
    JobQueue m_reading;
};

} // namespace alignscope

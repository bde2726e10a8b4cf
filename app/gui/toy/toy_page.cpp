#include "app/gui/toy/toy_page.h"

#include "app/gui/jobs/exporter.h"
#include "core/data/synthetic.h"
#include "core/toy/toy_file.h"
#include "core/toy/toy_worksheet.h"
#include "widgets/common/builders.h"
#include "widgets/common/notice.h"
#include "widgets/common/setup_fold.h"
#include "widgets/common/tabbed_card.h"
#include "widgets/forms/file_filters.h"
#include "widgets/plots/heat_map_plot.h"
#include "widgets/plots/landscape_plot.h"
#include "widgets/toy/surface_view.h"
#include "widgets/toy/toy_controls.h"
#include "widgets/toy/toy_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QPainter>
#include <QScopeGuard>
#include <QToolButton>

namespace alignscope {
namespace {

constexpr int manyStarts = 36;
constexpr const char *invitation = "Drag the cloud or the curve to turn the map";

} // namespace

ToyPage::ToyPage(JobPool &pool, Exporter &exporter, QWidget *parent)
    : QWidget(parent), m_exporter(exporter), m_lab(pool), m_controls(new ToyControls),
      m_train(makeButton("Train", "play", "primary")),
      m_launch(makeButton(QString("Launch %1 starts").arg(manyStarts))), m_stop(makeButton("Stop", "stop")),
      m_supervised(makeSwitch("Supervised start", "Train on the pairs alone first, then on the blend")),
      m_mirrored(makeSwitch("Mirror", "Mirror the source before turning it: the other branch of the landscape")),
      m_status(makeLabel({}, "lead", true)), m_notice(new Notice(true)), m_plot(new LandscapePlot),
      m_heatMap(new HeatMapPlot), m_gridChoice(makeChoice({}, {})), m_reading(pool, Lane::Files)
{
    layOut();
    connectLab();
    connectControls();
    exporter.connectExportMenus(this);
    m_controls->choosePreset(toyPresets().front().name);
}

QWidget *ToyPage::makeCloudCard()
{
    if (!openGlProblem().isEmpty())
        return new Card("Points and witness", Card::withoutOpenGl("The points"));
    auto *card = new Card("Points and witness", m_view = new ToyView);
    QCheckBox *source = makeSwitch("Source", "Show the source where it began", true);
    QCheckBox *clouds = makeSwitch("Clouds", "Show the mapped source and the target", true);
    QCheckBox *witness =
        makeSwitch("Witness", "Show where the mapped source has too many points, and where too few", true);
    for (QCheckBox *box : {source, clouds, witness}) {
        connect(box, &QCheckBox::toggled, this,
                [=, this] { m_view->setLayers({source->isChecked(), clouds->isChecked(), witness->isChecked()}); });
    }
    card->addToHeader(makePopover("Display", column({source, clouds, witness}, 8)));
    connect(m_view, &ToyView::angleDragged, this, &ToyPage::dragTo);
    return card;
}

QWidget *ToyPage::makeGridCard()
{
    m_gridChoice->addItems({"Angle × kernel scale", "Angle × α"});
    m_gridChoice->setObjectName("grid");
    m_gridChoice->setAccessibleName("Second axis");
    m_heatMap->setPlaceholder("Computing…");
    auto *card = new TabbedCard;
    card->addView("Heat map", m_heatMap);
    if (openGlProblem().isEmpty()) {
        card->addView("Surface", m_surface = new SurfaceView);
        m_surface->setToolTip("Drag to orbit");
    }
    card->addToHeader(m_gridChoice);
    return card;
}

QWidget *ToyPage::makeExportButton()
{
    QPushButton *button = makeButton("Export", "export", "menu");
    auto *menu = new QMenu(button);
    button->setMenu(menu);
    menu->addAction("The lab as it is, to open again…", this, &ToyPage::savingWanted);
    menu->addAction("A web page for students…", this, [this] {
        if (const Path path = m_exporter.askPath("Page for students", "toy.html", filters::pageToSave); !path.empty())
            saveWorksheet(path);
    });
    m_saveRun = menu->addAction("The last run, as an animation…", this, [this] {
        if (const auto choice = m_exporter.askAnimation("Export the run", "toy-run", usualRunSize))
            saveRun(choice->path, choice->size);
    });
    return button;
}

void ToyPage::layOut()
{
    m_plot->setCursor(Qt::SizeHorCursor);
    m_plot->setPlaceholder("Computing…");
    m_status->setObjectName("status");
    m_status->setContentsMargins(spacing, 0, spacing, 2);
    auto *landscape = new Card("Landscape", m_plot);
    landscape->addBelow(m_status);
    auto *curves = column({landscape, makeGridCard()}, cardGap);
    curves->setStretch(0, 3);
    curves->setStretch(1, 2);
    auto *views = row({makeCloudCard(), widgetWith(curves)}, cardGap);
    for (const int place : {0, 1}) {
        views->setStretch(place, 1);
        views->itemAt(place)->widget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

    // Its settings act at once, so it stays unfolded during a run.
    auto *fold = new SetupFold(column({m_controls, nullptr}));
    QWidget *switches = widgetWith(row({m_supervised, m_mirrored}));
    switches->setContentsMargins(cardGap, 0, cardGap, 0);
    m_train->setShortcut(Qt::Key_F5);
    setLayout(makePageLayout(
        makePageBar(fold->button(), {m_train, m_launch, switches, m_stop}, makeLabel({}), makeExportButton()), m_notice,
        widgetWith(row({fold, widgetWith(views)}, 0))));
}

void ToyPage::connectLab()
{
    if (m_view != nullptr) {
        connect(&m_lab, &ToyLab::toyReady, m_view, &ToyView::setToy);
        connect(&m_lab, &ToyLab::witnessReady, m_view, &ToyView::setWitness);
    }
    connect(&m_lab, &ToyLab::landscapeReady, this, [this](const Landscape &landscape) {
        m_landscape = landscape;
        showLandscape();
    });
    connect(&m_lab, &ToyLab::scaleGridsReady, this, [this](const std::array<LossGrid, 2> &grids) {
        m_scaleGrids = grids;
        showGrid();
    });
    connect(&m_lab, &ToyLab::trained, this, [this](const std::vector<double> &angles, bool isFinal) {
        m_run.push_back(m_angles = angles);
        showAngles();
        if (isFinal)
            endTraining(describeEnd());
    });
    connect(&m_lab, &ToyLab::failed, this, [this](const QString &message) {
        endTraining(invitation);
        if (!m_controls->shapeFile().empty())
            m_controls->setShapeFile({});
        showFailure(message);
    });
    connect(&m_reading, &JobQueue::failed, this, &ToyPage::showFailure);
}

void ToyPage::showFailure(const QString &message)
{
    m_notice->showMessage(Notice::Kind::Bad, "That did not work", message);
    Q_EMIT failed(message);
}

void ToyPage::connectControls()
{
    connect(m_controls, &ToyControls::edited, this, &ToyPage::settingsChanged);
    connect(m_controls, &ToyControls::presetChosen, this, [this](const ToyPreset &preset) {
        m_supervised->setChecked(preset.supervised);
        m_mirrored->setChecked(false);
    });
    connect(m_controls, &ToyControls::truthToggled, this, &ToyPage::showTruth);
    connect(m_plot, &LandscapePlot::angleDragged, this, &ToyPage::dragTo);
    connect(m_train, &QPushButton::clicked, this, [this] { train(1); });
    connect(m_launch, &QPushButton::clicked, this, [this] { train(manyStarts); });
    connect(m_stop, &QPushButton::clicked, this, [this] { endTraining("Stopped"); });
    connect(m_gridChoice, &QComboBox::currentIndexChanged, this, &ToyPage::showGrid);
    connect(m_mirrored, &QCheckBox::toggled, this, [this] {
        forgetRun();
        dragTo(m_angles.front());
        showLandscape();
        showGrid();
    });
}

Options ToyPage::options() const
{
    return {toyOptions(), m_controls->settings(), "the toy lab"};
}

void ToyPage::settingsChanged(const QString &name)
{
    m_notice->hide();
    forgetRun();
    m_supervised->setEnabled(options().integer("pairs") > 0);
    dragTo(m_angles.front());
    // The blend is made from curves that are already there.
    if (name == "alpha")
        showLandscape();
    else
        m_lab.setUp(m_controls->settings(), m_controls->shapeFile());
}

void ToyPage::dragTo(double degrees)
{
    endTraining(invitation);
    m_angles = {degrees};
    showAngles();
}

void ToyPage::train(int count)
{
    ToyStarts starts{{}, m_mirrored->isChecked(), m_supervised->isChecked()};
    for (int i = 0; i < count; ++i)
        starts.angles.push_back(wrapDegrees(m_angles.front() + 360.0 * i / count));
    m_lab.train(m_controls->settings(), starts);
    m_run = {starts.angles};
    m_saveRun->setEnabled(false);
    m_stop->show();
    m_status->setText("Training…");
}

void ToyPage::endTraining(const QString &status)
{
    m_lab.stopTraining();
    m_stop->hide();
    m_saveRun->setEnabled(m_run.size() > 1);
    m_status->setText(status);
}

void ToyPage::forgetRun()
{
    m_run.clear();
    ++m_toyNumber;
}

void ToyPage::saveRun(const Path &path, QSize size)
{
    const auto draw = [this, size, run = m_run, toyNumber = m_toyNumber](int frame) {
        if (toyNumber != m_toyNumber)
            throw Error("the toy's settings were changed while its run was being exported");
        return drawFrame(run[frame], size);
    };
    m_exporter.saveAnimation({static_cast<int>(m_run.size()), draw, 20}, path, Exporter::Drawn::OnGuiThread);
}

void ToyPage::saveWorksheet(const Path &path)
{
    m_exporter.saveFile(path, {m_controls->shapeFile()},
                        [path, settings = m_controls->settings(), shapeFile = m_controls->shapeFile()] {
                            const Toy toy = makeToy(settings, shapeFile.empty() ? Matrix() : readToyPoints(shapeFile));
                            writeFile(path, worksheetHtml(toy, toyLandscape(toy)));
                        });
}

void ToyPage::saveWorkspace(const Path &path)
{
    const ToyWorkspace workspace{m_controls->preset(),    m_controls->settings(),  m_controls->shapeFile(),
                                 m_angles.front(),        m_mirrored->isChecked(), m_supervised->isChecked(),
                                 m_controls->hidesTruth()};
    m_exporter.saveFile(m_workspace = path, {workspace.shapeFile},
                        [path, workspace] { writeToyWorkspace(path, workspace); });
}

void ToyPage::openWorkspace(const Path &path)
{
    m_reading.restart([this, path](const JobQueue::Reply &reply) {
        reply([this, path, saved = readToyWorkspace(path)] {
            m_workspace = path;
            m_controls->restore(saved.preset, saved.settings, saved.shapeFile, saved.hidesTruth);
            m_mirrored->setChecked(saved.mirrored);
            m_supervised->setChecked(saved.supervised);
            dragTo(wrapDegrees(saved.mapAngle));
        });
    });
}

/// The views are back at the page's own angles before they are next painted.
QImage ToyPage::drawFrame(const std::vector<double> &angles, QSize size)
{
    const std::vector<double> shown = std::exchange(m_angles, angles);
    const auto goBack = qScopeGuard([&] {
        m_angles = shown;
        showAngles();
    });
    showAngles();
    const QSize points(m_view == nullptr ? 0 : std::min(size.height(), size.width() / 2), size.height());
    const QImage curve = figureImage(*m_plot, {size - QSize(points.width(), 0), 96});
    QImage frame(size, QImage::Format_RGB32);
    QPainter painter(&frame);
    if (m_view != nullptr)
        painter.drawImage(0, 0, figureImage(*m_view, {points, 96}));
    painter.drawImage(points.width(), 0, curve);
    return frame;
}

QString ToyPage::describeEnd() const
{
    if (m_angles.size() == 1) {
        const double miss = std::abs(std::remainder(m_angles.front() - options().real("angle"), 360));
        const QString end = QString("Ended at %1°").arg(m_angles.front(), 0, 'f', 1);
        if (m_mirrored->isChecked())
            return end + ", mirrored";
        return m_controls->hidesTruth() ? end : end + QString(", %1° from the truth").arg(miss, 0, 'f', 1);
    }
    QStringList shares;
    for (const Mode &mode : m_plot->modes()) {
        const auto count =
            std::count_if(m_angles.begin(), m_angles.end(), [&](double angle) { return mode.basinHolds(angle); });
        if (count > 0)
            shares.append(QString("%1 reached %2°").arg(count).arg(qRound(mode.angle)));
    }
    return shares.isEmpty() ? "There is no mode for them to reach" : shares.join(", ");
}

void ToyPage::showAngles()
{
    if (m_view != nullptr)
        m_view->setAngles(m_angles, m_mirrored->isChecked());
    m_plot->setMarkers(m_angles);
    m_heatMap->setCursorAt(m_angles.front(), options().real(m_gridChoice->currentIndex() == 0 ? "scale" : "alpha"));
}

void ToyPage::showTruth()
{
    if (m_view != nullptr)
        m_view->setShowsTruth(!m_controls->hidesTruth());
    // The status may tell how far a run ended from it.
    if (m_stop->isHidden())
        m_status->setText(m_run.size() > 1 ? describeEnd() : invitation);
    showLandscape();
}

void ToyPage::showLandscape()
{
    if (!m_landscape)
        return;
    const double truth = wrapDegrees(options().real("angle"));
    m_plot->setLandscape(*m_landscape, options().real("alpha"), m_mirrored->isChecked());
    m_plot->setReference(
        m_mirrored->isChecked() || m_controls->hidesTruth() ? QString() : QString("True: %1°").arg(truth), truth);
    if (m_gridChoice->currentIndex() == 1)
        showGrid();
}

void ToyPage::showGrid()
{
    const bool overScale = m_gridChoice->currentIndex() == 0;
    if (overScale ? !m_scaleGrids : !m_landscape)
        return;
    const bool mirrored = m_mirrored->isChecked();
    const LossGrid grid = overScale ? (*m_scaleGrids)[mirrored ? 1 : 0] : alphaGrid(m_landscape->branch(mirrored));
    m_heatMap->setGrid(grid);
    if (m_surface != nullptr)
        m_surface->setGrid(grid);
    showAngles();
}

} // namespace alignscope

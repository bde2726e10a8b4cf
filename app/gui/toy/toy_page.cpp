#include "app/gui/toy/toy_page.h"

#include "app/gui/jobs/exporter.h"
#include "core/data/synthetic.h"
#include "core/toy/toy_worksheet.h"
#include "widgets/common/builders.h"
#include "widgets/common/card.h"
#include "widgets/common/notice.h"
#include "widgets/forms/file_filters.h"
#include "widgets/plots/heat_map_plot.h"
#include "widgets/plots/landscape_plot.h"
#include "widgets/toy/surface_view.h"
#include "widgets/toy/toy_controls.h"
#include "widgets/toy/toy_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPainter>
#include <QScopeGuard>

namespace alignscope {
namespace {

constexpr int manyStarts = 36;
constexpr int frameHeight = 400;
constexpr const char *invitation = "Drag the cloud or the curve to turn the map";

QCheckBox *makeSwitch(const QString &text, const QString &help, bool on = false)
{
    auto *box = new QCheckBox(text);
    box->setObjectName(text);
    box->setToolTip(help);
    box->setChecked(on);
    return box;
}

QWidget *sideBySide(QWidget *left, QWidget *right)
{
    auto *layout = row({left, right});
    layout->setStretch(0, 9);
    layout->setStretch(1, 11);
    QWidget *both = widgetWith(layout);
    for (QWidget *widget : {left, right, both})
        widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    return both;
}

} // namespace

ToyPage::ToyPage(JobPool &pool, Exporter &exporter, QWidget *parent)
    : QWidget(parent), m_exporter(exporter), m_lab(pool), m_controls(new ToyControls),
      m_train(makeButton("Train", "play", "primary")),
      m_launch(makeButton(QString("Launch %1 starts").arg(manyStarts))), m_stop(makeButton("Stop", "stop")),
      m_saveRun(makeButton("Export run…", "export")),
      m_supervised(makeSwitch("Supervised start", "Train on the pairs alone first, then on the blend")),
      m_mirrored(makeSwitch("Mirror", "Mirror the source before turning it: the other branch of the landscape")),
      m_status(makeLabel({}, "lead")), m_notice(new Notice(true)), m_plot(new LandscapePlot),
      m_heatMap(new HeatMapPlot), m_gridChoice(makeChoice({}, {}))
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
        card->addToHeader(box);
        connect(box, &QCheckBox::toggled, this,
                [=, this] { m_view->setLayers({source->isChecked(), clouds->isChecked(), witness->isChecked()}); });
    }
    connect(m_view, &ToyView::angleDragged, this, &ToyPage::dragTo);
    return card;
}

void ToyPage::layOut()
{
    m_gridChoice->addItems({"Angle × kernel scale", "Angle × α"});
    m_gridChoice->setObjectName("grid");
    m_gridChoice->setAccessibleName("Second axis");
    auto *heatMap = new Card("Heat map", m_heatMap);
    heatMap->addToHeader(m_gridChoice);
    auto *surface = new Card(
        "Surface", openGlProblem().isEmpty() ? (m_surface = new SurfaceView) : Card::withoutOpenGl("The surface"));
    if (m_surface != nullptr)
        surface->addToHeader(makeLabel("Drag to orbit", "hint"));
    m_plot->setCursor(Qt::SizeHorCursor);
    m_plot->setPlaceholder("Computing…");
    m_heatMap->setPlaceholder("Computing…");

    auto *grid = column({sideBySide(makeCloudCard(), new Card("Landscape", m_plot)), sideBySide(surface, heatMap)});
    grid->setStretch(0, 3);
    grid->setStretch(1, 2);

    m_saveRun->setToolTip("Save the last run as numbered PNG frames, or with ffmpeg as GIF or MP4");
    m_train->setMinimumWidth(96);
    m_status->setObjectName("status");
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto *bar = row({m_train, m_launch, m_stop, widgetWith(row({m_supervised, m_mirrored}))}, 6);
    bar->insertSpacing(3, 8);
    bar->addWidget(m_status, 1);
    bar->addWidget(m_saveRun);
    QPushButton *worksheet = makeButton("Page for students…", "export");
    worksheet->setToolTip("Save this toy as a web page, with a slider and a hidden answer");
    connect(worksheet, &QPushButton::clicked, this, [this] {
        if (const Path path = m_exporter.askPath("Page for students", "toy.html", filters::pageToSave); !path.empty())
            saveWorksheet(path);
    });
    auto *main = column({widgetWith(bar), m_notice});
    main->addLayout(grid, 1);
    main->setContentsMargins(spacing, spacing, spacing, spacing);
    setLayout(row({makeSideBar(column({m_controls, worksheet, nullptr})), widgetWith(main)}, 0));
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
        m_notice->showMessage(Notice::Kind::Bad, "That did not work", message);
    });
}

void ToyPage::connectControls()
{
    connect(m_controls, &ToyControls::edited, this, &ToyPage::settingsChanged);
    connect(m_controls, &ToyControls::presetChosen, this, [this](const ToyPreset &preset) {
        m_supervised->setChecked(preset.supervised);
        m_mirrored->setChecked(false);
    });
    connect(m_saveRun, &QPushButton::clicked, this, [this] {
        if (const Path path = m_exporter.askAnimationPath("Export the run", "toy-run"); !path.empty())
            saveRun(path);
    });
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
    m_stop->setEnabled(true);
    m_status->setText("Training…");
}

void ToyPage::endTraining(const QString &status)
{
    m_lab.stopTraining();
    m_stop->setEnabled(false);
    m_saveRun->setEnabled(m_run.size() > 1);
    m_status->setText(status);
}

void ToyPage::forgetRun()
{
    m_run.clear();
    ++m_toyNumber;
}

void ToyPage::saveRun(const Path &path)
{
    const QSize points =
        m_view == nullptr ? QSize(0, 0) : QSize(frameHeight * m_view->width() / m_view->height(), frameHeight);
    const auto draw = [this, points, run = m_run, toyNumber = m_toyNumber](int frame) {
        if (toyNumber != m_toyNumber)
            throw Error("the toy's settings were changed while its run was being exported");
        return drawFrame(run[frame], points);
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

/// The views are back at the page's own angles before they are next painted.
QImage ToyPage::drawFrame(const std::vector<double> &angles, QSize points)
{
    const std::vector<double> shown = std::exchange(m_angles, angles);
    const auto goBack = qScopeGuard([&] {
        m_angles = shown;
        showAngles();
    });
    showAngles();
    const QImage curve = figureImage(*m_plot, {{600, frameHeight}, 96});
    QImage frame(points.width() + curve.width(), frameHeight, QImage::Format_RGB32);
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
        return m_mirrored->isChecked() ? end + ", mirrored"
                                       : end + QString(", %1° from the truth").arg(miss, 0, 'f', 1);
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

void ToyPage::showLandscape()
{
    if (!m_landscape)
        return;
    const double truth = wrapDegrees(options().real("angle"));
    m_plot->setLandscape(*m_landscape, options().real("alpha"), m_mirrored->isChecked());
    m_plot->setReference(m_mirrored->isChecked() ? QString() : QString("True: %1°").arg(truth), truth);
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

#include "app/cli/figures.h"

#include "widgets/plots/chart_grid.h"
#include "widgets/plots/landscape_plot.h"
#include "widgets/scene/scene.h"

#include <QApplication>

#include <array>
#include <functional>

namespace alignscope::cli {
namespace {

void withoutDisplay(const std::function<void()> &draw)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Standard error is for the user's progress and warnings.
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext &, const QString &) { });
    std::string name = "alignscope-cli";
    std::array<char *, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());
    draw();
}

} // namespace

void checkFigureOutput(const Path &path, const std::vector<Path> &inputs)
{
    checkFigureFormat(path);
    checkOutput(path, inputs);
}

void writeLandscapeFigures(const std::vector<Path> &paths, const Landscape &landscape, double alpha, double trueAngle)
{
    withoutDisplay([&] {
        LandscapePlot plot;
        plot.setLandscape(landscape, alpha);
        plot.setReference(QString("True: %1°").arg(trueAngle), trueAngle);
        for (const Path &path : paths)
            writeFile(path, prepareFigure(plot, path, {{720, 400}})());
    });
}

void writeAtlasFigure(const Path &path, const Search &search, const AtlasPtr &atlas, double width)
{
    withoutDisplay([&] {
        CloudScene scene = emptyAtlasScene();
        scene.data = std::make_shared<const Dataset>(Dataset{{search.source, search.target, {}}, {}, {}, {}});
        scene.before = scene.after = atlasFrame(atlas->layout);
        scene.colouring = std::make_shared<const Colouring>(colourBySide(scene.data->problem));
        scene.atlas = {atlas, std::make_shared<const WitnessField>(witnessField(atlas->layout, search.space))};
        scene.labelled = search.source->holdsWords();
        captionFinishedAtlas(scene, &search.verdict, *atlas, false);
        const int pixels = qRound(width / 2.54 * 96);
        writeFile(path, prepareFigure(scene, path, {{pixels, pixels + 50}})());
    });
}

void writeChartFigures(const std::vector<Path> &paths, const std::vector<Chart> &charts)
{
    withoutDisplay([&] {
        ChartGrid grid;
        grid.setCharts(charts);
        for (const Path &path : paths)
            writeFile(
                path,
                prepareFigure(grid, path,
                              {charts.size() == 1 ? QSize(640, 400) : QSize(900, charts.size() == 2 ? 360 : 720)})());
    });
}

} // namespace alignscope::cli

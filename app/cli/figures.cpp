#include "app/cli/figures.h"

#include "widgets/plots/landscape_plot.h"

#include <QApplication>

namespace alignscope::cli {

void checkFigureOutput(const Path &path, const std::vector<Path> &inputs)
{
    checkFigureFormat(path);
    checkOutput(path, inputs);
}

void writeLandscapeFigures(const std::vector<Path> &paths, const Landscape &landscape, double alpha, double trueAngle)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Standard error is for the user's progress and warnings.
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext &, const QString &) { });
    std::string name = "alignscope-cli";
    std::array<char *, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());

    LandscapePlot plot;
    plot.setLandscape(landscape, alpha);
    plot.setReference(QString("True: %1°").arg(trueAngle), trueAngle);
    for (const Path &path : paths)
        writeFile(path, prepareFigure(plot, path, {{720, 400}})());
}

} // namespace alignscope::cli

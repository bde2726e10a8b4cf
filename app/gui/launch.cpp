#include "app/gui/launch.h"

#include "app/gui/align/align_page.h"
#include "app/gui/compare/compare_page.h"
#include "app/gui/experiments/experiments_page.h"
#include "app/gui/join/join_page.h"
#include "app/gui/toy/toy_page.h"
#include "app/gui/window_group.h"
#include "core/io/stored/recipe_file.h"
#include "widgets/clouds/cloud_view.h"
#include "widgets/forms/method_panel.h"
#include "widgets/toy/toy_controls.h"

#include <QApplication>
#include <QBuffer>
#include <QSettings>

#include <iostream>

namespace alignscope {
namespace {

/// A small laptop's screen.
constexpr QSize usualScreenshotSize(1366, 768);

void saveScreenshot(MainWindow &window, const Path &path)
{
    for (CloudView *view : window.findChildren<CloudView *>())
        view->finishGlide();
    QApplication::processEvents();
    QBuffer png;
    png.open(QIODevice::WriteOnly);
    window.grab().save(&png, "PNG");
    writeFile(path, png.data().toStdString());
}

void openRequested(MainWindow &window, const Launch &launch)
{
    if (launch.toyPreset) {
        window.toyPage().controls().choosePreset(*launch.toyPreset);
        if (launch.start)
            window.toyPage().train(1);
        return;
    }
    if (launch.compared) {
        window.comparePage().compare(*launch.compared);
        return;
    }
    if (launch.batches) {
        JoinPage *page = &window.joinPage();
        QObject::connect(
            &page->session(), &JoinSession::opened, page,
            [page, name = launch.colourBy] { page->colourBy(name.toStdString()); }, Qt::SingleShotConnection);
        JoinSettings settings = launch.joining;
        settings.seed = launch.spec.seed();
        page->open(*launch.batches, settings, launch.start);
        return;
    }
    if (!launch.experiment.empty())
        window.experimentsPage().run(launch.experiment);
    else if (!launch.sweep.empty())
        window.experimentsPage().openSweep(launch.sweep);
    AlignPage *page = window.findChild<AlignPage *>();
    // Connected last, they follow the view that a workspace restores.
    if (!launch.colourBy.isEmpty())
        QObject::connect(
            &page->session(), &Session::loaded, page, [page, name = launch.colourBy] { page->colourBy(name); },
            Qt::SingleShotConnection);
    QObject::connect(
        &page->session(), &Session::loaded, page, [page, name = launch.view] { page->picture().showView(name); },
        Qt::SingleShotConnection);
    if (!launch.workspaces.empty()) {
        window.openWorkspace(launch.workspaces.front());
        return;
    }

    RunSpec spec = launch.spec;
    if (!launch.recipe.empty())
        spec.recipe = readRecipe(spec.recipeFile = launch.recipe);
    page->methodPanel().setSpec(spec);
    const auto then = [page, launch] {
        if (!launch.map.empty())
            page->openMap(launch.map);
        if (launch.start)
            page->start();
    };
    if (launch.files)
        window.alignPage().open(*launch.files, then);
    else if (launch.synthetic)
        window.alignPage().generate(*launch.synthetic, then);
}

/// Returns the exit status.
int runUnattended(MainWindow &window, const Launch &launch, const std::stop_token &interrupt)
{
    int status = 0;
    QTimer watch;
    const auto fail = [&status](const QString &message) {
        std::cerr << "error: " << message.toStdString() << '\n';
        status = 1;
    };
    QObject::connect(window.findChild<AlignPage *>(), &AlignPage::failed, &watch, fail);
    QObject::connect(window.findChild<ExperimentsPage *>(), &ExperimentsPage::failed, &watch, fail);
    QObject::connect(&window.opener(), &WorkspaceOpener::failed, &watch, fail);
    QObject::connect(&window.exporter(), &Exporter::failed, &watch, fail);
    window.resize(launch.size.value_or(usualScreenshotSize));
    openRequested(window, launch);
    if (auto *page = window.findChild<ToyPage *>())
        QObject::connect(page, &ToyPage::failed, &watch, fail);
    if (auto *page = window.findChild<ComparePage *>())
        QObject::connect(page, &ComparePage::failed, &watch, fail);
    if (auto *page = window.findChild<JoinPage *>())
        QObject::connect(page, &JoinPage::failed, &watch, fail);
    QEventLoop loop;
    QObject::connect(&watch, &QTimer::timeout, &loop, [&] {
        if (!window.isBusy() || interrupt.stop_requested())
            loop.quit();
    });
    watch.start(30);
    loop.exec();
    if (status == 0 && !launch.replay.empty() && !interrupt.stop_requested()) {
        window.alignPage().saveReplay(launch.replay, launch.size.value_or(usualReplaySize));
        loop.exec();
    }
    if (interrupt.stop_requested())
        fail(launch.replay.empty() ? "stopped before the screenshot was taken" : "stopped before the replay was saved");
    if (status == 0 && !launch.screenshot.empty())
        saveScreenshot(window, launch.screenshot);
    return status;
}

} // namespace

int runWindows(JobPool &pool, const Launch &launch, const std::stop_token &interrupt)
{
    const bool persistent = !launch.isUnattended();
    std::vector<Path> inputs = launch.files ? launch.files->all()
        : launch.compared                   ? launch.compared->all()
        : launch.batches                    ? launch.batches->all()
                                            : launch.workspaces;
    inputs.insert(inputs.end(), {launch.map, launch.recipe, launch.sweep});
    checkOutputs({launch.screenshot}, inputs);
    checkOutputs({launch.replay}, inputs);
    const bool dark = launch.dark.value_or(persistent && QSettings("alignscope", "alignscope").value("dark").toBool());
    WindowGroup windows(pool, dark ? Palette::dark() : Palette::light(), persistent, launch.renderer);
    MainWindow &first = windows.addWindow();
    if (!persistent)
        return runUnattended(first, launch, interrupt);

    openRequested(first, launch);
    if (!launch.workspaces.empty())
        windows.openInNewWindows({launch.workspaces.begin() + 1, launch.workspaces.end()});
    const std::stop_callback onInterrupt(interrupt, [&] { pool.postToGuiThread([&] { windows.saveAndQuit(); }); });
    return QApplication::exec();
}

} // namespace alignscope

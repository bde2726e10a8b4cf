// Drives the real window for speed.py, and prints what it measured as JSON.

#include "app/gui/align/align_page.h"
#include "app/gui/main_window.h"
#include "core/compute/executor.h"
#include "core/io/streams/json.h"
#include "widgets/common/app_style.h"
#include "widgets/common/card.h"
#include "widgets/common/dock_area.h"
#include "widgets/common/paths.h"
#include "widgets/forms/method_panel.h"

#include <QApplication>
#include <QCheckBox>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QScreen>
#include <QTemporaryDir>

#include <fstream>
#include <iostream>
#include <unistd.h>

using namespace alignscope;

namespace {

constexpr int timedFrames = 60;

double secondsOn(const QElapsedTimer &clock)
{
    return static_cast<double>(clock.nsecsElapsed()) / 1e9;
}

struct Wait
{
    double seconds = 0;
    double longestBlock = 0; ///< Between two ticks of a timer that is due every 2 ms.
};

Wait waitUntil(const std::function<void()> &begin, const std::function<bool()> &done)
{
    Wait wait;
    QElapsedTimer clock;
    QEventLoop loop;
    QTimer tick;
    QObject::connect(&tick, &QTimer::timeout, &loop, [&] {
        wait.longestBlock =
            std::max(wait.longestBlock, secondsOn(clock) - std::exchange(wait.seconds, secondsOn(clock)));
        if (done())
            loop.quit();
    });
    clock.start();
    begin();
    tick.start(2);
    loop.exec();
    return wait;
}

Wait settle(MainWindow &window, const std::function<void()> &begin)
{
    return waitUntil(begin, [&] { return !window.isBusy(); });
}

/// Each frame is one move of the pointer and one notch of the wheel, painted and taken up by the display.
double framesPerSecond(CloudView &view, int zoomedIn)
{
    const QPointF centre = view.rect().center();
    const auto scroll = [&](int angle) {
        QWheelEvent wheel(centre, centre, {}, {0, angle}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
    };
    const auto point = [&](QEvent::Type type, QPointF at) {
        QMouseEvent event(type, at, at, Qt::LeftButton, Qt::LeftButton, {});
        QApplication::sendEvent(&view, &event);
    };
    view.edit().camera.reset();
    scroll(zoomedIn);
    point(QEvent::MouseButtonPress, centre);
    QElapsedTimer clock;
    clock.start();
    for (int frame = 0; frame < timedFrames; ++frame) {
        point(QEvent::MouseMove, centre + QPointF(40 * std::sin(frame / 5.0), 0));
        scroll(frame < timedFrames / 2 ? 8 : -8);
        view.repaint();
        view.screen()->grabWindow(view.window()->winId(), 0, 0, 1, 1);
    }
    return timedFrames / secondsOn(clock);
}

double hoversPerSecond(CloudView &view)
{
    view.edit().camera.reset();
    QElapsedTimer clock;
    clock.start();
    for (int move = 0; move < timedFrames; ++move) {
        const QPointF at = view.rect().center() + QPointF(2 * move, move);
        QMouseEvent event(QEvent::MouseMove, at, at, Qt::NoButton, Qt::NoButton, {});
        QApplication::sendEvent(&view, &event);
        view.repaint();
        view.screen()->grabWindow(view.window()->winId(), 0, 0, 1, 1);
    }
    return timedFrames / secondsOn(clock);
}

Json atlas(MainWindow &window, const DatasetFiles &files, const Path &map)
{
    AlignPage &page = window.alignPage();
    CloudView &view = *page.picture().atlas().view();
    settle(window, [&] { page.open(files, [&] { page.session().openMap(map); }); });
    const Wait first =
        waitUntil([&] { page.picture().showView(PictureCard::View::Atlas); }, [&] { return !view.isEmpty(); });
    const Wait rest = settle(window, [] { });
    Json report{{"first_picture", first.seconds},
                {"finished", first.seconds + rest.seconds},
                {"longest_block", std::max(first.longestBlock, rest.longestBlock)}};
    const auto measure = [&](const std::function<double()> &rate) {
        const std::clock_t before = std::clock();
        report["frames"].push_back(rate());
        report["frames_by_processor"].push_back(timedFrames
                                                / (static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC));
    };
    for (const int zoomedIn : {0, 600, 1200, 1500, 1800, 2400})
        measure([&] { return framesPerSecond(view, zoomedIn); });
    measure([&] { return hoversPerSecond(view); });
    return report;
}

Json large(MainWindow &window, const DatasetFiles &files, const Path &folder)
{
    AlignPage &page = window.alignPage();
    CloudView &view = *page.picture().clouds().view();
    const Wait loading = waitUntil([&] { page.open(files); }, [&] { return !view.labels().isEmpty(); });
    Json report{{"on_screen", loading.seconds}};
    report["blocks"]["loading"] = std::max(loading.longestBlock, settle(window, [] { }).longestBlock);
    report["blocks"]["training and scoring"] = settle(window, [&] { page.start(); }).longestBlock;
    report["blocks"]["saving"] =
        settle(window, [&] {
            window.autosaver().saveAs(folder / "large.alignscope");
            window.exporter().saveMap(page.session().current(), folder / "map");
            window.exporter().saveFigure(page.picture(), folder / "clouds.pdf");
            window.exporter().saveVectors(page.session().data(), page.session().mapping(),
                                          Exporter::Vectors::IntoTarget, folder / "mapped.npy");
        }).longestBlock;
    for (const int zoomedIn : {0, 600, 1200, 1500, 1800, 2400})
        report["frames"].push_back(framesPerSecond(view, zoomedIn));
    page.findChild<QCheckBox *>("Three dimensions")->click();
    report["frames"].push_back(framesPerSecond(view, 0));
    std::filesystem::copy(folder / "large.alignscope", folder / "copy.alignscope");
    report["blocks"]["opening again"] =
        settle(window, [&] { window.openWorkspace(folder / "copy.alignscope"); }).longestBlock;
    return report;
}

Json watched(MainWindow &window, const DatasetFiles &files)
{
    AlignPage &page = window.alignPage();
    const Wait loading = settle(window, [&] { page.open(files); });
    const Wait run = settle(window, [&] { page.start(); });
    return {{"seconds", page.session().current()->result.seconds},
            {"until_settled", run.seconds},
            {"longest_block", std::max(loading.longestBlock, run.longestBlock)}};
}

/// Resident megabytes after each run has been made, studied and deleted.
Json memory(MainWindow &window)
{
    AlignPage &page = window.alignPage();
    page.methodPanel().setSpec({"mmd-net", {{"steps", 40}}});
    settle(window, [&] { page.open(sampleFiles()); });
    Json sizes;
    for (int run = 0; run < 50; ++run) {
        settle(window, [&] { page.start(); });
        settle(window, [&] { page.session().remove(page.session().current()->number); });
        double pages = 0;
        std::ifstream("/proc/self/statm") >> pages >> pages;
        sizes.push_back(pages * getpagesize() / 1e6);
    }
    return sizes;
}

} // namespace

int main(int argc, char **argv)
{
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    const QApplication application(argc, argv);
    applyAppStyle(Palette::light());
    Executor executor;
    JobPool pool(executor);
    MainWindow window(pool);
    window.show();
    QElapsedTimer shown;
    waitUntil(
        [&] {
            window.alignPage();
            shown.start();
        },
        [&] { return shown.elapsed() > 500; });

    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 4 && words[0] == "large")
        std::cout << large(window, {words[1], words[2], {}, words[3]}, toPath(home.path()));
    else if (words.size() == 4 && words[0] == "atlas")
        std::cout << atlas(window, {words[1], words[2]}, words[3]);
    else if (words.size() == 4 && words[0] == "watched")
        std::cout << watched(window, {words[1], words[2], {}, words[3]});
    else if (words.size() == 1 && words[0] == "memory")
        std::cout << memory(window);
    else
        return 2;
    return 0;
}

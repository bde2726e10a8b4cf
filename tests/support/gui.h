#pragma once

#include "app/gui/main_window.h"
#include "core/io/vectors/vector_writer.h"
#include "tests/support/support.h"
#include "widgets/common/app_style.h"
#include "widgets/common/card.h"
#include "widgets/common/dock_area.h"
#include "widgets/toy/gl_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>

#define SKIP_WITHOUT_OPENGL()                                                                                          \
    if (!alignscope::openGlProblem().isEmpty())                                                                        \
    QSKIP("there is no OpenGL")

namespace alignscope::test {

inline void click(QWidget &page, const QString &button)
{
    page.findChild<QAbstractButton *>(button)->click();
}

/// Replaces the text in the field of that name, or in that option's editor, as a user would.
inline void type(QWidget &page, const QString &name, const QString &text)
{
    auto *field = page.findChild<QLineEdit *>(name);
    if (field == nullptr)
        field = page.findChild<QWidget *>(name)->findChild<QLineEdit *>();
    field->selectAll();
    QTest::keyClicks(field, text);
}

/// Runs the event loop until the window has no work left. The limit only ends a hang.
inline bool settles(const MainWindow &window)
{
    return QTest::qWaitFor([&] { return !window.isBusy(); }, 300'000);
}

inline void drop(QWidget &target, const std::vector<Path> &paths)
{
    QMimeData files;
    QList<QUrl> urls;
    for (const Path &path : paths)
        urls.append(QUrl::fromLocalFile(path.c_str()));
    files.setUrls(urls);
    QDragEnterEvent entering({5, 5}, Qt::CopyAction, &files, {}, {});
    QDropEvent dropping({5, 5}, Qt::CopyAction, &files, {}, {});
    QApplication::sendEvent(&target, &entering);
    QApplication::sendEvent(&target, &dropping);
}

/// The widget of that name, with its panel in front.
template <typename Widget>
Widget &revealed(MainWindow &window, const char *name)
{
    auto *widget = window.findChild<Widget *>(name);
    DockArea::reveal(widget);
    QApplication::processEvents();
    settles(window);
    return *widget;
}

/// Keeps the user's own settings and workspaces out of it.
inline void setUpApplication()
{
    qputenv("XDG_CONFIG_HOME", scratch("config").c_str());
    qputenv("XDG_DATA_HOME", scratch("data").c_str());
    applyAppStyle(Palette::light());
}

/// The threads that an application owns. A test class holds one, ahead of its windows.
struct Threads
{
    Executor executor;
    JobPool pool{executor};
};

inline std::unique_ptr<MainWindow> shownWindow(Threads &threads, QSize size = {1280, 720})
{
    auto window = std::make_unique<MainWindow>(threads.pool);
    window->resize(size);
    window->show();
    window->activateWindow();
    return QTest::qWaitForWindowExposed(window.get()) ? std::move(window) : nullptr;
}

/// A planted problem in that folder: its first 8 rows are pairs, and the next 192 the test.
inline DatasetFiles plantedFiles(const Path &folder)
{
    std::filesystem::create_directories(folder);
    const Problem problem = plantedProblem();
    DatasetFiles files{folder / "source.npy", folder / "target.vec", folder / "pairs.txt", folder / "test.txt"};
    writeVectors(files.source, problem.source->labels(), problem.source->vectors());
    writeVectors(files.target, problem.target->labels(), problem.target->vectors());
    std::array<std::string, 2> lists;
    for (int row = 0; row < 200; ++row)
        lists[row < 8 ? 0 : 1] += concat(row, ' ', row, '\n');
    writeFile(files.pairs, lists[0]);
    writeFile(files.test, lists[1]);
    return files;
}

/// Exports each figure on the page in every format. Returns how many gave four files of the right kind.
inline int exportFigures(const QWidget &page, MainWindow &window)
{
    static const std::map<std::string, std::string> signs{
        {".png", "PNG"}, {".svg", "</text>"}, {".pdf", "%PDF"}, {".csv", ","}};
    const QList<Card *> cards = page.findChildren<Card *>();
    return static_cast<int>(std::count_if(cards.begin(), cards.end(), [&](const Card *card) {
        return card->isVisible() && card->figure() != nullptr
            && std::all_of(signs.begin(), signs.end(), [&](const auto &sign) {
                   const Path path = scratch("figure" + sign.first);
                   std::filesystem::remove(path);
                   window.exporter().saveFigure(*card, path);
                   return settles(window) && bytesOf(path).find(sign.second) != std::string::npos;
               });
    }));
}

} // namespace alignscope::test

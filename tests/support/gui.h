#pragma once

#include "app/gui/main_window.h"
#include "tests/support/support.h"
#include "widgets/card.h"
#include "widgets/gl_view.h"

#include <QAbstractButton>
#include <QLineEdit>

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

#include "app/gui/toy/toy_page.h"
#include "core/toy/toy_file.h"
#include "tests/support/gui.h"
#include "tests/support/support.h"
#include "widgets/plots/landscape_plot.h"
#include "widgets/toy/surface_view.h"
#include "widgets/toy/toy_controls.h"
#include "widgets/toy/toy_view.h"

using namespace alignscope;
using namespace alignscope::test;

class TestToyPage : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void initTestCase() { setUpApplication(); }

    void init()
    {
        m_window = shownWindow(m_threads);
        click(*m_window, "Try the rotated square");
        QVERIFY(settles(*m_window));
        m_plot = m_window->toyPage().findChild<LandscapePlot *>();
    }

    void cleanup() { m_window.reset(); }

    void opensOnTheSquare()
    {
        QCOMPARE(m_window->size(), QSize(1280, 720));
        QCOMPARE(m_plot->modes().size(), 4U);
        VERIFY_NEAR(m_plot->modes()[2].angle, 255, 5);
        QCOMPARE(exportFigures(m_window->toyPage(), *m_window), openGlProblem().isEmpty() ? 3 : 2);
        SKIP_WITHOUT_OPENGL();
        revealed<SurfaceView>(*m_window, {});
        QCOMPARE(exportFigures(m_window->toyPage(), *m_window), 3);
    }

    void theLandscapeFollowsTheLastOfManyChanges()
    {
        ToyPage &page = m_window->toyPage();
        for (const char *angle : {"10", "60", "-x", "125"})
            type(page, "angle", angle);
        QVERIFY(settles(*m_window));
        VERIFY_NEAR(m_plot->modes().at(1).angle, 125, 5);
    }

    void trainingRollsFromTheDraggedAngle()
    {
        ToyPage &page = m_window->toyPage();
        m_plot->replot();
        QTest::mouseClick(m_plot, Qt::LeftButton, {}, {qRound(m_plot->xAxis->coordToPixel(140)), 100});
        VERIFY_NEAR(page.angles().front(), 140, 1);
        click(page, "Train");
        QVERIFY(settles(*m_window));
        VERIFY_NEAR(page.angles().front(), m_plot->modes().at(1).angle, 2);
    }

    void manyStartsShareOutAmongTheModes()
    {
        ToyPage &page = m_window->toyPage();
        click(page, "Launch 36 starts");
        QVERIFY(settles(*m_window));
        QCOMPARE(page.angles().size(), 36U);
        for (const Mode &mode : m_plot->modes()) {
            const auto near = [&](double angle) { return std::abs(std::remainder(angle - mode.angle, 360)) < 6; };
            QCOMPARE_GE(std::count_if(page.angles().begin(), page.angles().end(), near), 4);
        }
        const auto *status = page.findChild<QLabel *>("status");
        QCOMPARE(status->text().count("reached"), 4);
        QTRY_VERIFY(status->heightForWidth(status->width()) <= status->height());
    }

    void thePresetWithOnePairEndsAtTheTrueAngle()
    {
        ToyPage &page = m_window->toyPage();
        page.controls().choosePreset("one-pair");
        click(page, "Train");
        QVERIFY(settles(*m_window));
        VERIFY_NEAR(page.angles().front(), 255, 6);
    }

    void aClickOnTheLegendHidesACurveAndTurnsNothing()
    {
        const std::vector<double> before = m_window->toyPage().angles();
        QTest::mouseClick(m_plot, Qt::LeftButton, {}, m_plot->entryPlace("Mirrored").center());
        QTRY_VERIFY(!m_plot->graph(1)->visible());
        QCOMPARE(m_window->toyPage().angles(), before);
    }

    void exportedLegendsNameThePairAndTheMarkers()
    {
        ToyPage &page = m_window->toyPage();
        page.controls().choosePreset("one-pair");
        QVERIFY(settles(*m_window));
        VERIFY_MENTIONS(prepareFigure(*m_plot, "x.svg", {{600, 400}})(), ">Map<");
        SKIP_WITHOUT_OPENGL();
        const std::string points = prepareFigure(*page.findChild<ToyView *>(), "x.svg", {{600, 400}})();
        VERIFY_MENTIONS(points, ">Pair<");
        VERIFY_MENTIONS(points, ">Map<");
    }

    void aRunIsExportedAsFrames()
    {
        ToyPage &page = m_window->toyPage();
        click(page, "Train");
        QVERIFY(settles(*m_window));
        const std::vector<double> end = page.angles();
        const Path path = scratch("run.png");
        page.saveRun(path, {640, 300});
        QVERIFY(settles(*m_window));
        int frames = 0;
        while (std::filesystem::exists(framePath(path, frames)))
            ++frames;
        QCOMPARE_GT(frames, 10);
        const QImage first(framePath(path, 0).c_str());
        const QImage last(framePath(path, frames - 1).c_str());
        QVERIFY(first.size() == QSize(640, 300) && last.size() == first.size() && first != last);
        QCOMPARE(page.angles(), end);
    }

    void theCaptionSpeaksOnlyOfItsOwnShape()
    {
        ToyPage &page = m_window->toyPage();
        const auto *caption = page.findChild<QLabel *>("caption");
        auto *shape = page.findChild<QWidget *>("shape")->findChild<QComboBox *>();
        QVERIFY(caption->text().contains("square"));
        QTest::keyClick(shape, Qt::Key_Down);
        QVERIFY(!caption->text().contains("square"));
        QTest::keyClick(shape, Qt::Key_Up);
        QVERIFY(caption->text().contains("square"));
    }

    void anExerciseIsSavedAndKeepsItsSecret()
    {
        ToyPage &page = m_window->toyPage();
        page.controls().choosePreset("one-pair");
        type(page, "angle", "123");
        click(page, "Hide the true angle");
        page.saveWorkspace(scratch("exercise.alignscope"));
        QVERIFY(settles(*m_window));

        const auto student = shownWindow(m_threads);
        drop(*student, {scratch("exercise.alignscope")});
        QVERIFY(settles(*student));
        QCOMPARE(student->page(), MainWindow::Page::Toy);
        ToyPage &opened = student->toyPage();
        QVERIFY(opened.controls().settings() == page.controls().settings());
        click(opened, "Train");
        QVERIFY(settles(*student));
        VERIFY_NEAR(opened.angles().front(), 123, 6);
        const auto tells = [&] {
            return std::array{opened.findChild<QWidget *>("angle")->isVisible(),
                              opened.findChild<QLabel *>("status")->text().contains("truth"),
                              prepareFigure(*opened.findChild<LandscapePlot *>(), "x.svg", {{600, 400}})().find("True")
                                  != std::string::npos};
        };
        QVERIFY(tells() == (std::array{false, false, false}));
        click(opened, "Hide the true angle");
        QVERIFY(tells() == (std::array{true, true, true}));
    }

    void opensAWorkspaceOfVersion1()
    {
        const ToyWorkspace saved = readToyWorkspace(repository() / "tests/fixtures/toy-workspace-v1.alignscope");
        QVERIFY(saved == (ToyWorkspace{"one-pair", {{"shape", "star"}, {"angle", 40.0}}, {}, 130, false, true, true}));
    }

private:
    Threads m_threads;
    std::unique_ptr<MainWindow> m_window;
    LandscapePlot *m_plot = nullptr;
};

QTEST_MAIN(TestToyPage)
#include "tst_toy_page.moc"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>

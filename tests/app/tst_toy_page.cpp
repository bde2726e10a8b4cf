#include "app/gui/toy/toy_page.h"
#include "tests/support/gui.h"
#include "tests/support/support.h"
#include "widgets/plots/landscape_plot.h"
#include "widgets/toy/toy_controls.h"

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

    void opensOnThePapersCase()
    {
        QCOMPARE(m_window->size(), QSize(1280, 720));
        QCOMPARE(m_plot->modes().size(), 4U);
        VERIFY_NEAR(m_plot->modes()[2].angle, 255, 5);
        QCOMPARE(exportFigures(m_window->toyPage(), *m_window), openGlProblem().isEmpty() ? 4 : 2);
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
    }

private:
    Threads m_threads;
    std::unique_ptr<MainWindow> m_window;
    LandscapePlot *m_plot = nullptr;
};

QTEST_MAIN(TestToyPage)
#include "tst_toy_page.moc"

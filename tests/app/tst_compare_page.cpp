#include "app/gui/align/align_page.h"
#include "app/gui/align/export_menu.h"
#include "app/gui/compare/compare_page.h"
#include "app/gui/toy/toy_page.h"
#include "core/data/random.h"
#include "tests/support/gui.h"
#include "widgets/clouds/cloud_view.h"
#include "widgets/common/notice.h"
#include "widgets/common/tabbed_card.h"
#include "widgets/tables/sheet_view.h"

#include <QSignalSpy>

using namespace alignscope;
using namespace alignscope::test;

class TestComparePage : public QObject
{
    Q_OBJECT

    Threads m_threads;
    std::unique_ptr<MainWindow> m_window;
    Path m_before = scratch("before.npy");
    Path m_after = scratch("after.npy");

    QString answer() const { return m_window->findChild<Notice *>("answer")->heading(); }

private Q_SLOTS:
    void initTestCase()
    {
        setUpApplication();
        Random random(1);
        Matrix after = random.normalMatrix(300, 10);
        after.topRows(40).array() += 3;
        writeVectors(m_before, rowNumberLabels(300), random.normalMatrix(300, 10));
        writeVectors(m_after, rowNumberLabels(300), after);
    }
    void init()
    {
        m_window = shownWindow(m_threads);
        QVERIFY(m_window);
    }
    void cleanup() { m_window.reset(); }

    void droppedFilesAreComparedAndARegionSelectsItsPoints()
    {
        ComparePage &page = m_window->comparePage();
        drop(*m_window, {m_before, m_after});
        QVERIFY(settles(*m_window));
        QCOMPARE(answer(), "before.npy and after.npy differ");
        page.findChild<SheetView *>()->selectRow(0);
        const CloudScene &scene = page.findChild<CloudView *>()->scene();
        QVERIFY(scene.selection->holds({Side::Target, 0}) && !scene.selection->holds({Side::Target, 299}));
        VERIFY_BELOW(scene.atlas->witness->valueAt(scene.after->sides.target.row(0).head(2)), -0.6);
        QCOMPARE(exportFigures(page, *m_window), 2);

        page.saveReport(scratch("report.html"), true);
        QVERIFY(settles(*m_window));
        VERIFY_MENTIONS(bytesOf(scratch("report.html")), "alignscope-cli compare ");
        QSignalSpy refused(&m_window->exporter(), &Exporter::failed);
        page.saveReport(m_after, true);
        QVERIFY(settles(*m_window));
        QCOMPARE(refused.count(), 1);
    }

    void severalSetsAreListedAndAFailureKeepsThem()
    {
        ComparePage &page = m_window->comparePage();
        page.compare({{m_before, m_after, m_before}});
        QVERIFY(settles(*m_window));
        auto *plots = page.findChild<TabbedCard *>();
        QVERIFY(plots->hasTab(plots->views().last()));
        plots->chooseView(plots->views().last());
        QCOMPARE(exportFigures(page, *m_window), 2);
        QSignalSpy failed(&page, &ComparePage::failed);
        page.compare({{m_before, scratch("absent.npy")}});
        QVERIFY(settles(*m_window));
        QCOMPARE(failed.count(), 1);
        QCOMPARE(page.comparison()->differences.size(), 2U);
    }

    void driftLeadsToTheComparisonAndARunHasAReport()
    {
        AlignPage &page = m_window->alignPage();
        page.open(plantedFiles(scratch("planted")), [&] { page.start(); });
        QVERIFY(settles(*m_window));
        saveRunReport(page.session(), m_window->exporter(), scratch("run.html"), true);
        click(page, "Test whether the two sets differ");
        QVERIFY(settles(*m_window));
        QCOMPARE(answer(), "source.npy and target.vec differ");
        VERIFY_MENTIONS(bytesOf(scratch("run.html")), "alignscope-cli fit ");
    }

    void theToyLabSavesAPageForStudents()
    {
        m_window->toyPage().saveWorksheet(scratch("toy.html"));
        QVERIFY(settles(*m_window));
        VERIFY_MENTIONS(bytesOf(scratch("toy.html")), "Show the answer");
    }
};

QTEST_MAIN(TestComparePage)
#include "tst_compare_page.moc"

#include "app/gui/align/align_page.h"
#include "app/gui/join/join_page.h"
#include "core/io/stored/dataset_files.h"
#include "core/io/stored/joined_map_file.h"
#include "core/io/vectors/vector_writer.h"
#include "core/workflow/joining.h"
#include "tests/support/gui.h"
#include "widgets/plots/link_plot.h"
#include "widgets/plots/parts_plot.h"
#include "widgets/tables/sheet_view.h"

#include <QSignalSpy>

using namespace alignscope;
using namespace alignscope::test;

class TestJoinPage : public QObject
{
    Q_OBJECT

    Threads m_threads;

private Q_SLOTS:
    static void initTestCase() { setUpApplication(); }

    void joinsExportsAndReopens()
    {
        const auto window = shownWindow(m_threads);
        JoinPage &page = window->joinPage();
        page.open({{batchesSampleFile()}});
        QVERIFY(settles(*window));
        QCOMPARE(page.session().picture()->parts().all.size(), size_t{3});
        const QSignalSpy moves(&page.session(), &JoinSession::moved);
        click(page, "Start the join");
        QVERIFY(settles(*window));
        QVERIFY(!moves.isEmpty());
        QCOMPARE(page.session().result()->verdict.name(), "aligned");

        page.colourBy("kind");
        page.saveMap(scratch("joined.map"));
        page.saveAligned(scratch("aligned.csv"));
        page.saveReport(scratch("report.html"), true);
        page.session().saveAs(scratch("join.alignscope"));
        QVERIFY(settles(*window));
        const Json summary = joinSummary(*page.session().result());
        QVERIFY(joinSummary(readJoinedMap(scratch("joined.map"))) == summary);
        QCOMPARE(std::ranges::count(bytesOf(scratch("aligned.csv")), '\n'), 2371);
        QVERIFY(bytesOf(scratch("report.html")).find("cell-lines.csv --by") != std::string::npos);
        QCOMPARE(exportFigures(page, *window), 3);

        const auto second = shownWindow(m_threads);
        JoinSession &reopened = second->joinPage().session();
        reopened.openWorkspace(scratch("join.alignscope"));
        QVERIFY(settles(*second));
        QVERIFY(reopened.result() && joinSummary(*reopened.result()) == summary);
        QCOMPARE(reopened.view().at("colours"), "kind");
    }

    void linksSpacesAndFollowsARow()
    {
        const auto window = shownWindow(m_threads);
        JoinPage &page = window->joinPage();
        JoinFiles files;
        for (const Index width : {12, 14, 16}) {
            const Matrix rows = plantedProblem({.targetWidth = width}).target->vectors();
            std::vector<std::string> labels = rowNumberLabels(rows.rows());
            for (std::string &label : labels)
                label = concat('w', width, '-', label);
            writeVectors(files.paths.emplace_back(scratch(concat("wide", width, ".vec"))), labels, rows);
        }
        const QSignalSpy links(&page.session(), &JoinSession::linked);
        page.open(files, JoinSettings(), true);
        QVERIFY(settles(*window));
        QCOMPARE(page.session().result()->verdict.name(), "aligned");
        QCOMPARE(links.size(), 4);
        SpacesView &view = page.spaces();
        VERIFY_NEAR(relativeError(view.atlas()->points(), page.session().atlas()->points()), 0, 1e-5);

        view.follow("w12-7");
        QVERIFY(settles(*window));
        const SheetModel &matches = view.matches()->findChild<SheetView *>()->rows();
        QCOMPARE(matches.index(2, 1).data().toString(), "w16-7");

        const QSignalSpy pairs(&view, &SpacesView::pairChosen);
        QTest::mouseClick(view.links(), Qt::LeftButton, {}, view.links()->placeOfLink(0));
        QVERIFY(settles(*window));
        QCOMPARE(pairs.size(), 1);
        QCOMPARE(readMap(pairs[0][1].value<Path>()).verdict.name(), "aligned");
        QCOMPARE(window->page(), MainWindow::Page::Fit);
        QVERIFY(window->alignPage().session().current());

        page.session().saveAs(scratch("spaces.alignscope"));
        QVERIFY(settles(*window));
        const auto second = shownWindow(m_threads);
        JoinSession &reopened = second->joinPage().session();
        reopened.openWorkspace(scratch("spaces.alignscope"));
        QVERIFY(settles(*second));
        QVERIFY(reopened.atlas() && reopened.result()->links == page.session().result()->links);
    }

    void aFileThatCannotBeReadLeavesTheWork()
    {
        const auto window = shownWindow(m_threads);
        JoinPage &page = window->joinPage();
        page.open({{batchesSampleFile()}}, JoinSettings{.by = "batch"}, true);
        QVERIFY(settles(*window));
        const QSignalSpy failures(&page, &JoinPage::failed);
        page.open({{scratch("absent.csv")}});
        QVERIFY(settles(*window));
        QCOMPARE(failures.size(), 1);
        QVERIFY(page.session().result());
    }

    void opensAWorkspaceOfVersion1()
    {
        for (const char *name : {"join-workspace-v1.alignscope", "batches.csv"})
            writeFile(scratch(name), bytesOf(repository() / "tests/fixtures" / name));
        const auto window = shownWindow(m_threads);
        JoinSession &session = window->joinPage().session();
        session.openWorkspace(scratch("join-workspace-v1.alignscope"));
        QVERIFY(settles(*window));
        QVERIFY(session.result());
        QCOMPARE(session.result()->space.names(), (std::vector<std::string>{"monday", "friday"}));
        QVERIFY(!session.log().training.empty());
    }
};

QTEST_MAIN(TestJoinPage)
#include "tst_join_page.moc"

#include "app/gui/join/join_page.h"
#include "core/io/stored/joined_map_file.h"
#include "core/workflow/joining.h"
#include "tests/support/gui.h"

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

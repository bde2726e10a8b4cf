// What a new user meets, on a small laptop's screen less its title bar and a panel.

#include "app/gui/align/align_page.h"
#include "app/gui/shell/dropped_files.h"
#include "app/gui/shell/manual_window.h"
#include "app/gui/shell/menus.h"
#include "core/data/random.h"
#include "core/workflow/joining.h"
#include "tests/support/gui.h"
#include "widgets/common/notice.h"
#include "widgets/forms/method_panel.h"
#include "widgets/plots/plot.h"
#include "widgets/plots/shaded_table.h"
#include "widgets/tables/sheet_view.h"

#include <QBuffer>
#include <QDockWidget>
#include <QScrollBar>
#include <QSvgGenerator>
#include <QTextBrowser>

using namespace alignscope;
using namespace alignscope::test;

namespace {

constexpr QSize laptop(1366, 700);

bool isInSight(const QWidget *widget)
{
    return widget != nullptr && !widget->visibleRegion().isEmpty();
}

/// The share of the window that the views of these cards take, without their headers.
double shareOf(const QWidget &window, const QList<Card *> &cards)
{
    double area = 0;
    for (const Card *card : cards)
        area += card->content()->width() * card->content()->height();
    return area / (window.width() * window.height());
}

} // namespace

class TestFirstUse : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void initTestCase() { setUpApplication(); }

    void init() { m_window = shownWindow(m_threads, laptop); }

    void cleanup() { m_window.reset(); }

    void everyPageFitsBeforeItHasData()
    {
        for (int page = 0; page <= static_cast<int>(MainWindow::Page::Experiments); ++page) {
            m_window->showPage(static_cast<MainWindow::Page>(page));
            QVERIFY(settles(*m_window));
            verifyFits();
        }
    }

    void anExampleRunsOnOneClickAndItsPictureHasHalfTheWindow_data()
    {
        QTest::addColumn<QString>("button");
        QTest::addColumn<int>("pictures");
        QTest::newRow("compare") << "Try two lists of words" << 1;
        QTest::newRow("fit") << "Try two assays of the same cells" << 1;
        QTest::newRow("join") << "Try correcting batches" << 2;
        QTest::newRow("toy") << "Try the rotated square" << 3;
    }

    void anExampleRunsOnOneClickAndItsPictureHasHalfTheWindow()
    {
        QFETCH(QString, button);
        QFETCH(int, pictures);
        click(*m_window, button);
        QVERIFY(settles(*m_window));
        verifyFits();
        QCOMPARE(m_window->isSetupOpen(), m_window->page() == MainWindow::Page::Toy);
        QList<Card *> cards = m_window->shownPage().findChildren<Card *>();
        cards.removeIf([](const Card *card) { return !isInSight(card); });
        std::ranges::sort(cards, std::greater(), [](const Card *card) { return card->width() * card->height(); });
        QVERIFY(std::ranges::any_of(cards, &Card::figure));
        QCOMPARE_GE(shareOf(*m_window, cards.mid(0, pictures)), 0.5);
        m_window->setSetupOpen(true);
        verifyFits();
        QCOMPARE_GE(shareOf(*m_window, cards.mid(0, pictures)), 0.5);
    }

    void panelsComeOnlyWithSomethingToShow()
    {
        DatasetFiles files = plantedFiles(scratch("planted"));
        files.test.clear();
        fit().open(files);
        QVERIFY(settles(*m_window));
        QVERIFY(m_window->isSetupOpen());
        QCOMPARE(shownPanels(), QStringList());
        QCOMPARE_GE(shareOf(*m_window, {&fit().picture()}), 0.5);
        fit().methodPanel().setSpec({"procrustes"});
        click(fit(), "Start");
        QVERIFY(settles(*m_window));
        QCOMPARE(shownPanels(), QStringList({"Inspect", "Matches", "Regions"}));
        click(fit(), "Setup");
        verifyFits();
        QCOMPARE_GE(shareOf(*m_window, {&fit().picture()}), 0.5);
        click(fit(), "Setup");
        QCOMPARE(shownPanels().size(), 3);
        click(fit(), "Reset");
        QCOMPARE(shownPanels(), QStringList());
    }

    void theLivePlotsAreInViewWhileARunTrains()
    {
        fit().methodPanel().setSpec({"mmd-net", {{"steps", 20}}});
        fit().open(plantedFiles(scratch("planted")), [this] { fit().start(); });
        QVERIFY(settles(*m_window));
        const auto &table = revealed<SheetView>(*m_window, "Test rows");
        fit().methodPanel().setSpec({"mmd-net", {{"steps", 100'000'000}}});
        click(fit(), "Start");
        for (const char *name : {"losses", "precision", "live landscape"}) {
            const auto *plot = fit().findChild<Plot *>(name);
            QTRY_VERIFY2_WITH_TIMEOUT(isInSight(plot) && !plot->isEmpty(), name, 60'000);
        }
        QVERIFY(isInSight(fit().picture().clouds().view()) && fit().session().trainer().isRunning());
        verifyFits();
        click(fit(), "Stop");
        QVERIFY(settles(*m_window));
        QVERIFY(isInSight(&table));
    }

    void droppedFilesSuggestAQuestion()
    {
        const DatasetFiles words = sampleFiles();
        const DatasetFiles cells = cellsSampleFiles();
        const VectorTable english = readVectors(words.source, {.maxRows = 2000});
        for (const int half : {0, 1})
            writeVectors(scratch(concat(half, ".npy")), rowNumberLabels(1000),
                         english.vectors(Eigen::seqN(half, 1000, 2), Eigen::all).eval());
        QCOMPARE(suggestVerb({{scratch("0.npy"), scratch("1.npy")}, {}}).verb, Verb::Compare);
        QCOMPARE(suggestVerb({{words.source, words.target}, {}}).verb, Verb::Fit);
        QCOMPARE(suggestVerb({{cells.source, cells.target}, {}}).verb, Verb::Fit);
        QCOMPARE(suggestVerb({{batchesSampleFile()}, {}}).verb, Verb::Join);

        fit();
        drop(*m_window, {cells.source, cells.target, batchesSampleFile()});
        QVERIFY(settles(*m_window));
        const auto *suggestion = m_window->findChild<Notice *>("suggestion");
        QVERIFY(isInSight(suggestion));
        QCOMPARE(suggestion->heading(), "Join suits these 3 files");
        verifyFits();
        click(*m_window, "Fit own files");
        QVERIFY(settles(*m_window));
        QCOMPARE(fit().session().inputs().files.target, cells.target);
    }

    void ownFilesDoNotMixWithThoseOfAnExample()
    {
        fit().open(cellsSampleFiles());
        QVERIFY(settles(*m_window));
        click(*m_window, "Fit own files");
        const FilesForm &form = *fit().findChild<FilesForm *>();
        QVERIFY(isInSight(&form) && form.files() == DatasetFiles());
        click(fit(), "Start");
        QVERIFY(!fit().session().trainer().isRunning());
        click(fit(), "Back to the data that are open");
        QVERIFY(form.files() == cellsSampleFiles());
    }

    void helpOpensTheManualAtWhatIsShowing()
    {
        QSet<QString> topics;
        for (int page = 0; page <= static_cast<int>(MainWindow::Page::Experiments); ++page) {
            m_window->showPage(static_cast<MainWindow::Page>(page));
            topics.insert(helpTopic(*m_window, *m_window->findChild<AlignPage *>()));
        }
        fit();
        m_window->setSetupOpen(false);
        for (const std::string &view : PictureCard::viewNames()) {
            fit().picture().showView(view);
            topics.insert(helpTopic(*m_window, fit()));
        }
        QCOMPARE(topics.size(), 9);
        m_window->findChild<QAction *>("Help")->trigger();
        auto *manual = m_window->findChild<ManualWindow *>();
        QTRY_VERIFY(manual->findChild<QTextBrowser *>()->verticalScrollBar()->value() > 500);
        for (const QString &topic : topics + QSet<QString>{"window.md#panels"})
            QVERIFY2(manual->showTopic(topic), qPrintable(topic));
        QVERIFY(!manual->showTopic("window.md#absent") && !manual->showTopic("absent.md"));
    }

    void driftIsNotTakenUpByTheMapNorFoundInRowNumbers()
    {
        Random random(5);
        const Matrix before = random.normalMatrix(400, 12);
        Matrix after = before + 0.02F * random.normalMatrix(400, 12);
        after.row(7) = -before.row(7);
        std::vector<std::string> words = rowNumberLabels(400);
        for (std::string &word : words)
            word.insert(0, "w");
        writeVectors(scratch("before.vec"), words, before);
        writeVectors(scratch("after.vec"), words, after);
        fit().methodPanel().setSpec({"procrustes", {{"identical", true}}});
        fit().open({scratch("before.vec"), scratch("after.vec")}, [this] { fit().start(); });
        QVERIFY(settles(*m_window));
        QVERIFY(shownPanels().contains("Drift"));
        auto &drift = revealed<SheetView>(*m_window, "Drift");
        QCOMPARE(std::get<std::string>(drift.rows().cellsAt(0)[0]), "w7");
        VERIFY_NEAR(std::get<double>(drift.rows().cellsAt(0)[1]), 2, 0.01);

        writeVectors(scratch("a.npy"), rowNumberLabels(400), before);
        writeVectors(scratch("b.npy"), rowNumberLabels(400), random.normalMatrix(400, 12));
        fit().methodPanel().setSpec({"mmd-orthogonal", {{"steps", 5}}});
        fit().open({scratch("a.npy"), scratch("b.npy")}, [this] { fit().start(); });
        QVERIFY(settles(*m_window));
        QVERIFY(!shownPanels().contains("Drift"));
        QCOMPARE(revealed<SheetView>(*m_window, "Drift").rows().rowCount(), 0);
        VERIFY_MENTIONS(drift.accessibleDescription().toStdString(), "may still differ as sets");
    }

    void earlierWorkspacesOpenWithTheirView()
    {
        std::filesystem::copy(repository() / "tests/fixtures", scratch("fixtures"));
        for (const char *name : {"workspace-v1.alignscope", "workspace-v2.alignscope", "workspace-v2-matlab.alignscope",
                                 "workspace-v3.alignscope"}) {
            const Workspace stored = readWorkspace(scratch("fixtures") / name);
            m_window->openWorkspace(scratch("fixtures") / name);
            QVERIFY(settles(*m_window));
            QCOMPARE(fit().session().history().runs().size(), stored.runs.size());
            QVERIFY(!m_window->isSetupOpen() && isInSight(m_window->findChild<Notice *>("verdict")));
            QVERIFY(!stored.view.empty());
            const ViewState view = fit().viewState();
            for (const auto &[key, value] : stored.view)
                QVERIFY2(view.contains(key) && view.at(key) == value, key.c_str());
        }
    }

    void aConfusionMatrixNamesAllItsColumns()
    {
        Chart chart;
        chart.yScale = Chart::Scale::Count;
        for (int kind = 1; kind <= 9; ++kind) {
            chart.categories.push_back(concat("Memory T cell ", kind));
            chart.series.emplace_back().name = concat("kind ", kind);
        }
        QBuffer svg;
        QSvgGenerator picture;
        picture.setOutputDevice(&svg);
        QPainter painter(&picture);
        paintShadedTable(painter, chart, {0, 0, 480, 440}, Palette::light());
        painter.end();
        for (const std::string &name : chart.categories)
            VERIFY_MENTIONS(svg.data().toStdString(), name);
    }

private:
    AlignPage &fit() { return m_window->alignPage(); }

    QStringList shownPanels()
    {
        QStringList names;
        for (const QDockWidget *panel : fit().docks().panels()) {
            if (panel->isVisible())
                names.append(panel->windowTitle());
        }
        return names;
    }

    void verifyFits()
    {
        // Each level of nested layouts takes a turn of the event loop.
        for (int turn = 0; turn < 6; ++turn)
            QApplication::processEvents();
        QCOMPARE(m_window->size(), laptop);
        QCOMPARE(m_window->minimumSizeHint().expandedTo(laptop), laptop);
    }

    Threads m_threads;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestFirstUse)
#include "tst_first_use.moc"

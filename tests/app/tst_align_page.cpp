#include "app/gui/align/align_page.h"
#include "app/gui/experiments/experiments_page.h"
#include "app/gui/main_window.h"
#include "core/align/methods.h"
#include "core/io/lists/pair_file.h"
#include "core/io/stored/map_file.h"
#include "core/io/vectors/safetensors.h"
#include "core/io/vectors/vector_files.h"
#include "tests/support/gui.h"
#include "tests/support/support.h"
#include "widgets/common/card.h"
#include "widgets/common/notice.h"
#include "widgets/forms/files_form.h"
#include "widgets/forms/method_panel.h"
#include "widgets/forms/preview_dialog.h"
#include "widgets/plots/chart_grid.h"
#include "widgets/plots/curve_plot.h"

#include <QComboBox>
#include <QLabel>
#include <QSignalSpy>
#include <QTreeWidget>

using namespace alignscope;
using namespace alignscope::test;

class TestAlignPage : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void initTestCase()
    {
        setUpApplication();
        m_files = plantedFiles(scratch("planted"));
    }

    void init() { m_window = shownWindow(m_threads); }

    void cleanup() { m_window.reset(); }

    void aWatchedRunGivesTheEnginesMapAndExportsEverything()
    {
        AlignPage &page = open();
        type(page, "seed", "7");
        type(page, "steps", "100");
        click(page, "Start");
        QVERIFY(settles(*m_window));
        const Problem problem = page.session().data()->problem;
        const FitResult unwatched = fit(problem, planRecipe("mmd-orthogonal", problem.size(), {{"steps", 100}}), 7);
        QVERIFY(page.session().current()->result.mapping == unwatched.mapping);
        QCOMPARE(page.findChild<Notice *>("verdict")->heading(), "Verdict: aligned");
        const Table precision = page.findChild<CurvePlot *>("precision")->figureTable();
        QCOMPARE_GT(std::get<double>(precision.rows.back().back()), 0.95);

        page.menuActions().find->trigger();
        type(page, "Search for a label", "321");
        QVERIFY(settles(*m_window));
        QCOMPARE(page.findChild<QTreeWidget *>("Neighbours on the other side")->topLevelItem(0)->text(0), "321");

        Exporter &exporter = m_window->exporter();
        const Session &session = page.session();
        exporter.saveMap(session.current(), scratch("map"));
        exporter.saveVectors(session.data(), session.mapping(), Exporter::Vectors::IntoTarget, scratch("mapped.npy"));
        exporter.saveDictionary(session.currentStudy(), {}, scratch("words.csv"));
        QVERIFY(settles(*m_window));
        QVERIFY(readMap(scratch("map")).mapping == unwatched.mapping);
        QCOMPARE_GT(plantedPrecision(readVectors(scratch("mapped.npy")).vectors, problem.target->vectors()), 0.9);
        QCOMPARE(readPairs(scratch("words.csv")).pairs.at(321), (LabelPair{"321", "321"}));
        revealed<CurvePlot>(*m_window, "losses");
        QCOMPARE(exportFigures(page, *m_window), 4);
    }

    void aRunStepsPausesStopsAndResets()
    {
        AlignPage &page = open();
        Session &session = page.session();
        type(page, "steps", "100000000");
        QSignalSpy stepped(&session.trainer(), &Trainer::stepped);
        const auto lastStep = [&] { return session.log().end.step; };
        for (const Index step : {1, 2, 3}) {
            click(page, "Step");
            QVERIFY(stepped.wait(60'000));
            QCOMPARE(lastStep(), step);
            QCOMPARE(session.state(), RunState::Paused);
        }
        click(page, "Start");
        QTRY_VERIFY_WITH_TIMEOUT(lastStep() > 10, 60'000);
        click(page, "Pause");
        click(page, "Stop");
        QVERIFY(settles(*m_window));
        QVERIFY(session.current()->result.stopped);
        QVERIFY(!session.current()->result.mapping.forward.empty());
        click(page, "Reset");
        QCOMPARE(session.state(), RunState::Ready);
        // cleanup() closes the window in the middle of this run.
        click(page, "Start");
        QCOMPARE(session.state(), RunState::Running);
    }

    void badInputIsExplainedAndLosesNothing()
    {
        AlignPage &page = open();
        const Notice *notice = page.findChild<Notice *>("notice");
        type(page, "steps", "-4");
        click(page, "Start");
        VERIFY_MENTIONS(notice->text().toStdString(), "Steps must be a whole number");
        const DatasetPtr before = page.session().data();
        page.open({scratchFile("bad.vec", "2 2\na 1 2\nb 1\n"), m_files.target});
        QVERIFY(settles(*m_window));
        VERIFY_MENTIONS(notice->text().toStdString(), "bad.vec, line 3");
        QCOMPARE(page.session().data(), before);
    }

    void theFormNamesTheFilesThatRun()
    {
        AlignPage &page = open();
        FilesForm &form = *page.findChild<FilesForm *>();
        const Path other = scratch("other.vec");
        std::vector<std::string> labels = rowNumberLabels(600);
        for (std::string &label : labels)
            label.insert(0, "row");
        writeVectors(other, labels, page.session().data()->problem.source->vectors());

        form.setVectors(Side::Source, other, {});
        click(page, "Stop");
        QCOMPARE(form.files().source, m_files.source);
        form.setVectors(Side::Source, other, {});
        QVERIFY(settles(*m_window));
        QCOMPARE(form.files().source, m_files.source);
        click(page, "Open without pairs and test");
        QVERIFY(settles(*m_window));
        QCOMPARE(form.files().source, other);
        QCOMPARE(page.session().data()->problem.source->name(), other.string());

        // One file beside generated data is half a choice, and no run may start on the data behind it.
        page.generate({{"dimensions", 4}, {"points", 200}});
        QVERIFY(settles(*m_window));
        drop(*m_window, {m_files.pairs});
        QVERIFY(settles(*m_window));
        click(page, "Start");
        QCOMPARE(page.notice().heading(), "The run cannot start");
        QVERIFY(!page.session().trainer().isRunning());
    }

    void aClosedFormWarnsThatItIgnoresTheMapItContinues()
    {
        AlignPage &page = open();
        page.methodPanel().setSpec({"procrustes"});
        click(page, "Start");
        QVERIFY(settles(*m_window));
        QVERIFY(!page.notice().isVisible());
        page.menuActions().continueTraining->trigger();
        QVERIFY(settles(*m_window));
        QVERIFY(page.notice().isVisible());
        VERIFY_MENTIONS(page.notice().text().toStdString(), "no effect");
    }

    void anOptionForOneStageIsKeptAndChecked()
    {
        AlignPage &page = open();
        page.methodPanel().setSpec({"auto", {{"refine.rounds", 2}}});
        page.open(m_files, [&] { page.start(); });
        QVERIFY(settles(*m_window));
        QCOMPARE(optionText(page.session().current()->spec().options.at("refine.rounds")), "2");
        QCOMPARE(page.viewState().at("option.refine.rounds"), "2");
        type(page, "Options for one stage", "refine.laps=3");
        click(page, "Start");
        VERIFY_MENTIONS(page.notice().text().toStdString(), "laps");
        QVERIFY(!page.session().trainer().isRunning());
    }

    void closingMidLoadLeavesNothingBehind()
    {
        m_window->alignPage().generate({{"dimensions", 300}, {"points", 20000}});
        QCOMPARE(m_window->alignPage().session().state(), RunState::Loading);
        QVERIFY(m_window->close());
        QVERIFY(m_window->autosaver().path().empty());
    }

    void aChosenFileIsPreviewedFirst()
    {
        AlignPage &page = open();
        const Path file = scratch("two.safetensors");
        writeSafetensors(file,
                         {{}, {{"a", Matrix::Ones(3, 2)}, {"b", page.session().data()->problem.source->vectors()}}});
        Q_EMIT page.findChild<FilesForm *>()->previewWanted(Side::Source, file);
        auto *dialog = page.findChild<PreviewDialog *>();
        QTRY_COMPARE_WITH_TIMEOUT(dialog->findChild<QLabel *>("size")->text(), "3 rows, 2 dimensions", 60'000);
        QTest::keyClick(dialog->findChild<QComboBox *>("Tensor or member"), Qt::Key_Down);
        QTRY_COMPARE_WITH_TIMEOUT(dialog->findChild<QLabel *>("size")->text(), "600 rows, 12 dimensions", 60'000);
        type(*dialog, "max-rows", "250");
        click(*dialog, "Open");
        QVERIFY(settles(*m_window));
        QCOMPARE(page.session().inputs().files.choices.source.tensor, "b");
        QCOMPARE(page.session().data()->problem.source->rows(), 250);
    }

    void anExperimentAndASweepAreDrawn()
    {
        ExperimentsPage &page = m_window->experimentsPage();
        click(page, "Run");
        QVERIFY(settles(*m_window));
        QCOMPARE(exportFigures(page, *m_window), 1);
        page.openSweep(scratchFile("results.csv",
                                   "rank,run,ridge,seed,validation_mrr,agreement,p_at_1,p_at_10,verdict,error\n1,2,0.1,"
                                   "0,,0.5,,,aligned,\n2,1,0.1,1,,0.3,,,aligned,\n,3,1,0,,,,,,failed\n"));
        QVERIFY(settles(*m_window));
        QTest::keyClick(page.findChild<QComboBox *>("Option down"), Qt::Key_Down);
        const Table cells = page.findChild<ChartGrid *>()->figureTable();
        QCOMPARE(cells.rows.size(), 1U);
        VERIFY_NEAR(std::get<double>(cells.rows[0][4]), 0.4, 1e-6);
    }

    void aPapersMethodComesFromTheExperiments()
    {
        const auto *listed = m_window->alignPage().methodPanel().findChild<QComboBox *>("Method");
        QCOMPARE(listed->count(), 6);
        ExperimentsPage &page = m_window->experimentsPage();
        QTest::keyClick(page.findChild<QWidget *>("paper-method")->findChild<QComboBox *>(), Qt::Key_Down);
        click(page, "Use it on the Fit page");
        QVERIFY(listed->isVisible());
        QCOMPARE(listed->currentText(), "mmd-validated");
        for (const Method &method : methods()) {
            m_window->alignPage().methodPanel().setSpec({method.name});
            QCOMPARE(listed->currentText().toStdString(), method.name);
        }
    }

    void droppedFilesOpen()
    {
        drop(*m_window, {m_files.test, m_files.source, m_files.target, m_files.pairs});
        QVERIFY(settles(*m_window));
        const DatasetPtr dataset = m_window->alignPage().session().data();
        QVERIFY(dataset);
        QCOMPARE(dataset->problem.pairs.size(), 8U);
        QCOMPARE(dataset->test.pairs.size(), 192U);
    }

    void generatedDataNearTheNoiseFloor()
    {
        AlignPage &page = m_window->alignPage();
        page.methodPanel().setSpec({"mmd-net"});
        page.generate({{"dimensions", 10}, {"points", 3000}}, [&] { page.start(); });
        QVERIFY(settles(*m_window));
        const Session &session = page.session();
        VERIFY_BELOW(session.data()->heldOut->error(*session.mapping()), 0.3);
        QCOMPARE(exportFigures(page, *m_window), 4);
    }

private:
    AlignPage &open()
    {
        AlignPage &page = m_window->alignPage();
        page.methodPanel().setSpec({"mmd-orthogonal"});
        page.open(m_files);
        settles(*m_window);
        return page;
    }

    DatasetFiles m_files;
    Threads m_threads;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestAlignPage)
#include "tst_align_page.moc"

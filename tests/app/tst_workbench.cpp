#include "app/gui/align/align_page.h"
#include "app/gui/window_group.h"
#include "app/gui/workspace/recent_workspaces.h"
#include "core/io/lists/pair_file.h"
#include "core/io/stored/map_file.h"
#include "core/io/vectors/projector_folder.h"
#include "tests/support/gui.h"
#include "tests/support/shell.h"
#include "widgets/common/notice.h"
#include "widgets/forms/method_panel.h"
#include "widgets/plots/chart_plot.h"
#include "widgets/tables/sheet_view.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QDockWidget>
#include <QSignalSpy>
#include <QSlider>
#include <QSpinBox>
#include <QTreeWidget>

#include <algorithm>
#include <memory>
#include <set>

using namespace alignscope;
using namespace alignscope::test;

class TestWorkbench : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void initTestCase() { setUpApplication(); }

    void init()
    {
        m_folder = scratch(std::string(QTest::currentTestFunction()) + " it's $HERE");
        m_files = plantedFiles(m_folder / "data");
        m_window = shownWindow(m_threads);
        page().methodPanel().setSpec({"mmd-net", {{"steps", 60}}});
        page().open(m_files, [this] { click(page(), "Start"); });
        QVERIFY(settles(*m_window));
    }

    void cleanup() { m_window.reset(); }

    void correctContinueSaveReopenAndExport()
    {
        auto &table = revealed<SheetView>(*m_window, "Induced dictionary");
        const QAbstractItemModelTester tester(table.model());
        QCOMPARE(table.rows().rowCount(), 600);
        table.selectRow(100);
        const RowPair first = table.rows().keyAt(100).rows;
        click(page(), "Accept");
        const RowPair second = table.rows().keyAt(101).rows;
        click(page(), "Reject");
        type(page(), "Source label", "500");
        type(page(), "Label of its partner", "500");
        click(page(), "Add");
        QVERIFY(settles(*m_window));
        page().menuActions().undo->trigger();
        QCOMPARE(session().corrections().accepted.size(), 1U);
        page().menuActions().redo->trigger();
        QCOMPARE(session().corrections().accepted.size(), 2U);
        QCOMPARE(testQueries(session().data()->test).size(), 191U);

        click(page(), "Continue training");
        QVERIFY(settles(*m_window));
        QVERIFY(!table.visibleRegion().isEmpty());
        const RunPtr run = session().current();
        QCOMPARE(run->result.pairsUsed, 10);
        QCOMPARE(run->lineage.size(), 2U);
        table.rows().setFilter({.tags = DictionaryPanel::Open | DictionaryPanel::Known});
        QVERIFY(table.rows().find([&](const Sheet::Key &key) { return key.rows == first; }) >= 0);
        QCOMPARE(table.rows().find([&](const Sheet::Key &key) { return key.rows == second; }), -1);

        page().menuActions().copyCommand->trigger();
        shellOutput(QGuiApplication::clipboard()->text(), m_folder);
        QVERIFY(readMap(m_folder / "run-2.safetensors").mapping == run->result.mapping);

        page().findChild<QComboBox *>("Colour by")->setCurrentText("Confidence");
        m_window->autosaver().saveAs(m_folder / "work.alignscope");
        QVERIFY(settles(*m_window));
        const Corrections corrections = session().corrections();
        const ViewState view = page().viewState();
        reopen(m_folder / "work.alignscope");
        QVERIFY(session().current()->result.mapping == run->result.mapping);
        QVERIFY(session().current()->lineage == run->lineage);
        QCOMPARE(session().log().training.front().samples.size(), run->log.training.front().samples.size());
        QVERIFY(session().corrections() == corrections);
        QVERIFY(page().viewState() == view);

        m_window->exporter().saveDictionary(session().currentStudy(), corrections, m_folder / "words.csv");
        m_window->exporter().saveProjectorFolder(session().currentStudy(), m_folder / "projector");
        QVERIFY(settles(*m_window));
        const std::vector<LabelPair> exported = readPairs(m_folder / "words.csv").pairs;
        QCOMPARE(exported.size(), 600U);
        QCOMPARE(std::count(exported.begin(), exported.end(), corrections.rejected.front()), 0);
        QCOMPARE(readVectors(projectorFiles(m_folder / "projector").front()).vectors.rows(), 1200);
    }

    void aWindowThatNeverClosesHasSavedItsRunAndItsEdits()
    {
        session().setCorrections({{{"30", "30"}}, {}});
        QVERIFY(settles(*m_window));
        const Workspace saved = readWorkspace(recentWorkspaces().first().second.toStdString());
        QCOMPARE(saved.runs.size(), 1U);
        QVERIFY(saved.corrections == session().corrections());

        const std::unique_ptr<MainWindow> second = shownWindow(m_threads);
        second->openWorkspace(m_window->autosaver().path());
        QVERIFY(settles(*second));
        QCOMPARE(second->alignPage().session().history().runs().size(), 1U);
        QVERIFY(second->autosaver().path() != m_window->autosaver().path());
    }

    void movedAndChangedInputsAreFoundAgain()
    {
        m_window->autosaver().saveAs(m_folder / "work.alignscope");
        QVERIFY(settles(*m_window));
        m_window.reset();
        const Path moved = m_folder.string() + " moved";
        std::filesystem::rename(m_folder, moved);
        reopen(moved / "work.alignscope");
        QVERIFY(session().current());

        std::filesystem::rename(moved / "data", moved / "elsewhere");
        writeFile(moved / "elsewhere/test.txt", "300 300\n");
        std::filesystem::remove(moved / "elsewhere/pairs.txt");
        reopen(moved / "work.alignscope");
        QCOMPARE(page().notice().heading(), "The source file is missing");
        m_window->opener().useInstead(moved / "elsewhere/source.npy");
        for (const char *answer : {"Use the pairs that the workspace holds", "Use it as it is now"}) {
            QVERIFY(settles(*m_window));
            QVERIFY(!session().data());
            click(page(), answer);
        }
        QVERIFY(settles(*m_window));
        QVERIFY(session().current());
        QCOMPARE(session().corrections().accepted.size(), 8U);
        QCOMPARE(readWorkspace(moved / "work.alignscope").inputs.files.target, moved / "elsewhere/target.vec");
    }

    void queuedRunsAreComparedAndAnyBecomesCurrent()
    {
        auto &table = revealed<SheetView>(*m_window, "Runs");
        page().findChild<QSpinBox *>("Number of seeds")->setValue(2);
        type(page(), "Numbers of pairs", "4, 8");
        click(page(), "Queue");
        QVERIFY(settles(*m_window));
        QCOMPARE(table.rows().sheet()->table.header,
                 (std::vector<std::string>{"Run", "P@1", "Verdict", "Time, s", "pairs", "seed", "MRR", "FOSCTTM"}));
        const Chart &chart = page().findChild<ChartPlot *>("comparison")->chart();
        QCOMPARE(chart.categories, (std::vector<std::string>{"4", "8"}));
        const auto scoreOf = [&](int run) { return session().history().scoresOf(run)->precision->overall.at1; };
        VERIFY_NEAR(chart.series.front().points.front().y, (scoreOf(2) + scoreOf(3)) / 2, 1e-9);
        QTest::keyClick(page().findChild<QComboBox *>("Curve to compare"), Qt::Key_Down);
        QVERIFY(settles(*m_window));
        QCOMPARE(chart.series.size(), 2U);
        QCOMPARE(chart.series.back().name, "mmd-net, pairs 4 (2 runs)");
        QCOMPARE_LE(chart.series.back().points.back().low, chart.series.back().points.back().high);

        table.selectRow(2);
        click(page(), "Make current");
        QCOMPARE(session().current()->number, 3);
        const std::weak_ptr<const RunRecord> deleted = session().current();
        session().remove(3);
        QTRY_VERIFY_WITH_TIMEOUT(deleted.expired(), 60'000);
        QCOMPARE(table.rows().rowCount(), 4);
    }

    void aSavedMapOpensWithoutTraining()
    {
        writeMap(m_folder / "map", session().current()->result);
        session().openMap(m_folder / "map");
        QVERIFY(settles(*m_window));
        QCOMPARE(session().current()->number, 2);
        QCOMPARE(session().history().scoresOf(2)->answers, session().history().scoresOf(1)->answers);
        session().openMap(repository() / "tests/fixtures/map-v1.safetensors");
        QVERIFY(settles(*m_window));
        VERIFY_MENTIONS(page().notice().text().toStdString(), "12 dimensions, but the map's source side has");
    }

    void oneSelectionIsSharedByAllViews()
    {
        CloudView &view = *page().picture().clouds().view();
        const auto pixelOf = [&](SideRow point) { return *view.scene().panes(view.size()).front().pixelOf(point); };
        const auto mouse = [&](QEvent::Type type, QPointF at, Qt::KeyboardModifiers keys) {
            QMouseEvent event(type, at, at, Qt::LeftButton, Qt::LeftButton, keys);
            QApplication::sendEvent(&view, &event);
        };
        view.finishGlide();
        mouse(QEvent::MouseButtonPress, pixelOf({Side::Target, 599}), {});
        mouse(QEvent::MouseButtonRelease, pixelOf({Side::Target, 599}), {});
        QVERIFY(session().selection()->focus == (SideRow{Side::Target, 599}));
        for (const char *rule : {"Nearest", "GC", "CSLS"}) {
            page().findChild<QComboBox *>("Retrieval rule")->setCurrentText(rule);
            QVERIFY(settles(*m_window));
            for (const char *list : {"Neighbours on the other side", "Neighbours on the same side"})
                QCOMPARE(page().findChild<QTreeWidget *>(list)->topLevelItemCount(), 10);
        }

        const QRectF box(pixelOf({Side::Source, 7}) - QPointF(20, 20), QSizeF(40, 40));
        mouse(QEvent::MouseButtonPress, box.center() - QPointF(0, 1), Qt::ShiftModifier);
        for (const QPointF corner : QPolygonF(box))
            mouse(QEvent::MouseMove, corner, Qt::ShiftModifier);
        mouse(QEvent::MouseButtonRelease, box.topLeft(), Qt::ShiftModifier);
        const SelectionPtr lassoed = session().selection();
        QCOMPARE_GT(lassoed->count(), 1);
        for (const Index row : lassoed->rows.source)
            QVERIFY(box.adjusted(-1, -1, 1, 1).contains(pixelOf({Side::Source, row})));
        auto &dictionary = revealed<SheetView>(*m_window, "Induced dictionary");
        page().findChild<QComboBox *>("Rows to list")->setCurrentText("Selected");
        QCOMPARE_GE(dictionary.rows().rowCount(), std::ssize(lassoed->rows.source));
        QCOMPARE_LE(dictionary.rows().rowCount(), 2 * lassoed->count());

        auto &drift = revealed<SheetView>(*m_window, "Drift");
        drift.selectRow(0);
        QCOMPARE(view.scene().selection->focus->row, drift.rows().keyAt(0).rows.source);
    }

    void everyPictureDiffersAndNoLabelsOverlap()
    {
        CloudView &view = *page().picture().clouds().view();
        click(page(), "Show labels");
        QList<QImage> seen;
        const auto isNew = [&] {
            settles(*m_window);
            view.finishGlide();
            seen.append(view.grab().toImage());
            const auto &labels = view.labels();
            const auto overlaps = [&](const auto &a) {
                return std::count_if(labels.begin(), labels.end(),
                                     [&](const auto &b) { return a.box.intersects(b.box); })
                    > 1;
            };
            return seen.count(seen.last()) == 1 && !labels.isEmpty()
                && std::none_of(labels.begin(), labels.end(), overlaps);
        };
        QVERIFY(isNew());
        for (const char *name : {"Before or after alignment", "Colour by"}) {
            auto *choice = page().findChild<QComboBox *>(name);
            for (int index = 1; index < choice->count(); ++index) {
                choice->setCurrentIndex(index);
                QVERIFY2(isNew(), qPrintable(choice->currentText()));
            }
        }
        click(page(), "Three dimensions");
        QVERIFY(isNew());
        QTest::keyClick(&view, Qt::Key_Left);
        QVERIFY(isNew());
        page().findChild<QSpinBox *>("Component across")->setValue(5);
        QVERIFY(isNew());
        page().findChild<QSlider *>("moment")->setValue(0);
        QVERIFY(isNew());
        QCOMPARE(session().mapping(), session().untrained());
    }

    void aDarkWindowExportsLightFiguresOfTheSizeAsked()
    {
        m_window->setColours(Palette::dark());
        for (const auto shown : {PictureCard::View::Clouds, PictureCard::View::Diagnostics}) {
            page().picture().showView(shown);
            QVERIFY(settles(*m_window));
            std::filesystem::remove(m_folder / "figure.png");
            m_window->exporter().saveFigure(page().picture(), m_folder / "figure.png", FigureFormat{{480, 384}, 300});
            QVERIFY(settles(*m_window));
            const QImage figure((m_folder / "figure.png").c_str());
            QCOMPARE(figure.size(), QSize(1500, 1200));
            QCOMPARE(figure.pixelColor(1, 1), Qt::white);
            QCOMPARE(page().picture().content()->grab().toImage().pixelColor(1, 1), Palette::dark().paper);
        }
    }

    void aPictureTooLargeForMemoryIsRefused()
    {
        m_window->setColours(Palette::dark());
        const QSignalSpy failed(&m_window->exporter(), &Exporter::failed);
        for (const auto shown : {PictureCard::View::Clouds, PictureCard::View::Diagnostics}) {
            page().picture().showView(shown);
            QVERIFY(settles(*m_window));
            m_window->exporter().saveFigure(page().picture(), m_folder / "huge.png",
                                            FigureFormat{{100'000'000, 1000}, 600});
            QVERIFY(settles(*m_window));
            QVERIFY(page().picture().figure()->colours() == Palette::dark());
        }
        QCOMPARE(failed.size(), 2);
        QCOMPARE(failed.last().first(), "There is not enough memory for this.");
        QVERIFY(!std::filesystem::exists(m_folder / "huge.png"));
    }

    void onlyThePairsOfTheShownRunAreDrawn()
    {
        const CloudScene &scene = page().picture().clouds().view()->scene();
        QCOMPARE(scene.knownPairs, 8);
        page().methodPanel().setSpec({"mmd-orthogonal", {{"steps", 20}, {"first-pairs", 0}}});
        click(page(), "Start");
        QVERIFY(settles(*m_window));
        QCOMPARE(scene.knownPairs, 0);
        QCOMPARE(scene.before->links.rows(), 0);
        auto &table = revealed<SheetView>(*m_window, "Induced dictionary");
        QCOMPARE(table.rows().find([](const Sheet::Key &key) { return (key.tags & DictionaryPanel::Known) != 0; }), -1);
        session().makeCurrent(1);
        QVERIFY(settles(*m_window));
        QCOMPARE(scene.knownPairs, 8);

        m_files.pairs = m_files.test;
        page().open(m_files);
        QVERIFY(settles(*m_window));
        QCOMPARE(session().current()->number, 1);
        QCOMPARE(scene.knownPairs, 0);
        click(page(), "Reset");
        QVERIFY(settles(*m_window));
        QCOMPARE(scene.knownPairs, 192);
    }

    void noFilterSurvivesIntoOtherData()
    {
        auto &table = revealed<SheetView>(*m_window, "Induced dictionary");
        type(page(), "Filter the dictionary", "nothing has this");
        type(page(), "Filter the drift", "nor this");
        page().findChild<QComboBox *>("Rows to list")->setCurrentText("Rejected");
        QCOMPARE(table.rows().rowCount(), 0);
        std::swap(m_files.source, m_files.target);
        page().open(m_files, [this] { click(page(), "Start"); });
        QVERIFY(settles(*m_window));
        QCOMPARE(revealed<SheetView>(*m_window, "Induced dictionary").rows().rowCount(), 600);
        QCOMPARE(revealed<SheetView>(*m_window, "Drift").rows().rowCount(), 600);
    }

    void closingKeepsARunAndAnExportThatAreUnderWay()
    {
        const RunPtr first = session().current();
        const Path workspace = m_window->autosaver().path();
        page().methodPanel().setSpec({"mmd-net", {{"steps", 100'000'000}}});
        click(page(), "Start");
        QTRY_VERIFY_WITH_TIMEOUT(session().log().end.step > 0, 60'000);
        m_window->exporter().saveMap(first, m_folder / "map");
        QVERIFY(!m_window->close());
        QTRY_VERIFY_WITH_TIMEOUT(!m_window->isVisible(), 300'000);
        m_window.reset();
        QVERIFY(readMap(m_folder / "map").mapping == first->result.mapping);
        const Workspace saved = readWorkspace(workspace);
        QCOMPARE(saved.runs.size(), 2U);
        QVERIFY(saved.runs.back()->result.stopped);
    }

    void twoDroppedWorkspacesOpenInTwoWindows()
    {
        const std::vector<Path> paths{m_folder / "one.alignscope", m_folder / "two.alignscope"};
        for (const Path &path : paths)
            m_window->autosaver().saveAs(path);
        QVERIFY(m_window->close());
        m_window.reset();

        WindowGroup group(m_threads.pool, Palette::light(), true);
        MainWindow &first = group.addWindow();
        drop(first, {paths[0], m_files.source});
        QVERIFY(settles(first));
        QVERIFY(!first.alignPage().session().data());
        drop(first, paths);
        QWidgetList windows = QApplication::topLevelWidgets();
        windows.removeIf([](QWidget *widget) { return qobject_cast<MainWindow *>(widget) == nullptr; });
        std::set<Path> opened;
        for (QWidget *widget : windows) {
            if (auto *window = qobject_cast<MainWindow *>(widget); settles(*window))
                opened.insert(window->autosaver().path());
        }
        QVERIFY(opened == std::set(paths.begin(), paths.end()));
    }

    void everyControlHasAName()
    {
        for (const QWidget *widget : page().findChildren<QWidget *>()) {
            const auto *button = qobject_cast<const QAbstractButton *>(widget);
            const bool isControl = button != nullptr || widget->inherits("QComboBox") || widget->inherits("QLineEdit")
                || widget->inherits("QSlider") || widget->inherits("QSpinBox");
            if (isControl && widget->isVisible() && !widget->objectName().startsWith("qt_"))
                QVERIFY2(!widget->accessibleName().isEmpty() || (button != nullptr && !button->text().isEmpty()),
                         qPrintable(widget->metaObject()->className() + widget->toolTip()));
        }
    }

    void theLayoutIsRemembered()
    {
        page().findChild<QDockWidget *>("Training panel")->close();
        QVERIFY(m_window->close());
        reopen(Path(m_window->autosaver().path()));
        QVERIFY(page().findChild<QDockWidget *>("Inspect panel")->isVisible());
        QVERIFY(!page().findChild<QDockWidget *>("Training panel")->isVisible());
        page().docks().resetLayout();
        QVERIFY(page().findChild<QDockWidget *>("Training panel")->isVisible());
    }

private:
    AlignPage &page() { return m_window->alignPage(); }

    Session &session() { return page().session(); }

    void reopen(const Path &path)
    {
        m_window.reset();
        m_window = shownWindow(m_threads);
        m_window->openWorkspace(path);
        settles(*m_window);
    }

    Path m_folder;
    DatasetFiles m_files;
    Threads m_threads;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestWorkbench)
#include "tst_workbench.moc"

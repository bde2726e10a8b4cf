#include "app/gui/align/align_page.h"
#include "app/gui/toy/toy_page.h"
#include "core/align/methods.h"
#include "tests/support/gui.h"
#include "widgets/common/notice.h"
#include "widgets/forms/method_panel.h"
#include "widgets/tables/sheet_view.h"

#include <QImageReader>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QSpinBox>
#include <QToolButton>
#include <QWindow>

using namespace alignscope;
using namespace alignscope::test;

namespace {

/// The share of rows whose partner, the row of the same number, is near in the picture.
double besidePartners(const CloudFrame &frame)
{
    return ((frame.sides.source - frame.sides.target).rowwise().norm().array() < 0.1F).cast<double>().mean();
}

} // namespace

class TestAtlas : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void initTestCase()
    {
        setUpApplication();
        m_files = plantedFiles(scratch("planted"));
    }

    void init()
    {
        m_window = shownWindow(m_threads);
        m_window->alignPage().open(m_files);
        QVERIFY(settles(*m_window));
    }

    void cleanup() { m_window.reset(); }

    void itCostsNothingOutOfSight()
    {
        train();
        QVERIFY(session().layouts().ofRun.empty());
    }

    void theSourceFliesOverAStillTargetAndThenJoinsIt()
    {
        showAtlas();
        const CloudFramePtr untrained = frame();
        VERIFY_BELOW(besidePartners(*untrained), 0.3);
        QVERIFY(scene().colouring->categorical);

        train();
        QVERIFY(scene().atlas->witness && !scene().captionWarns && !scene().colouring->categorical);
        VERIFY_BELOW(0.9, besidePartners(*frame()));
        const Problem &problem = session().data()->problem;
        QVERIFY(atlas().atlas()->layout
                == makeAtlas(*problem.source, *problem.target, session().study()->space()).layout);
        QCOMPARE(exportFigures(page(), *m_window), 4);

        session().replay(session().history().timelineOf(1)->snapshots().size() - 1);
        QVERIFY(settles(*m_window));
        QVERIFY(frame()->sides.target == untrained->sides.target);
        session().replay(0);
        QVERIFY(settles(*m_window));
        QVERIFY(frame()->sides.source == untrained->sides.source);
    }

    void aFailedMapSaysSo()
    {
        const auto run = std::make_shared<RunRecord>();
        run->number = 1;
        run->lineage.emplace_back();
        run->result.mapping = *session().untrained();
        run->result.verdict.outcome = Verdict::Outcome::Failed;
        const auto saved = std::make_shared<Workspace>();
        saved->runs = {run};
        saved->current = 1;
        session().load(session().inputs(), saved);
        showAtlas();
        QVERIFY(scene().captionWarns);
        VERIFY_BELOW(besidePartners(*frame()), 0.3);
        VERIFY_MENTIONS(prepareFigure(*atlas().view(), "atlas.svg", {{700, 500}})(), "This map failed");
    }

    void aStoppedLayoutIsKeptAndCanBeFinished()
    {
        showAtlas();
        const auto stopping = connect(&session(), &Session::currentChanged, this, [this] {
            // Queued behind the call that starts the layout.
            QTimer::singleShot(0, this, [this] {
                if (stopButton().isVisible() && stopButton().text() == "Stop")
                    stopButton().click();
            });
        });
        train();
        disconnect(stopping);
        QVERIFY(scene().captionWarns);
        const Layout stopped = atlas().atlas()->layout;

        reopen();
        QVERIFY(atlas().atlas()->layout == stopped);
        QCOMPARE(stopButton().text(), "Finish");
        stopButton().click();
        QVERIFY(settles(*m_window));
        QVERIFY(atlas().atlas()->layout != stopped && !scene().captionWarns && !stopButton().isVisible());
    }

    void theWorkspaceKeepsTheLayoutAndItsSeed()
    {
        showAtlas();
        train();
        const Layout first = atlas().atlas()->layout;
        page().findChild<QSpinBox *>("Seed of the layout")->setValue(5);
        QVERIFY(settles(*m_window));
        const Layout second = atlas().atlas()->layout;
        QVERIFY(second != first);

        QSignalSpy laidOut(&session(), &Session::layoutsChanged);
        reopen();
        QVERIFY(atlas().view()->isVisible() && atlas().atlas()->layout == second);
        QCOMPARE(laidOut.count(), 0);
        QCOMPARE(page().findChild<QSpinBox *>("Seed of the layout")->value(), 5);
        session().remove(1);
        QCOMPARE(session().layouts().ofRun.size(), 1U);
    }

    void regionsAreListedWorstFirstAndScoreAsTheirSelection()
    {
        // With 8 pairs in 12 dimensions, some rows are right and some are not.
        train("least-squares");
        SheetView &table = revealed<SheetView>(*m_window, "Regions");
        QVERIFY(settles(*m_window));
        const std::vector<std::vector<Table::Cell>> rows = table.rows().sheet()->table.rows;
        double tested = 0;
        double right = 0;
        double last = 0;
        for (const auto &cells : rows) {
            const double precision = std::get<double>(cells[1]);
            QVERIFY(precision >= std::exchange(last, precision));
            tested += std::get<double>(cells[2]);
            right += precision * std::get<double>(cells[2]);
        }
        QCOMPARE(tested, 192);
        VERIFY_NEAR(right / tested, session().history().scoresOf(1)->precision->overall.at1, 1e-9);

        table.selectRow(0);
        VERIFY_MENTIONS(
            scene().selectionNote.toStdString(),
            concat(percentText(std::get<double>(rows[0][1])), " on ", std::get<double>(rows[0][2]), " test rows"));
    }

    void aDriftRowPointsToItsOtherPosition()
    {
        train("least-squares");
        SheetView &drift = revealed<SheetView>(*m_window, "Drift");
        drift.selectRow(0);
        QVERIFY(settles(*m_window));
        QVERIFY(session().selection()->movedTo == (SideRow{Side::Target, drift.rows().keyAt(0).rows.target}));
        CloudView &clouds = *page().picture().clouds().view();
        clouds.finishGlide();
        const CloudScene::Pane pane = clouds.scene().panes(clouds.size()).front();
        const QPointF from = *pane.pixelOf(*session().selection()->focus);
        const QPointF to = *pane.pixelOf(*session().selection()->movedTo);
        const QImage picture = figureImage(clouds, {clouds.size(), 192});
        int marked = 0;
        for (int step = 1; step < 20; ++step)
            marked += picture.pixelColor((2 * (from + (to - from) * step / 20)).toPoint()) == QColor(0xc23f8e) ? 1 : 0;
        QCOMPARE_GT(marked, 5);
    }

    void aReplayIsExportedFromEitherView()
    {
        page().saveReplay(scratch("early.png"));
        QCOMPARE(page().notice().heading(), "The replay cannot be exported");
        train();
        for (const std::string view : {"clouds", "atlas"}) {
            page().picture().showView(view);
            QVERIFY(settles(*m_window));
            const Path path = scratch(view + ".png");
            const int frames = page().picture().replay().frames;
            page().saveReplay(path);
            QVERIFY(settles(*m_window));
            const QImage last(framePath(path, frames - 1).c_str());
            QVERIFY(!last.isNull() && last != QImage(framePath(path, 0).c_str()));
        }
    }

    void aReplayIsOfferedOnlyWhileThereAreSnapshots()
    {
        const auto isOffered = [this] {
            return std::ranges::any_of(
                page().findChild<QPushButton *>("Export")->menu()->actions(),
                [](QAction *action) { return action->isVisible() && action->text().startsWith("Replay"); });
        };
        train();
        QVERIFY(isOffered() && page().findChild<QWidget *>("moment")->isVisible());
        reopen();
        QVERIFY(session().current() && !isOffered() && !page().findChild<QWidget *>("moment")->isVisible());
    }

    void aGifNeedsNoOtherProgramAndHasTheSizeAsked()
    {
        train();
        const QSize size(333, 250);
        page().saveReplay(scratch("replay.gif"), size);
        QVERIFY(settles(*m_window));
        const Animation replay = page().picture().replay(size);
        QImageReader gif(scratch("replay.gif").c_str());
        // Newer encoders store equal frames as one that lasts longer.
        const int frameMilliseconds = 10 * qRound(100.0 / replay.framesPerSecond);
        int shownUntil = 0;
        QImage read;
        for (int frame = 0; frame < replay.frames; ++frame) {
            if (frame * frameMilliseconds >= shownUntil) {
                read = gif.read();
                shownUntil += gif.nextImageDelay();
            }
            const QImage drawn = replay.draw(frame);
            QCOMPARE(read.size(), size);
            double error = 0;
            for (int y = 0; y < size.height(); ++y) {
                for (int x = 0; x < size.width(); ++x)
                    error += std::abs(qBlue(read.pixel(x, y)) - qBlue(drawn.pixel(x, y)));
            }
            VERIFY_BELOW(error / (size.width() * size.height()), 1.5);
        }
        QCOMPARE(gif.currentImageNumber() + 1, gif.imageCount());
    }

    void theToyLabLeavesTheWindowAlone()
    {
        const WId before = m_window->winId();
        QVERIFY(m_window->toyPage().isVisible());
        QVERIFY(settles(*m_window));
        m_window->repaint();
        QCOMPARE(m_window->winId(), before);
        QCOMPARE(m_window->windowHandle()->surfaceType(), QSurface::RasterSurface);
    }

private:
    AlignPage &page() { return *m_window->findChild<AlignPage *>(); }
    Session &session() { return page().session(); }
    AtlasController &atlas() { return page().picture().atlas(); }
    const CloudScene &scene() { return atlas().view()->scene(); }
    QToolButton &stopButton() { return *page().findChild<QToolButton *>("Stop the layout"); }

    CloudFramePtr frame()
    {
        atlas().view()->finishGlide();
        return scene().after;
    }

    void showAtlas()
    {
        page().picture().showView(PictureCard::View::Atlas);
        settles(*m_window);
    }

    void train(const std::string &method = "mmd-orthogonal")
    {
        page().methodPanel().setSpec({method});
        page().start();
        settles(*m_window);
    }

    void reopen()
    {
        m_window->autosaver().saveAs(scratch("saved.alignscope"));
        settles(*m_window);
        std::filesystem::copy_file(scratch("saved.alignscope"), scratch("copy.alignscope"),
                                   std::filesystem::copy_options::overwrite_existing);
        page().picture().showView(PictureCard::View::Clouds);
        m_window->openWorkspace(scratch("copy.alignscope"));
        settles(*m_window);
    }

    DatasetFiles m_files;
    Threads m_threads;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestAtlas)
#include "tst_atlas.moc"

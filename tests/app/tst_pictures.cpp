// Compares each main view with its picture in tests/baselines. After a change of looks, run this with
// ALIGNSCOPE_NEW_BASELINES=1 on a display with OpenGL, and look at each picture that changed before you commit it.

#include "app/gui/align/align_page.h"
#include "app/gui/experiments/experiments_page.h"
#include "app/gui/toy/toy_page.h"
#include "core/align/methods.h"
#include "tests/support/gui.h"
#include "widgets/forms/preview_dialog.h"
#include "widgets/plots/bin_plot.h"
#include "widgets/plots/heat_map_plot.h"
#include "widgets/plots/landscape_plot.h"
#include "widgets/tables/sheet_view.h"
#include "widgets/toy/surface_view.h"
#include "widgets/toy/toy_view.h"

#include <QDir>
#include <QLabel>

using namespace alignscope;
using namespace alignscope::test;

namespace {

/// Of the blocks that differ. A legend's entry or a word is less, and a curve, a cloud or a panel more.
constexpr double threshold = 0.002;

/// The mean colours of blocks of 4 × 4 pixels, from that corner on.
QImage blocksOf(const QImage &image, QPoint corner)
{
    return image.copy(QRect(corner, image.size()))
        .scaled(image.size() / 4, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

/// The share of the blocks of `a` whose colour `b` clearly lacks, there and up to two pixels aside. Averaging hides the
/// smoothing of text and lines, and the leeway a text's width. Both depend on the versions of the font and of Qt.
double unmatchedShare(const QImage &a, const QImage &b)
{
    const QImage own = blocksOf(a, {});
    std::vector<QImage> others;
    for (int down = -1; down <= 1; ++down) {
        for (int right = -2; right <= 2; ++right)
            others.push_back(blocksOf(b, {right, down}));
    }
    double unmatched = 0;
    for (int y = 0; y < own.height(); ++y) {
        for (int x = 0; x < own.width(); ++x) {
            const auto differs = [&, p = own.pixel(x, y)](const QImage &other) {
                const QRgb q = other.pixel(x, y);
                return std::max({std::abs(qRed(p) - qRed(q)), std::abs(qGreen(p) - qGreen(q)),
                                 std::abs(qBlue(p) - qBlue(q))})
                    > 32;
            };
            unmatched += std::ranges::all_of(others, differs) ? 1 : 0;
        }
    }
    return unmatched / (own.width() * own.height());
}

double difference(const QImage &a, const QImage &b)
{
    return a.size() == b.size() ? std::max(unmatchedShare(a, b), unmatchedShare(b, a)) : 1;
}

Path baselineOf(const std::string &name)
{
    return repository() / "tests/baselines" / (name + ".png");
}

/// A real fit with a made-up log, since a real one has the machine's times.
RunPtr steadyRun(int number, const DatasetFiles &files, const std::string &method)
{
    // With fewer pairs than dimensions, rounding would decide a part of the map.
    const RunSpec spec{.method = method, .options = {{"identical", true}}, .pairsFile = files.pairs};
    const Problem problem = problemFor(spec, loadDataset(files).problem);
    const auto run = std::make_shared<RunRecord>();
    run->number = number;
    run->lineage = {spec};
    run->result = fit(problem, planRecipe(method, problem.size()), 0);
    run->result.verdict = {Verdict::Outcome::Aligned, "This verdict stands in for a real one.", {}};
    run->log.stages = {{"First", 0}, {"Second", 2}};
    run->log.training = {{"MMD²", {}}};
    for (int step = 1; step <= 40; ++step) {
        run->log.end = {step, step / 10.0};
        run->log.training[0].samples.push_back({run->log.end, 1.0 / (step + 2 * number)});
        run->log.addScore("P@1", run->log.end, 0.5 * step / (step + 5.0 * number));
    }
    return run;
}

} // namespace

class TestPictures : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void initTestCase() { setUpApplication(); }

    void init()
    {
        m_window = std::make_unique<MainWindow>(m_threads.pool, false);
        m_window->resize(1280, 720);
        // Whatever lies under the pointer would be drawn as hovered.
        m_window->setAttribute(Qt::WA_TransparentForMouseEvents);
        m_window->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_window.get()));
    }

    void cleanup()
    {
        m_window.reset();
        applyAppStyle(Palette::light());
    }

    void theStartPage() { compare("start", *m_window); }

    void theWords()
    {
        open(sampleFiles());
        compare("words", *m_window);
        for (const auto &[view, name] : {std::pair{PictureCard::View::Landscape, "landscape"},
                                         {PictureCard::View::Diagnostics, "diagnostics"},
                                         {PictureCard::View::Runs, "comparison"}}) {
            page().picture().showView(view);
            compare(name, page().picture());
        }
        compare("dictionary", *revealed<SheetView>(*m_window, "Induced dictionary").parentWidget());
    }

    void theCellsInTheDarkTheme()
    {
        applyAppStyle(Palette::dark());
        m_window->setColours(Palette::dark());
        open(cellsSampleFiles());
        page().colourBy("cell_type");
        revealed<BinPlot>(*m_window, {});
        compare("cells-dark", *m_window);

        // The threshold must notice one of four cell types gone.
        page().picture().clouds().view()->edit().hiddenEntries = {0};
        QCOMPARE_GT(difference(picture(*m_window), QImage(baselineOf("cells-dark").c_str())), threshold);
        page().picture().showView(PictureCard::View::Transfer);
        compare("transfer-dark", page().picture());
    }

    void thePreview()
    {
        open(cellsSampleFiles());
        click(page(), "Preview the target, and choose its columns");
        auto *dialog = page().findChild<PreviewDialog *>();
        QTRY_COMPARE_WITH_TIMEOUT(dialog->findChild<QLabel *>("size")->text(), "1,047 rows, 10 dimensions", 120'000);
        dialog->findChild<QLabel *>("folder")->setText("in a folder");
        compare("preview", *dialog);
    }

    void theToyLab()
    {
        const ToyPage &toy = m_window->toyPage();
        compare("toy-landscape", *toy.findChild<LandscapePlot *>());
        compare("toy-heat-map", *toy.findChild<HeatMapPlot *>());
        SKIP_WITHOUT_OPENGL();
        compare("toy-points", *toy.findChild<ToyView *>()->parentWidget());
        compare("toy-surface", *revealed<SurfaceView>(*m_window, {}).parentWidget());
    }

    void aSweep()
    {
        m_window->experimentsPage().openSweep(
            scratchFile("results.csv",
                        "rank,run,ridge,rounds,p_at_1,verdict\n1,1,0.1,5,0.5,aligned\n2,2,1,5,0.4,aligned\n3,3,0.1,20,"
                        "0.3,aligned\n4,4,1,20,0.1,failed\n"));
        compare("sweep", *m_window);
    }

private:
    AlignPage &page() { return m_window->alignPage(); }

    void open(const DatasetFiles &files)
    {
        const Workspace workspace{{files}, {},
                                  {},      {steadyRun(1, files, "least-squares"), steadyRun(2, files, "procrustes")},
                                  2,       {{"method", "procrustes"}, {"option.identical", "true"}}};
        page();
        m_window->autosaver().restore(scratch("none.alignscope"), std::make_shared<const Workspace>(workspace), false);
        settles(*m_window);
        session().select(Selection::of({Side::Source, 200}));
    }

    Session &session() { return page().session(); }

    QImage picture(QWidget &widget)
    {
        // Laying out one view can make another stale.
        for (int round = 0; round < 2; ++round) {
            settles(*m_window);
            for (CloudView *view : m_window->findChildren<CloudView *>())
                view->finishGlide();
            if (QWidget *focus = QApplication::focusWidget())
                focus->clearFocus();
            QApplication::processEvents();
        }
        return widget.grab().toImage().convertToFormat(QImage::Format_RGB32);
    }

    void compare(const std::string &name, QWidget &widget)
    {
        const QImage actual = picture(widget);
        if (qEnvironmentVariableIsSet("ALIGNSCOPE_NEW_BASELINES"))
            QVERIFY(actual.save(baselineOf(name).c_str()));
        const double share = difference(actual, QImage(baselineOf(name).c_str()));
        qInfo("%s differs by %.4f", name.c_str(), share);
        const QString kept = QDir::current().filePath(QString::fromStdString(name) + "-actual.png");
        if (share > threshold)
            actual.save(kept);
        QVERIFY2(share <= threshold, qPrintable("the view is not as its baseline: see " + kept));
    }

    Threads m_threads;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestPictures)
#include "tst_pictures.moc"

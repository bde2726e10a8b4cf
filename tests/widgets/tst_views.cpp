#include "core/compute/product.h"
#include "core/data/synthetic.h"
#include "core/papers/experiments.h"
#include "tests/support/gui.h"
#include "tests/support/support.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/chart_plot.h"
#include "widgets/plots/curve_plot.h"
#include "widgets/toy/toy_view.h"

#include <QXmlStreamReader>

using namespace alignscope;
using namespace alignscope::test;

class TestViews : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void theWitnessShaderAgreesWithTheCpu()
    {
        SKIP_WITHOUT_OPENGL();
        const auto toy = std::make_shared<const Toy>(makeToy({{"shape", "spiral"}, {"points", 800}}));
        const auto witness = std::make_shared<const Witness>(*toy, 256);
        ToyView view;
        view.resize(400, 400);
        view.setLayers({.source = false, .clouds = false});
        view.setToy(toy);
        view.setWitness(witness);
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
        for (const bool mirrored : {false, true}) {
            view.setAngles({70}, mirrored);
            const QImage image = view.renderScene(1);
            const Matrix mapped = product(toy->source, planeTurn(70, mirrored));
            double largest = 0;
            for (Index row = 0; row < 60; ++row) {
                const QPoint pixel = view.camera().toPixel({mapped(row, 0), mapped(row, 1)}).toPoint();
                const QPointF point = view.camera().toWorld(QPointF(pixel) + QPointF(0.5, 0.5));
                const double value = witnessAt(Eigen::RowVector2d(point.x(), point.y()).cast<float>(), mapped,
                                               toy->target, toy->kernel());
                // The source's colour has no red and the target's no blue, so each channel shows one sign.
                const QColor colour = image.pixelColor(pixel);
                const double drawn = colour.redF() < colour.blueF() ? 1 - colour.redF() : colour.blueF() - 1;
                VERIFY_NEAR(drawn / ToyView::witnessOpacity, std::clamp(value / witness->strongest, -1.0, 1.0), 0.03);
                largest = std::max(largest, std::abs(drawn));
            }
            QCOMPARE_GT(largest, 0.15);
        }
    }

    void zoomingHoldsThePointUnderThePointer()
    {
        PlaneCamera camera;
        camera.setViewport({0, 0, 300, 200});
        const QPointF held = camera.toWorld({40, 70});
        camera.zoom(3, {40, 70});
        camera.pan({10, -5});
        VERIFY_BELOW((camera.toPixel(held) - QPointF(50, 65)).manhattanLength(), 1e-9);
    }

    void aClickOnALegendEntryHidesItsCurve()
    {
        Chart chart{"", "x", "y"};
        chart.named("low").points = {{0, 1}, {1, 2}};
        chart.named("high").points = {{0, 100}, {1, 200}};
        ChartPlot plot;
        plot.resize(600, 400);
        plot.setChart(chart);
        plot.show();
        QVERIFY(QTest::qWaitForWindowExposed(&plot));
        for (const double zoom : {1.0, 1.5}) {
            plot.setZoom(zoom);
            QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.entryPlace("high").center());
            VERIFY_BELOW(plot.yAxis->range().upper, 3);
            QVERIFY(prepareFigure(plot, "x.svg", {{500, 300}})().find(">high<") == std::string::npos);
            QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.entryPlace("high").center());
            VERIFY_BELOW(200, plot.yAxis->range().upper);
            VERIFY_MENTIONS(prepareFigure(plot, "x.svg", {{500, 300}})(), ">high<");
        }
    }

    void aCurveHasItsColourInEveryRun()
    {
        const auto colourOfLast = [](const std::vector<std::string> &names) {
            RunLog log;
            for (const std::string &name : names)
                log.addScore(name, {1, 0.5}, 0.3);
            CurvePlot plot(CurvePlot::Scale::Separate);
            plot.showCurves(log.scores, log);
            return plot.graph()->pen().color();
        };
        QCOMPARE(colourOfLast({"Agreement"}), colourOfLast({"Paired", "MMD²", "Agreement"}));
        QVERIFY(colourOfLast({"Agreement"}) != colourOfLast({"MMD²"}));
    }

    void hamiltonsSquareIsSquare()
    {
        ChartPlot plot;
        plot.setChart(reproduce("hamilton-figure-1", {}, {[](const auto &) { }, {}}).front());
        plot.show();
        for (const QSize size : {QSize(700, 300), QSize(300, 600)}) {
            plot.resize(size);
            QApplication::processEvents();
            plot.replot();
            VERIFY_NEAR(plot.xAxis->coordToPixel(1) - plot.xAxis->coordToPixel(0),
                        plot.yAxis->coordToPixel(0) - plot.yAxis->coordToPixel(1), 2);
        }
    }

    void markupStaysText()
    {
        const QString name = "<b>R&D</b>";
        CurvePlot plot(CurvePlot::Scale::Percent);
        RunLog log;
        log.addScore(name.toStdString(), {1, 0.5}, 0.3);
        plot.showCurves(log.scores, log);
        QXmlStreamReader svg(QByteArray::fromStdString(prepareFigure(plot, "x.svg", {{500, 300}})()));
        svg.readNextStartElement();
        QVERIFY(svg.readElementText(QXmlStreamReader::IncludeChildElements).contains(name));
        QVERIFY(!svg.hasError());
        QTextDocument tooltip;
        tooltip.setHtml(plainTooltip(name));
        QCOMPARE(tooltip.toPlainText(), name);
    }
};

QTEST_MAIN(TestViews)
#include "tst_views.moc"

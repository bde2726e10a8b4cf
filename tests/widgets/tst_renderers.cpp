// OpenGL and the processor must draw one scene alike.

#include "core/data/random.h"
#include "tests/support/gui.h"
#include "widgets/clouds/cloud_view.h"
#include "widgets/clouds/gl_renderer.h"
#include "widgets/plots/theme.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

constexpr QSize pictureSize(420, 360);

/// Two clouds that overlap in part.
CloudScene sceneOf(Index rows)
{
    BySide<Matrix> points{0.3F * Random(1).normalMatrix(rows, 3), 0.3F * Random(2).normalMatrix(rows, 3)};
    points.source.col(0).array() -= 0.3F;
    points.target.col(0).array() += 0.3F;
    const auto setOf = [&](const Matrix &vectors) {
        return std::make_shared<const EmbeddingSet>(VectorTable{rowNumberLabels(rows), vectors, "rows", {}, {}});
    };
    CloudScene scene;
    scene.data = std::make_shared<const Dataset>(Dataset{{setOf(points.source), setOf(points.target), {}}, {}, {}, {}});
    scene.before =
        std::make_shared<const CloudFrame>(CloudFrame{{points.source.rowwise().reverse(), points.target}, {}});
    scene.after = std::make_shared<const CloudFrame>(CloudFrame{points, {}});
    scene.colouring = std::make_shared<const Colouring>(colourBySide(scene.data->problem));
    scene.labelled = false;
    return scene;
}

/// Six categories in bands from bottom to top, and rows without a colour above those.
ColouringPtr bandsOf(const CloudFrame &frame)
{
    Colouring colouring{{theme::series.begin(), theme::series.end()}};
    colouring.categorical = true;
    for (const Side side : bothSides) {
        for (const float height : frame.sides[side].col(1))
            colouring.levels[side].push_back(height > 0.5F ? Colouring::unknown
                                                           : std::clamp(static_cast<int>(5 * height + 3.5F), 0, 5));
    }
    colouring.entries = {{{"band", theme::series[3], LegendEntry::Mark::Dot}, {}, 3}};
    return std::make_shared<const Colouring>(colouring);
}

SelectionPtr upperHalfOf(const CloudFrame &frame)
{
    Selection selection;
    for (const Side side : bothSides) {
        for (Index row = 0; row < frame.sides[side].rows(); ++row) {
            if (frame.sides[side](row, 1) > 0)
                selection.rows[side].push_back(row);
        }
    }
    return std::make_shared<const Selection>(selection);
}

int colourGap(QRgb a, QRgb b)
{
    return std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))});
}

/// Pixels in which two pictures differ clearly.
double differing(const QImage &a, const QImage &b)
{
    double count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x)
            count += colourGap(a.pixel(x, y), b.pixel(x, y)) > 24 ? 1 : 0;
    }
    return count;
}

QImage drawn(const CloudScene &scene, PointRenderer &renderer, double scale = 1)
{
    return CloudView::draw(scene, pictureSize, scale, renderer).image;
}

} // namespace

class TestRenderers : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void theChoiceFollowsTheDisplay()
    {
        QVERIFY(isSoftwareOpenGl("llvmpipe (LLVM 15.0.6, 256 bits)"));
        QVERIFY(!isSoftwareOpenGl("AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49)"));
        QVERIFY(!isSoftwareOpenGl("Mesa Intel(R) UHD Graphics 620 (KBL GT2)"));
        QCOMPARE(makeRenderer(RendererChoice::Automatic)->isSlow(), !hasGraphicsCard());
        QVERIFY(makeRenderer(RendererChoice::Software)->isSlow());
        if (!openGlProblem().isEmpty())
            VERIFY_REFUSED(makeRenderer(RendererChoice::OpenGl), "--renderer software");
    }

    void bothDrawAlike_data()
    {
        QTest::addColumn<int>("rows");
        QTest::addColumn<double>("scale");
        QTest::newRow("single points") << 40 << 1.0;
        QTest::newRow("single points on a fine screen") << 40 << 2.0;
        QTest::newRow("crowded points") << 4000 << 1.0;
        QTest::newRow("density") << 60000 << 1.0;
        QTest::newRow("density on a fine screen") << 60000 << 2.0;
    }

    void bothDrawAlike()
    {
        SKIP_WITHOUT_OPENGL();
        QFETCH(int, rows);
        QFETCH(double, scale);
        const auto openGl = makeRenderer(RendererChoice::OpenGl);
        const auto processor = makeRenderer(RendererChoice::Software);
        CloudScene scene = sceneOf(rows);
        const std::vector<std::pair<const char *, std::function<void()>>> changes{
            {"sides", [] { }},
            {"lines",
             [&] {
                 CloudFrame linked = *scene.after;
                 linked.links.resize(40, 3);
                 for (Index pair = 0; pair < 20; ++pair) {
                     linked.pairs.push_back({pair, pair});
                     linked.links.middleRows(2 * pair, 2) << linked.sides.source.row(pair),
                         linked.sides.target.row(pair);
                 }
                 scene.after = std::make_shared<const CloudFrame>(linked);
             }},
            {"a ramp",
             [&] { scene.colouring = std::make_shared<const Colouring>(colourByFrequency(scene.data->problem)); }},
            {"categories", [&] { scene.colouring = bandsOf(*scene.after); }},
            {"a hidden category", [&] { scene.hiddenEntries = {0}; }},
            {"a selection", [&] { scene.selection = upperHalfOf(*scene.after); }},
            {"zoom", [&] { scene.camera.lookAt({0.1, 0.1}, 1.6); }},
            {"overlaid", [&] { scene.arrangement = CloudScene::Arrangement::Overlaid; }},
            {"side by side", [&] { scene.arrangement = CloudScene::Arrangement::SideBySide; }},
            {"three dimensions", [&] { scene.is3d = true; }},
            {"the dark theme", [&] { scene.setColours(Palette::dark()); }}};
        QImage earlier = drawn(CloudScene(), *processor, scale);
        for (const auto &[name, change] : changes) {
            change();
            const QImage expected = drawn(scene, *processor, scale);
            // Each change is measured against what it does to the picture.
            const double changed = differing(expected, std::exchange(earlier, expected));
            const double apart = differing(expected, drawn(scene, *openGl, scale));
            qInfo("%s: %.0f pixels change, and %.0f differ", name, changed, apart);
            QVERIFY2(changed > 100 && apart < 0.1 * changed, name);
        }
    }

    void selectedPointsKeepTheirColours()
    {
        CloudScene scene = sceneOf(30);
        const auto renderer = makeRenderer(RendererChoice::Software);
        const auto colourOf = [&](SideRow point) {
            const QPointF pixel = *scene.panes(pictureSize).front().pixelOf(point);
            return drawn(scene, *renderer).pixel(static_cast<int>(pixel.x()), static_cast<int>(pixel.y()));
        };
        scene.selection = std::make_shared<const Selection>(Selection{{{0}, {0}}, {}});
        VERIFY_BELOW(colourGap(colourOf({Side::Source, 0}), theme::source.rgb()), 30);
        VERIFY_BELOW(colourGap(colourOf({Side::Target, 0}), theme::target.rgb()), 30);
        VERIFY_BELOW(150, colourGap(colourOf({Side::Source, 1}), theme::source.rgb()));
    }

    void labelsLeaveTheirPointsInSightInANarrowFigure()
    {
        CloudScene scene = sceneOf(8000);
        scene.labelled = true;
        scene.selection = Selection::of({Side::Source, 1000});
        for (Index row = 1000; row < 1020; ++row)
            scene.neighbours.push_back({Side::Target, row});
        // 8.5 cm.
        const QSize narrow(321, 240);
        const double side = scene.panes(narrow).front().area.height();
        double covered = 0;
        for (const auto &label : CloudView::draw(scene, narrow, 1, *makeRenderer(RendererChoice::Software)).labels)
            covered += label.box.width() * label.box.height();
        QVERIFY(covered > 0);
        VERIFY_BELOW(covered / (side * side), 0.08);
    }
};

QTEST_MAIN(TestRenderers)
#include "tst_renderers.moc"

#include "core/analysis/layout/atlas.h"
#include "core/analysis/layout/flight.h"
#include "core/analysis/layout/own_neighbours.h"
#include "core/analysis/layout/placing.h"
#include "core/analysis/layout/tsne.h"
#include "core/analysis/layout/witness_field.h"
#include "core/compute/rows.h"
#include "core/data/random.h"
#include "tests/support/support.h"

#include <set>

using namespace alignscope;
using namespace alignscope::test;

namespace {

constexpr Index width = 16;

/// Rows of length 1 in tight clusters: row i lies around axis firstTopic + i % topics.
Matrix topicRows(Index rows, Index firstTopic, Index topics, std::uint64_t seed)
{
    Matrix all = 0.1F * Random(seed).normalMatrix(rows, width);
    for (Index row = 0; row < rows; ++row)
        all(row, firstTopic + row % topics) += 1;
    return unitRows(all);
}

/// A row's label is its topic's letter and its own number.
EmbeddingSetPtr topicSet(const Matrix &rows)
{
    VectorTable table{{}, rows, "topics", {}, {}};
    for (Index row = 0; row < rows.rows(); ++row) {
        Index topic = 0;
        rows.row(row).maxCoeff(&topic);
        table.labels.push_back(concat(static_cast<char>('a' + topic), row));
    }
    return std::make_shared<const EmbeddingSet>(std::move(table));
}

Layout laidOut(const SpaceView &space, const LayoutSettings &settings = {})
{
    return layOutTogether(space, layOutTarget(space.targets, settings), settings);
}

Index nearestPoint(const Matrix &points, const RowVector &to)
{
    Index nearest = 0;
    (points.rowwise() - to).rowwise().squaredNorm().minCoeff(&nearest);
    return nearest;
}

/// The share of `points` whose nearest one among `others` is of the same topic.
double amongTheirTopic(const Matrix &points, const Matrix &others, Index topics)
{
    double same = 0;
    for (Index row = 0; row < points.rows(); ++row)
        same += nearestPoint(others, points.row(row)) % topics == row % topics ? 1 : 0;
    return same / static_cast<double>(points.rows());
}

/// 1 / (1 + squared distance) between all different points.
MatrixD planeKernel(const MatrixD &points)
{
    MatrixD kernel(points.rows(), points.rows());
    for (Index row = 0; row < points.rows(); ++row)
        kernel.col(row) = 1 / (1 + (points.rowwise() - points.row(row)).rowwise().squaredNorm().array());
    kernel.diagonal().setZero();
    return kernel;
}

} // namespace

class TestLayout : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void theTreeAgreesWithAllPairs()
    {
        for (const float spread : {0.5F, 30.0F}) {
            const Matrix points = spread * Random(1).normalMatrix(1500, 2);
            const MatrixD exact = points.cast<double>();
            const MatrixD kernel = planeKernel(exact);
            const MatrixD squares = kernel.array().square();
            Matrix forces;
            VERIFY_NEAR(Repulsion().sum(points, forces) / kernel.sum(), 1, 0.03);
            VERIFY_BELOW(relativeError(forces, squares.rowwise().sum().asDiagonal() * exact - squares * exact), 0.05);
        }
    }

    void theGradientIsThatOfTheDivergence()
    {
        // With so few points the tree is one leaf, and exact.
        const Affinities affinities = neighbourAffinities(topicRows(8, 0, 2, 1));
        const MatrixD wanted = Matrix(affinities).cast<double>();
        VERIFY_NEAR(wanted.sum(), 1, 1e-5);
        const Matrix start = Random(2).normalMatrix(8, 2);
        const auto divergence = [&](const MatrixD &points) {
            const MatrixD kernel = planeKernel(points);
            return -(wanted.array() * (kernel.array() / kernel.sum() + 1e-300).log()).sum();
        };
        VERIFY_BELOW(relativeError(Tsne(affinities, start).gradient(1),
                                   numericalGradient(start.cast<double>(), divergence, 1e-5)),
                     1e-4);
    }

    void theQuickSearchFindsNearlyAllNeighbours()
    {
        const Matrix rows = unitRows(Random(1).normalMatrix(6000, 96));
        const Neighbours quick = neighboursAmongThemselves(rows, 11);
        const Neighbours exact = topK(leading(rows, 300), rows, 11);
        double found = 0;
        for (Index row = 0; row < exact.rows.rows(); ++row) {
            for (const std::int32_t neighbour : exact.rows.row(row))
                found += (quick.rows.row(row).array() == neighbour).any() ? 1 : 0;
        }
        QCOMPARE_GT(found / static_cast<double>(exact.rows.size()), 0.99);
    }

    void theSeedAloneDecides()
    {
        const SearchSpace space{topicRows(1200, 0, 4, 1), topicRows(1100, 0, 4, 2)};
        const Layout alone = laidOut(space);
        const OnThreads threads(3);
        const Layout watched = laidOut(space, {.watch = [](const Layout &) { return true; }});
        QVERIFY(watched.source == alone.source && watched.target == alone.target);
        QVERIFY(laidOut(space, {.seed = 1}).source != alone.source);
        QCOMPARE(amongTheirTopic(alone.source, alone.target, 4), 1);
    }

    void sidesThatAreApartStayApart()
    {
        const SearchSpace space{topicRows(300, 0, 3, 1), topicRows(300, 3, 3, 2)};
        const Atlas atlas = makeAtlas(*topicSet(space.sources), *topicSet(space.targets), space);
        QCOMPARE(atlas.mixing, 0);
        for (const Region &region : atlas.levels.back().regions)
            QCOMPARE(std::min(region.rows.source, region.rows.target), 0);
    }

    void aStoppedLayoutHasEveryRow()
    {
        const SearchSpace space{topicRows(400, 0, 4, 1), topicRows(300, 0, 4, 2)};
        int looks = 0;
        const Layout layout =
            layOutTogether(space, layOutTarget(space.targets),
                           {.mostLaidOut = 200, .watch = [&](const Layout &) { return ++looks < 3; }});
        QCOMPARE(looks, 3);
        QCOMPARE(layout.source.rows(), 400);
        QCOMPARE(layout.target.rows(), 300);
        VERIFY_BELOW(layout.source.cwiseAbs().maxCoeff(), 1.001);
    }

    void furtherRowsJoinTheirTopics()
    {
        const Matrix anchors = topicRows(10010, 0, 5, 1);
        Matrix places = 0.02F * Random(2).normalMatrix(anchors.rows(), 2);
        for (Index row = 0; row < places.rows(); ++row)
            places(row, 0) += static_cast<float>(row % 5);
        // The larger number goes by way of k-means cells.
        for (const Index rows : {100, 10010}) {
            const Matrix placed = placeAmong(topicRows(rows, 0, 5, 3), anchors, places);
            for (Index row = 0; row < rows; ++row)
                VERIFY_NEAR(placed(row, 0), static_cast<double>(row % 5), 0.1);
        }
    }

    void theSourceFliesToWhereTheMapPutsIt()
    {
        const Problem problem{topicSet(topicRows(200, 0, 4, 1)), topicSet(topicRows(400, 0, 4, 2)), {}};
        const Matrix ground = layOutTarget(problem.target->vectors());
        Flight flight(problem, ground);
        Mapping mapping{width, width, {}, {}, {}, {}};
        QCOMPARE(amongTheirTopic(flight.sourcePoints(mapping), ground, 4), 1);

        Matrix exchange = Matrix::Identity(width, width);
        exchange.row(0).swap(exchange.row(1));
        mapping.source = {Transform::linear(exchange)};
        QCOMPARE(amongTheirTopic(flight.sourcePoints(mapping), ground, 4), 0.5);
        mapping.target = mapping.source;
        QCOMPARE(amongTheirTopic(flight.sourcePoints(mapping), ground, 4), 1);
        mapping.source = {Transform::scale(std::numeric_limits<double>::quiet_NaN())};
        VERIFY_REFUSED(flight.sourcePoints(mapping), "not finite");
    }

    void regionsAndTheWitnessShowWhatOneSideLacks()
    {
        // Only the source has topic a, and only the target e.
        const SearchSpace space{topicRows(800, 0, 4, 1), topicRows(800, 1, 4, 2)};
        const Atlas atlas = makeAtlas(*topicSet(space.sources), *topicSet(space.targets), space);
        const WitnessField witness = witnessField(atlas.layout, space);
        for (Index row = 0; row < 40; ++row) {
            VERIFY_NEAR(witness.valueAt(atlas.layout.source.row(row)), row % 4 == 0 ? 1 : 0, 0.25);
            VERIFY_NEAR(witness.valueAt(atlas.layout.target.row(row)), row % 4 == 3 ? -1 : 0, 0.25);
        }

        const Partition &coarse = atlas.levels.front();
        const auto namesAt = [&](Side side, Index row) { return coarse.regions[coarse.regionOfRow[side][row]].names; };
        QVERIFY(namesAt(Side::Source, 0).source.starts_with('a') && namesAt(Side::Source, 0).target.empty());
        QVERIFY(namesAt(Side::Source, 1).source.starts_with('b') && namesAt(Side::Source, 1).target.starts_with('b'));
        QVERIFY(namesAt(Side::Target, 3).source.empty() && namesAt(Side::Target, 3).target.starts_with('e'));

        for (size_t level = 1; level < atlas.levels.size(); ++level) {
            std::set<std::pair<int, int>> nestings;
            for (Index row = 0; row < 800; ++row) {
                for (const Side side : bothSides)
                    nestings.emplace(atlas.levels[level].regionOfRow[side][row],
                                     atlas.levels[level - 1].regionOfRow[side][row]);
            }
            QCOMPARE(nestings.size(), atlas.levels[level].regions.size());
            QCOMPARE_GT(nestings.size(), atlas.levels[level - 1].regions.size());
        }
    }

    void tinyAndRepeatedSetsGetAPicture()
    {
        for (const Index rows : {1, 2, 3, 9, 40, 700}) {
            for (const bool equal : {false, true}) {
                const Matrix vectors = equal ? topicRows(1, 0, 1, 1).replicate(rows, 1) : topicRows(rows, 0, 3, 1);
                const SearchSpace space{vectors, leading(vectors, 30)};
                const EmbeddingSetPtr source = topicSet(space.sources);
                const EmbeddingSetPtr target = topicSet(space.targets);
                const Atlas atlas = makeAtlas(*source, *target, space);
                QVERIFY(atlas.layout.source.allFinite() && atlas.layout.target.allFinite());
                QVERIFY(witnessField(atlas.layout, space).values.allFinite());
                QCOMPARE(std::ssize(atlasTable(atlas, *source, *target).rows), rows + space.targets.rows());
                const Atlas alone = atlasOfTarget(layOutTarget(space.targets), *source, *target, {});
                QVERIFY(!alone.levels.front().regions.front().names.target.empty());
            }
        }
    }
};

QTEST_GUILESS_MAIN(TestLayout)
#include "tst_layout.moc"

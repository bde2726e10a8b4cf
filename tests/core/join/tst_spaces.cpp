#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/estimate/many_sets.h"
#include "core/io/stored/joined_map_file.h"
#include "core/join/spaces/link_graph.h"
#include "tests/support/kinds.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

using Outcome = Verdict::Outcome;

/// Views of the same things, row for row.
struct Views
{
    /// Turned into that width, and blurred.
    Matrix turned(Index width, float noise = 0.03F)
    {
        return product(things, nearestOrthogonal(random.normalMatrix(things.cols(), width)))
            + noise * random.normalMatrix(things.rows(), width);
    }

    void add(const std::string &name, const Matrix &rows)
    {
        names.push_back(name);
        sets.push_back(
            std::make_shared<const EmbeddingSet>(VectorTable{rowNumberLabels(rows.rows()), rows, name, {}, {}}));
    }

    JoinResult join(const JoinSettings &settings = {}, const JoinResult *onto = nullptr) const
    {
        JoinObserver nobody;
        Parts parts(sets, names, {});
        parts.pairs = pairs;
        return joinParts(parts, settings, onto, nobody);
    }

    double precision(const JoinResult &result, size_t source, size_t target) const
    {
        return plantedPrecision({sets[source], sets[target], {}}, result.space.between(names[source], names[target]));
    }

    void pairFirstRows(const std::string &source, const std::string &target, Index count)
    {
        Lexicon lexicon;
        for (Index row = 0; row < count; ++row)
            lexicon.pairs.push_back({row, row});
        pairs.push_back({source, target, [lexicon](const EmbeddingSet &, const EmbeddingSet &) { return lexicon; }});
    }

    Random random{1};
    Matrix things = centred(plantedProblem().source->vectors());
    std::vector<std::string> names;
    std::vector<EmbeddingSetPtr> sets;
    std::vector<KnownPairs> pairs;
};

Link linkByTurn(size_t source, size_t target, const Matrix &turn, Outcome outcome, double strength = 0.5)
{
    const Chain forward{Transform::linear(turn)};
    return {source,    target, {turn.rows(), turn.cols(), forward, {}, forward, {Transform::linear(turn.transpose())}},
            {outcome}, {},     strength};
}

} // namespace

class TestSpaces : public QObject
{
    Q_OBJECT

    OnThreads m_threads;

private Q_SLOTS:
    static void estimatorsUndoPlantedMaps()
    {
        Random random(2);
        const Matrix things = random.normalMatrix(400, 5);
        std::vector<Matrix> views;
        for (const Index width : {5, 9, 7}) {
            const Matrix noise = random.normalMatrix(400, width);
            views.emplace_back(product(things, random.normalMatrix(5, width)) + 0.01F * noise);
        }
        // The first and the last have no pairs with each other.
        JointMoments moments(3);
        moments.add(0, 1, Moments::of(views[0], views[1]), 400);
        moments.add(1, 2, Moments::of(views[1], views[2]), 400);
        for (const std::vector<Matrix> &maps :
             {generalisedProcrustes(moments, 5, {1, 1}), generalisedCca(moments, 5, 1e-6).maps})
            QVERIFY(plantedPrecision(product(views[0], maps[0]), product(views[2], maps[2])) > 0.97);
        const Matrix mapped = product(views[1], covarianceMatching(Moments::of(views[1], things)));
        QVERIFY(relativeError(mapped, things) < 0.1);
    }

    static void aCycleConfirmsItsLinksOrPutsThemInDoubt()
    {
        Views views;
        views.add("a", views.things);
        const Members members(4, Member{"a", views.sets[0], evenlySpaced(600, 600)});
        const Matrix same = Matrix::Identity(12, 12);
        LinkGraph graph(members);
        graph.add(linkByTurn(0, 1, same, Outcome::Aligned));
        graph.add(linkByTurn(1, 2, same, Outcome::Uncertain));
        QCOMPARE(graph.mainComponent(&Link::holds).size(), size_t{2});
        graph.add(linkByTurn(2, 0, same, Outcome::Uncertain));
        QCOMPARE(graph.mainComponent(&Link::holds).size(), size_t{3});

        // The strongest of all links is wrong, though its own fit was sure.
        graph.add(linkByTurn(3, 0, -same, Outcome::Aligned, 1));
        graph.add(linkByTurn(3, 1, same, Outcome::Aligned));
        QCOMPARE(graph.mainComponent(&Link::holds).size(), size_t{3});
        graph.add(linkByTurn(3, 2, same, Outcome::Aligned));
        QCOMPARE(graph.mainComponent(&Link::holds).size(), size_t{4});
        QVERIFY(graph.links()[3].isDisputed && !graph.links()[4].isDisputed);
    }

    static void joinsWithoutPairsAndLeavesNoiseOut()
    {
        Views views;
        for (const Index width : {12, 16, 14, 12})
            views.add(concat("view", views.sets.size()), views.turned(width));
        const JoinResult clean = views.join();
        QCOMPARE(clean.verdict.name(), "aligned");
        QVERIFY(clean.links.size() < 6
                && std::ranges::all_of(clean.links, [](const PartLink &link) { return link.cycle < 0.1; }));
        QVERIFY(views.precision(clean, 0, 3) > 0.95);
        const Matrix carried = transformed(views.sets[0]->vectors(), clean.space.between("view0", "view1").forward);
        QVERIFY(plantedPrecision(carried, views.sets[1]->vectors()) > 0.9);
        {
            const OnThreads one(1);
            QVERIFY(views.join().space.parts[2].into == clean.space.parts[2].into);
        }

        views.add("noise", views.random.normalMatrix(300, 12));
        const JoinResult noisy = views.join();
        QCOMPARE(noisy.verdict.name(), "uncertain");
        QCOMPARE(std::ranges::count(noisy.parts, Outcome::Aligned, &PartReport::outcome), 4);
        QCOMPARE(noisy.parts.back().outcome, Outcome::Failed);
        QVERIFY(views.precision(noisy, 0, 3) > 0.95);
    }

    static void addsAPartAndMovesNoOther()
    {
        Views views;
        views.add("a", views.turned(12));
        views.add("b", views.turned(15));
        writeJoinedMap(scratch("two.map"), views.join());
        const JoinResult two = readJoinedMap(scratch("two.map"));
        Views later;
        later.add("c", views.turned(13));
        const JoinResult three = later.join({}, &two);
        QCOMPARE(three.verdict.name(), "aligned");
        QVERIFY(three.space.between("a", "b") == two.space.between("a", "b"));
        QVERIFY(plantedPrecision({later.sets[0], views.sets[0], {}}, three.space.between("c", "a")) > 0.95);
    }

    static void pairsCarryBentViewsThroughEachOther()
    {
        Views views;
        views.add("plain", views.turned(12, 0.2F));
        views.add("narrow", product(views.things, views.random.normalMatrix(12, 5)).array().tanh());
        views.add("units", views.turned(14, 0.2F) * Vector::LinSpaced(14, 0, 7).array().exp().matrix().asDiagonal());
        views.pairFirstRows("plain", "narrow", 120);
        views.pairFirstRows("units", "plain", 120);
        const JoinResult result = views.join();
        QCOMPARE(result.verdict.name(), "aligned");
        QVERIFY(std::ranges::all_of(result.parts, [](const PartReport &part) { return part.foscttm < 0.1; }));
        // Chance is 1 in 600.
        QVERIFY(views.precision(result, 1, 2) > 0.03);
    }

    static void theSameFeaturesWithPairsStayInTheirUnits()
    {
        Views views;
        for (const float offset : {0.0F, 3.0F, -2.0F})
            views.add(concat("offset", offset),
                      views.things.array() + offset + 0.01F * views.random.normalMatrix(600, 12).array());
        const JoinResult result = views.join({.reference = "offset0", .identical = true});
        QCOMPARE(result.verdict.featuresName(), "same");
        QVERIFY(result.space.parts[0].into.empty());
        QVERIFY(relativeError(transformed(views.sets[1]->vectors(), result.space.parts[1].into), views.things) < 0.05);
    }

    static void aStopLeavesEveryPartAPlace()
    {
        struct Stopper : JoinObserver
        {
            void linked(const std::vector<PartLink> &links) override
            {
                if (!links.empty())
                    source.request_stop();
            }
            std::stop_source source;
        } stopper;
        Views views;
        for (const Index width : {12, 16, 14})
            views.add(concat("view", width), views.turned(width));
        const WorkScope scope(stopper.source.get_token());
        const JoinResult result = joinParts({views.sets, views.names, {}}, {}, nullptr, stopper);
        QVERIFY(result.stopped && result.links.size() == 1);
        for (const SpacePart &part : result.space.parts)
            QCOMPARE(outputWidth(part.into, part.width), result.space.width());
    }
};

QTEST_GUILESS_MAIN(TestSpaces)
#include "tst_spaces.moc"

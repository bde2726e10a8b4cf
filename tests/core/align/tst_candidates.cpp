#include "core/align/methods.h"
#include "core/align/prepare.h"
#include "core/align/run_spec.h"
#include "core/analysis/transfer.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/retrieve/partner_ranks.h"
#include "core/retrieve/spaces.h"
#include "tests/support/kinds.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

Problem between(const Matrix &source, const Matrix &target, Index pairs = 0)
{
    return {generatedSet("source", source), generatedSet("target", target), leadingPairs(pairs)};
}

FitResult fitWith(const Problem &problem, const OptionValues &options)
{
    Observer nobody;
    const RunSpec spec{"auto", options};
    return fit(problemFor(spec, problem), spec, nobody);
}

std::string winnerOf(const FitResult &result)
{
    return std::ranges::find_if(result.verdict.candidates, &CandidateScore::chosen)->name;
}

Matrix turned(const Matrix &rows, Random &random)
{
    return product(rows, nearestOrthogonal(random.normalMatrix(rows.cols(), rows.cols())));
}

/// With the column "kind", in which only the first `known` rows have a value.
EmbeddingSetPtr withKinds(const Matrix &rows, const Indices &kinds, Index known)
{
    VectorTable table{rowNumberLabels(rows.rows()), rows, "set", {}, {}, {{"kind"}}};
    for (Index row = 0; row < rows.rows(); ++row)
        table.columns.front().cells.push_back(row < known ? Cell{concat('k', kinds[row]), Cell::Type::Text} : Cell());
    return std::make_shared<const EmbeddingSet>(std::move(table));
}

} // namespace

/// Runs of auto whose winner and verdict are known.
class TestCandidates : public QObject
{
    Q_OBJECT

    OnThreads m_threads;

private Q_SLOTS:
    void batchesStayInTheirFeatures()
    {
        Random random(1);
        const Mixture mixture(4, 12, 2, random);
        const Indices ofSource = drawKinds(600, {0, 0, 0, 0, 1, 2, 3}, random);
        const Matrix source = mixture.draw(ofSource, random);
        const Matrix target = mixture.draw(drawKinds(600, {0, 1, 2, 3, 3, 3}, random), random);
        QCOMPARE(winnerOf(fitAuto(between(source, target))), "nothing");

        const Matrix shifted = source.array() + 0.5F;
        const FitResult result = fitAuto(between(shifted, target));
        QVERIFY(result.verdict.sameFeatures);
        QCOMPARE(result.verdict.name(), "aligned");
        VERIFY_MENTIONS(result.verdict.reason, "Chose a shift; doing nothing was");
        const Matrix moved = transformed(shifted, result.mapping.forward);
        VERIFY_BELOW((moved - source).norm(), 0.3 * (shifted - source).norm());
        VERIFY_BELOW(relativeError(transformed(moved, result.mapping.reverse), shifted), 1e-5);
        QVERIFY(!fitWith(between(shifted, target), {{"features", "different"}, {"rounds", 1}}).verdict.sameFeatures);
    }

    void aFieldMovesEachKindItsOwnWay()
    {
        Random random(2);
        const Mixture mixture(3, 10, 3, random);
        const Indices kinds = drawKinds(900, {0, 1, 2}, random);
        const Matrix clean = mixture.draw(kinds, random);
        const Matrix source = clean + gather(0.5F * random.normalMatrix(3, 10), kinds);
        const FitResult result = fitAuto(between(source, mixture.draw(kinds, random)));
        QCOMPARE(winnerOf(result), "field");
        const Matrix moved = transformed(source, result.mapping.forward);
        VERIFY_BELOW((moved - clean).norm(), 0.6 * (source - clean).norm());
        VERIFY_BELOW((transformed(moved, result.mapping.reverse) - source).norm(), 0.2 * (moved - source).norm());
    }

    void batchesWithoutACommonKindAreLeftApart()
    {
        Random random(3);
        const Mixture mixture(2, 12, 2, random);
        const Problem problem = between(mixture.draw(Indices(400, 0), random), mixture.draw(Indices(400, 1), random));
        const FitResult result = fitWith(problem, {{"features", "same"}});
        QCOMPARE(winnerOf(result), "nothing");
        QCOMPARE(result.verdict.name(), "failed");
        VERIFY_REFUSED(fitWith(between(random.normalMatrix(50, 3), random.normalMatrix(50, 4)), {{"features", "same"}}),
                       "cannot have the same features");
    }

    void aFarOffsetIsCrossedWhereTheShapesAgree()
    {
        Random random(4);
        const Mixture mixture(4, 12, 2, random);
        const Indices kinds = drawKinds(600, {0, 1, 2, 3}, random);
        const Matrix clean = mixture.draw(kinds, random);
        const Matrix source = clean.array() + 6;
        const FitResult result = fitAuto(between(source, mixture.draw(kinds, random)));
        QVERIFY(result.verdict.sameFeatures);
        VERIFY_BELOW((transformed(source, result.mapping.forward) - clean).norm(), 0.05 * (source - clean).norm());
    }

    void pairsInTheSameFeaturesGiveARidgeTowardTheIdentity()
    {
        Random random(5);
        const Matrix source =
            product(random.normalMatrix(300, 4), random.normalMatrix(4, 40)) + 0.3F * random.normalMatrix(300, 40);
        const Matrix target = (1.2F * source).array() + 3;
        const FitResult result = fitAuto(between(source, target, 30));
        QCOMPARE(winnerOf(result), "residual-ridge");
        VERIFY_BELOW((transformed(source, result.mapping.forward) - target).norm(),
                     0.3 * centred(target - source).norm());
    }

    void aKernelFollowsABend()
    {
        Random random(6);
        const Matrix source = random.normalMatrix(700, 3);
        const Matrix target = (0.6F * product(source, random.normalMatrix(3, 12))).array().cos();
        const FitResult result = fitAuto(between(source, target, 350));
        VERIFY_MENTIONS(winnerOf(result), "kernel");
        QCOMPARE(result.verdict.name(), "aligned");
        QCOMPARE_GT(result.verdict.explained.value_or(0), 0.9);
    }

    void mmdMakesCcaBetterFromFewPairs()
    {
        Random random(7);
        const Mixture mixture(8, 10, 1.5, random);
        const Matrix hidden = mixture.draw(drawKinds(1000, {0, 1, 2, 3, 4, 5, 6, 7}, random), random);
        const auto view = [&](Index width) -> Matrix {
            return product(hidden, random.normalMatrix(10, width)) + 4 * random.normalMatrix(1000, width);
        };
        const Problem problem = between(view(30), view(25), 20);
        const auto foscttm = [&](Index rounds) {
            const Recipe recipe{"", {{"components"}, {"cca", {{"mmd-rounds", rounds}}}}};
            const SearchSpace space = searchSpace(fit(problem, recipe).mapping, *problem.source, *problem.target);
            return sharesNearer(space.sources, space.targets, space.targets).mean();
        };
        VERIFY_BELOW(foscttm(5), 0.85 * foscttm(0));
    }

    void groupsActAsWeakPairs()
    {
        // Alike in size and evenly apart, so that nothing else tells the kinds from each other.
        Random random(8);
        const Indices kinds = drawKinds(400, {0, 1, 2, 3}, random);
        const auto side = [&](Index width) {
            return turned(gather(5 * Matrix::Identity(4, width), kinds) + random.normalMatrix(400, width), random);
        };
        const Problem problem{withKinds(side(8), kinds, 40), withKinds(side(9), kinds, 400), {}};
        const FitResult result = fitWith(problem, {{"groups", "kind"}});
        QCOMPARE_GT(shareOfOwnKind(transformed(problem.source->vectors(), result.mapping.forward), kinds,
                                   problem.target->vectors(), kinds),
                    0.95);
        QCOMPARE(result.pairsUsed, 0);
        VERIFY_REFUSED(fitWith(problem, {{"groups", "sort"}}), "has no column");
    }

    void sidesThatShareOnlySomeKindsAreCentredOnThose()
    {
        Random random(9);
        const Mixture mixture(9, 24, 4, random);
        const Matrix common = mixture.draw(drawKinds(900, {0, 1, 2, 3, 4}, random), random);
        const auto withOwn = [&](const Indices &own) {
            return stacked({common, mixture.draw(drawKinds(600, own, random), random)});
        };
        const Problem problem = between(withOwn({5, 6}), turned(withOwn({7, 8}), random));
        Recipe recipe = planRecipe("auto", problem.size());
        recipe.stages.insert(recipe.stages.begin(), {"common-kinds"});
        const Mapping mapping = fit(problem, recipe).mapping;
        QCOMPARE_GT(plantedPrecision(transformed(common, mapping.source),
                                     transformed(problem.target->vectors(), mapping.target)),
                    0.95);
    }

    void aFileSortedByKindIsSampledThroughout()
    {
        Random random(10);
        const Mixture mixture(6, 16, 1.5, random);
        const Indices mixed = drawKinds(3000, {0, 1, 2, 3, 4, 5}, random);
        Indices sorted = mixed;
        std::ranges::sort(sorted);
        std::vector<std::string> warnings;
        const auto data = prepare(between(mixture.draw(sorted, random), mixture.draw(mixed, random)),
                                  {"", {}, {{"training-rows", 600}}}, 0, warnings);
        const auto isOfLastKind = [&](Index row) { return sorted[row] == 5; };
        VERIFY_NEAR(static_cast<double>(std::ranges::count_if(data->sides.source.rowsInSet, isOfLastKind)), 100, 35);
        QCOMPARE(data->sides.target.rowsInSet, evenlySpaced(600, 600));
    }

    void unrelatedTablesAreNeverAligned()
    {
        Random random(11);
        for (const auto &[width, levels] : {std::pair<Index, Index>(5, 5), {10, 2}, {3, 9}}) {
            const auto table = [&] {
                return Matrix(
                    Matrix::NullaryExpr(700, width, [&] { return static_cast<float>(1 + random.below(levels)); }));
            };
            const Problem problem = between(table(), table());
            QVERIFY(fitAuto(problem).verdict.name() != "aligned");
            QVERIFY(fitWith(problem, {{"features", "different"}}).verdict.name() != "aligned");
        }
    }

    void pairsThatAreLeftOutDoNotShapeTheMap()
    {
        // So many dimensions that a map could learn the pairs by heart.
        Random random(12);
        const Problem problem = between(random.normalMatrix(300, 60), random.normalMatrix(300, 70), 250);
        for (const FitResult &result :
             {fitWith(problem, {{"use-pairs", true}}), fit(problem, planRecipe("artetxe-2017", problem.size()))}) {
            QVERIFY(result.verdict.name() != "aligned");
            VERIFY_BELOW(result.verdict.explained.value_or(0), 0.02);
        }
    }

    void oneWildValueIsNamedAndDoesNoHarm()
    {
        const Problem clean = plantedProblem({.rows = 800, .sourceWidth = 30, .targetWidth = 30, .pairs = 25});
        Matrix target = clean.target->vectors();
        target(7, 3) = 99999;
        const FitResult result = fitAuto(between(clean.source->vectors(), target, 25));
        VERIFY_MENTIONS(result.warnings.at(0), "(row 8), which has the value 99999");
        VERIFY_BELOW(
            relativeError(transformed(clean.source->vectors(), result.mapping.forward), clean.target->vectors()), 0.35);
    }

    void thePlannerSeesTheOptions()
    {
        const Problem problem = plantedProblem({.rows = 500, .sourceWidth = 30, .targetWidth = 30, .pairs = 200});
        const FitResult result = fitWith(problem, {{"use-pairs", false}, {"cells", 5}});
        QCOMPARE(result.pairsUsed, 0);
        QCOMPARE(result.verdict.name(), "aligned");
        VERIFY_MENTIONS(result.warnings.at(0), "--cells had no effect");
    }

    void pairsThatContradictAMapLowerItsVerdict()
    {
        Problem problem = plantedProblem({.rows = 800, .sourceWidth = 30, .targetWidth = 30});
        for (Index row = 0; row < 40; ++row)
            problem.pairs.push_back({row, 799 - 7 * row});
        const Verdict verdict = fitAuto(problem).verdict;
        QCOMPARE(verdict.name(), "uncertain");
        VERIFY_MENTIONS(verdict.reason, "contradicts");
    }

    void sharedLabelsOfTestRowsAreNoPairs()
    {
        const Problem problem =
            problemFor({"auto", {{"identical", true}}}, plantedProblem({.rows = 10}), {}, {{0, 0}, {1, 2}});
        QCOMPARE(sourceRows(problem.pairs), Indices({3, 4, 5, 6, 7, 8, 9}));
    }

    void rivalsAreAsFinishedAsTheWinner()
    {
        const Matrix half = plantedProblem({.rows = 500, .sourceWidth = 70, .targetWidth = 70}).source->vectors();
        const Matrix rows = stacked({half, -half});
        const Problem problem = between(rows, rows);
        const Recipe recipe{
            "",
            {{"normalise"},
             {"compress", {{"compress-width", 2}}},
             {"race",
              {},
              {},
              {{{"seed", {{"seed-from", "angle"}}}}, {{"seed", {{"seed-from", "angle"}, {"seed-angle", 180}}}}}},
             {"lift"},
             {"refine", {{"rounds", 2}}}}};
        const FitResult result = fit(problem, recipe);
        QCOMPARE(result.verdict.modes, 2);
        for (const FoundMode &mode : result.modes) {
            const Matrix mapped = transformed(rows, mode.mapping.forward);
            QCOMPARE_GT(std::max(plantedPrecision(mapped, rows), plantedPrecision(-mapped, rows)), 0.98);
        }
    }

    void aKindThatTheTargetLacksGetsNoConfidence()
    {
        Random random(13);
        const Mixture mixture(4, 15, 2, random);
        const Indices ofSource = drawKinds(400, {0, 1, 2, 3}, random);
        const Indices ofTarget = drawKinds(400, {0, 1, 2}, random);
        const EmbeddingSetPtr source = generatedSet("source", mixture.draw(ofSource, random));
        const EmbeddingSetPtr target = withKinds(mixture.draw(ofTarget, random), ofTarget, 400);
        const SearchSpace space{unitRows(source->vectors()), unitRows(target->vectors())};
        for (const Verdict &verdict : {Verdict{Verdict::Outcome::Aligned}, Verdict{Verdict::Outcome::Uncertain}}) {
            const std::vector<double> confidences =
                transferColumn(space, *source, *target, {"kind"}, verdict).confidences;
            std::array<double, 2> sums{};
            for (Index row = 0; row < 400; ++row)
                sums.at(ofSource[row] == 3 ? 1 : 0) += confidences[row];
            const auto foreign = static_cast<double>(std::ranges::count(ofSource, 3));
            VERIFY_NEAR(sums[0] / (400 - foreign), verdict.trustInKinds(), 0.05);
            VERIFY_BELOW(sums[1] / foreign, 0.2);
        }
    }
};

QTEST_APPLESS_MAIN(TestCandidates)
#include "core/align/prepare.h"
#include "tst_candidates.moc"

#include "core/align/fit.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/align/run_spec.h"
#include "core/align/stages/refine.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/synthetic.h"
#include "tests/support/support.h"

#include <set>

using namespace alignscope;
using namespace alignscope::test;

namespace {

struct Watcher : Observer
{
    bool wantsScores() const override { return true; }

    bool wantsSnapshot() override { return true; }

    void snapshotTaken(Index, const MappingPtr &) override { ++snapshots; }

    void stepped(const StepReport &report) override
    {
        progressRose = progressRose && report.progress >= progress - 1e-9 && report.progress <= 1;
        progress = report.progress;
        if (++steps == stopAt)
            stop.request_stop();
    }

    Index steps = 0;
    Index snapshots = 0;
    double progress = 0;
    bool progressRose = true;
    Index stopAt = 0;
    std::stop_source stop;
};

} // namespace

class TestFit : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void aPlantedMapIsFoundAcrossWidths_data()
    {
        QTest::addColumn<QString>("method");
        for (const char *method :
             {"auto", "least-squares", "procrustes", "mmd-net", "mmd-orthogonal", "self-learning", "hamilton-2018",
              "yang-2018", "mmd-deep", "mmd-encoder-decoder", "adversarial", "sinkhorn"})
            QTest::newRow(method) << QString(method);
    }

    void aPlantedMapIsFoundAcrossWidths()
    {
        QFETCH(QString, method);
        Problem problem = plantedProblem({.rows = 400, .targetWidth = 16, .pairs = 40});
        problem.target =
            generatedSet("target", plantedProblem({.rows = 400, .targetWidth = 16}).target->vectors().topRows(380));
        const Mapping mapping = fit(problem, planRecipe(method.toStdString(), problem.size())).mapping;
        const Matrix &source = problem.source->vectors();
        const Matrix &target = problem.target->vectors();
        QCOMPARE_GT(plantedPrecision(problem, mapping), 0.9);
        QCOMPARE_GT(plantedPrecision(transformed(source, mapping.forward), target), 0.85);
        QCOMPARE_GT(plantedPrecision(transformed(target, mapping.reverse), source), 0.85);
    }

    void everyMethodLearnsFromPairs()
    {
        Problem problem = plantedProblem({.rows = 300, .pairs = 200});
        problem.source = generatedSet("source", centred(problem.source->vectors()));
        problem.target = generatedSet("target", centred(problem.target->vectors()));
        for (const Method &method : methods()) {
            Recipe recipe = planRecipe(method.name, problem.size());
            if (hasOption(recipe, "steps"))
                recipe = withOptions(recipe, {{"steps", 100}, {"epochs", 0}});
            const double precision = plantedPrecision(problem, fit(problem, recipe).mapping);
            QVERIFY2(precision > (method.name == "random-forest" ? 0.5 : 0.9),
                     concat(method.name, ' ', precision).c_str());
        }
    }

    void mmdMakesFewPairsGoFar()
    {
        const Problem problem = plantedProblem({.pairs = 10});
        const auto precision = [&](const char *method) {
            return plantedPrecision(problem, fit(problem, planRecipe(method, problem.size())).mapping);
        };
        QCOMPARE_GT(precision("mmd-net"), precision("least-squares") + 0.1);
    }

    void theDefaultRateKeepsAGoodOrthogonalStart()
    {
        const Problem problem =
            plantedProblem({.rows = 2000, .sourceWidth = 40, .targetWidth = 40, .pairs = 40, .noise = 0.3});
        const Recipe recipe = planRecipe("mmd-net", problem.size(), {{"map", "orthogonal"}, {"batch", 256}});
        QCOMPARE_GT(plantedPrecision(problem, fit(problem, recipe).mapping), 0.9);
    }

    void onlyTheSeedChangesTheMap()
    {
        const Problem problem = plantedProblem({.rows = 1200, .pairs = 3, .noise = 0.4});
        for (const char *method : {"auto", "mmd-net"}) {
            const Recipe recipe = planRecipe(method, problem.size(), {{"steps", 20}});
            const Mapping alone = fit(problem, recipe, 5).mapping;
            const OnThreads three(3);
            Watcher watcher;
            QVERIFY(fit(problem, recipe, 5, watcher).mapping == alone);
            QVERIFY(watcher.progressRose && watcher.snapshots == watcher.steps);
        }
        const Recipe recipe = planRecipe("mmd-net", problem.size(), {{"steps", 20}});
        QVERIFY(fit(problem, recipe, 5).mapping != fit(problem, recipe, 6).mapping);
    }

    void aStoppedRunKeepsItsBestMap()
    {
        const Problem problem = plantedProblem({.pairs = 40});
        for (const Index stopAt : {1, 2, 30}) {
            Watcher watcher;
            watcher.stopAt = stopAt;
            const WorkScope scope(watcher.stop.get_token());
            // At this rate training only does harm.
            const FitResult result = fit(problem, planRecipe("mmd-net", problem.size(), {{"rate", 5}}), 0, watcher);
            const WorkScope unstopped(std::stop_token{});
            QVERIFY(result.stopped);
            QCOMPARE(result.verdict.name(), "uncertain");
            QCOMPARE(plantedPrecision(problem, result.mapping) > 0.9, stopAt > 1);
        }
    }

    void aStoppedRaceKeepsItsLeader()
    {
        const Problem problem = plantedProblem({.pairs = 40});
        const Stages hopeless{{"seed", {{"seed-from", "random"}}},
                              {"match", {{"rate", 0}, {"patience", 5}}, {{"mmd"}}}};
        Watcher watcher;
        watcher.stopAt = 70;
        const WorkScope scope(watcher.stop.get_token());
        const FitResult result = fit(problem, {"race", {{"race", {}, {}, {{{"procrustes"}}, hopeless}}}}, 0, watcher);
        const WorkScope unstopped(std::stop_token{});
        QVERIFY(result.stopped);
        QCOMPARE_GT(plantedPrecision(problem, result.mapping), 0.9);
    }

    void aDivergingRateIsUndoneWithAWarning()
    {
        const Problem problem = plantedProblem({.pairs = 40});
        const FitResult result = fit(problem, planRecipe("mmd-net", problem.size(), {{"rate", 1e30}}));
        VERIFY_MENTIONS(result.warnings.at(0), "diverged");
        QCOMPARE_GT(plantedPrecision(problem, result.mapping), 0.9);
    }

    void degenerateDataGiveAFiniteMapThatIsNotCalledAligned()
    {
        const Matrix rows = plantedProblem({.rows = 120}).source->vectors();
        const Matrix lowRank = rows.leftCols(1) * RowVector::Ones(12);
        for (const Matrix &odd :
             {Matrix(rows.topRows(2)), Matrix(Matrix::Ones(120, 12)), lowRank, Matrix(1e30F * rows.leftCols(1))}) {
            const Problem problem{generatedSet("odd", odd), generatedSet("plain", rows), leadingPairs(2)};
            for (const char *method : {"auto", "least-squares", "mmd-net", "mmd-orthogonal"}) {
                const FitResult result = fit(problem, planRecipe(method, problem.size()));
                QVERIFY2(transformed(odd, result.mapping.forward).allFinite(), method);
                QVERIFY2(result.verdict.name() != "aligned", method);
            }
        }
    }

    void wrongRecipesAreRefused()
    {
        VERIFY_REFUSED(fit(plantedProblem(), planRecipe("procrustes", {})), "needs known pairs");
        VERIFY_REFUSED(planRecipe("procrustes", {}, {{"steps", 5}}), "does not apply to procrustes");
        VERIFY_REFUSED(completed({"r", {{"polish"}}}), "no stage \"polish\"");
        VERIFY_REFUSED(completed({"r", {{"match"}}}), "needs channels");
        VERIFY_REFUSED(completed({"r", {{"seed"}, {"normalise"}}}), "first stage");
    }

    void noTwoOptionsShareAName()
    {
        std::map<std::string, std::string> meanings;
        for (const OptionSpec &spec : runSpecOptions())
            meanings[spec.name] = spec.help;
        for (const Description *description : allDescriptions()) {
            for (const OptionSpec &spec : description->options)
                QCOMPARE(meanings.emplace(spec.name, spec.help).first->second, spec.help);
        }
    }

    void anOptionCanBeAimedAtOneStage()
    {
        const auto roundsWith = [](const OptionValues &options) {
            const Stages stages = planRecipe("auto", {}, options).stages;
            const auto rounds = [](const StageSpec &spec) { return settingsOf<stage::Refine>(spec).rounds; };
            return Indices{rounds(stages[2].branches[1][1]), rounds(stages[4]), rounds(stages[6])};
        };
        QCOMPARE(roundsWith({}), Indices({200, 60, 3}));
        QCOMPARE(roundsWith({{"rounds", 7}}), Indices({7, 7, 7}));
        QCOMPARE(roundsWith({{"anneal.rounds", 7}}), Indices({200, 7, 3}));
        QCOMPARE(roundsWith({{"race.rounds", 7}, {"7.rounds", 1}}), Indices({7, 60, 1}));
        QCOMPARE(roundsWith({{"anneal.rounds", 7}, {"refine.rounds", 2}, {"rounds", 1}}), Indices({2, 7, 2}));
        VERIFY_REFUSED(roundsWith({{"polish.rounds", 7}}), "5 refine (anneal)");
        VERIFY_REFUSED(roundsWith({{"anneal.steps", 7}}), "does not apply");
        VERIFY_REFUSED(roundsWith({{"anneal.rounds", -1}}), "whole number");
    }

    void typedSettingsSurviveARecipe()
    {
        const StageSpec spec = stageSpec(stage::Refine{.rounds = 4, .firstKeep = 0.5, .fit = Fit::Reweighted});
        QVERIFY(spec.options == OptionValues({{"rounds", 4}, {"first-keep", 0.5}, {"refine-fit", "reweighted"}}));
        const auto refine = settingsOf<stage::Refine>(spec);
        QVERIFY(refine.rounds == 4 && refine.firstKeep == 0.5 && refine.fit == Fit::Reweighted && refine.keep == 1);
        QVERIFY(!settingsOf<stage::Refine>({"refine", {{"first-keep", "auto"}}}).firstKeep);
    }

    void everyMethodGoesOnFromAMapOrWarns()
    {
        // The pairs alone give a useless map, and nothing trains, so only the given map can make the result good.
        Problem problem = plantedProblem({.rows = 200, .pairs = 40});
        problem.start = std::make_shared<const Mapping>(fit(problem, planRecipe("procrustes", problem.size())).mapping);
        problem.pairs.resize(3);
        for (const Method &method : methods()) {
            Recipe recipe = planRecipe(method.name, problem.size());
            for (const char *count : {"steps", "epochs", "rounds"})
                recipe = hasOption(recipe, count) ? withOptions(recipe, {{count, 0}}) : recipe;
            const FitResult result = fit(problem, recipe);
            const bool trains = hasOption(recipe, "steps") || hasOption(recipe, "rounds");
            QVERIFY2(result.warnings.empty() == trains, method.name.c_str());
            if (trains)
                QVERIFY2(plantedPrecision(problem, result.mapping) > 0.7, method.name.c_str());
            else
                VERIFY_MENTIONS(result.warnings.front(), "has no effect");
        }
    }

    void aNetworkGoesOnFromItsWeights()
    {
        Problem problem = plantedProblem({.pairs = 40});
        problem.start = std::make_shared<const Mapping>(
            fit(problem, planRecipe("mmd-deep", {}, {{"steps", 20}, {"batch", 64}})).mapping);
        QVERIFY(fit(problem, planRecipe("mmd-deep", problem.size(), {{"steps", 1}, {"rate", 0}})).mapping.source
                == problem.start->source);
    }

    void validationPicksTheBranchThatGeneralises()
    {
        const Problem problem = plantedProblem({.pairs = 60});
        const Stages poor{{"least-squares", {{"pca-source", 2}}}};
        const Stages good{{"procrustes"}};
        const Recipe recipe{"", {{"normalise"}, {"validate", {{"refit", true}}, {}, {poor, good, poor}}}};
        QVERIFY(fit(problem, recipe).mapping == fit(problem, planRecipe("procrustes", problem.size())).mapping);
    }
};

QTEST_APPLESS_MAIN(TestFit)
#include "tst_fit.moc"

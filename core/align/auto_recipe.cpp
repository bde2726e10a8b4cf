#include "core/align/auto_recipe.h"

namespace alignscope {
namespace {

constexpr Index searchWidth = 50;
constexpr Index middleWidth = 160;
/// Beyond this, decompositions would take most of the time, and further components hold little.
constexpr Index greatestWidth = 512;

StageSpec dropout(Index rounds, Index rows, double firstKeep, double keep, const char *on)
{
    return {"refine",
            {{"rounds", rounds},
             {"refine-first-rows", rows},
             {"refine-rows", rows},
             {"first-keep", firstKeep},
             {"keep", keep},
             {"refine-on", on}}};
}

/// No start works on all data, and each is quick. The likeliest come first, as the race ends when two agree.
StageSpec search(const ProblemSize &size)
{
    const auto seed = [](const char *from, Index rows) {
        return StageSpec{"seed", {{"seed-from", from}, {"seed-rows", rows}}};
    };
    const StageSpec mmd{"match",
                        {{"map", "orthogonal"}, {"steps", 250}},
                        {{"mmd", {{"kernel-width", 0.2}, {"kernel-count", 2}, {"mmd-rows", 3000}, {"batch", 512}}}}};
    // All end alike, so that their agreement can be compared.
    const auto learn = [](Index rounds) { return dropout(rounds, 3000, 0.12, 0.25, "all"); };
    const StageSpec settle = dropout(6, 4000, 0.5, 0.7, "all");

    StageSpec race{"race"};
    if (size.pairs > 0)
        race.branches.push_back({{"procrustes"}, learn(150), settle});
    race.branches.push_back({seed("structure", 2000), mmd, learn(60), settle});
    race.branches.push_back({seed("structure", 1000), learn(200), settle});
    race.branches.push_back({seed("clusters", 10000), learn(200), settle});
    race.branches.push_back({seed("structure", 4000), learn(300), settle});
    return race;
}

} // namespace

Stages autoStages(const ProblemSize &size)
{
    StageSpec anneal = dropout(60, 4000, 0.35, 0.45, "mutual");
    anneal.options.insert({{"refine-fit", "reweighted"}, {"memory", 0.85}});
    const StageSpec sharpen{
        "refine", {{"rounds", 3}, {"refine-first-rows", 10000}, {"refine-rows", 20000}, {"refine-fit", "reweighted"}}};

    if (size.resumed) {
        anneal.options["rounds"] = 15;
        return {{"normalise"}, {"resume"}, anneal, sharpen, {"finish"}};
    }

    // So many pairs fix the map by themselves, even if some are wrong.
    if (size.pairs >= 4 * size.width)
        return {{"normalise"},
                {"race", {}, {}, {{{"procrustes"}}, {{"least-squares", {{"ridge", 0.1}}}}}},
                sharpen,
                {"finish"}};

    Stages stages{{"normalise"}, {"compress", {{"compress-width", searchWidth}}},
                  search(size),  {"lift", {{"lift-width", middleWidth}}},
                  anneal,        {"lift", {{"lift-width", greatestWidth}, {"lift-rows", 8000}}}};
    // Where no directions stand out, the two sides' leading components differ, and compression lost what the pairs say.
    if (size.width > searchWidth && 3 * size.pairs >= size.width) {
        const StageSpec check = dropout(4, 4000, 1, 1, "mutual");
        stages.push_back({"race", {}, {}, {{check}, {{"procrustes"}, check}}});
    }
    stages.insert(stages.end(), {sharpen, {"finish"}});
    return stages;
}

} // namespace alignscope

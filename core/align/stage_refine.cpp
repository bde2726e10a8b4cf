#include "core/align/reweighting.h"
#include "core/align/stage.h"

// Refine and finish: the stages that train on the map's own matches.
namespace alignscope {
namespace {

Index rowsInRound(const Options &options, Index round)
{
    const auto first = static_cast<double>(options.integer("refine-first-rows"));
    const auto last = static_cast<double>(options.integer("refine-rows"));
    const auto rounds = static_cast<double>(options.integer("rounds"));
    const double along = rounds > 1 ? static_cast<double>(round) / (rounds - 1) : 1;
    return std::llround(std::min(last, first * std::pow(last / first, along * along)));
}

void refine(Run &run, const Options &options, const StageSpec &)
{
    State &state = run.state;
    const Index rounds = options.integer("rounds");
    for (Index round = 0; round < rounds; ++round) {
        const Matching matching = state.matching(rowsInRound(options, round));
        RowPairs pairs = options.choice("refine-on") == "mutual" ? matching.mutual() : matching.both();
        pairs.insert(pairs.end(), state.pairs.begin(), state.pairs.end());
        if (options.choice("refine-fit") == "reweighted")
            reweight(state, pairs);
        else
            state.setMap(state.procrustesOn(pairs));
        run.step(static_cast<double>(round + 1) / static_cast<double>(rounds), {},
                 {{"Agreement", matching.agreement()}});
    }
}

} // namespace

StageType refineStage()
{
    StageType type;
    type.description = {
        "refine",
        "Refine",
        "Self-learning: matches the two sides by CSLS, fits the map to those matches and the user's pairs, and "
        "repeats.",
        {OptionSpec::integer("rounds", "Refinement rounds", 10, 0, 1e6, "The rounds of matching and fitting.").basic(),
         OptionSpec::integer("refine-first-rows", "Rows at first", 4000, 1, 1e9,
                             "The rows of each side that the first round matches."),
         OptionSpec::integer("refine-rows", "Rows at last", 10000, 1, 1e9,
                             "The rows of each side that the last round matches."),
         OptionSpec::choice("refine-on", "Matches to keep", {"mutual", "all"},
                            "Only rows that choose each other, or every row with its choice."),
         OptionSpec::choice("refine-fit", "Fit in each round", {"orthogonal", "reweighted"},
                            "An orthogonal map, or the two maps of the finish stage.")}};
    type.cost = [](const Options &options, const StageSpec &, Shape &shape) {
        const double fit = decompositionCost(shape.width) * (options.choice("refine-fit") == "reweighted" ? 2.5 : 1);
        double cost = 0;
        for (Index round = 0; round < options.integer("rounds"); ++round)
            cost += matchingCost(shape, rowsInRound(options, round)) + fit;
        return cost;
    };
    type.run = refine;
    return type;
}

StageType finishStage()
{
    StageType type;
    type.description = {"finish",
                        "Finish",
                        "Re-weighting: moves both sides into a shared space that stresses the directions on which "
                        "their matches agree.",
                        {OptionSpec::integer("finish-rows", "Rows to match", 20000, 1, 1e9,
                                             "Match this many of the first rows of each side.")}};
    type.cost = [](const Options &options, const StageSpec &, Shape &shape) {
        return matchingCost(shape, options.integer("finish-rows")) + 2.5 * decompositionCost(shape.width);
    };
    type.run = [](Run &run, const Options &options, const StageSpec &) {
        reweight(run.state, merged(run.state.pairs, run.state.matching(options.integer("finish-rows")).mutual()));
    };
    return type;
}

} // namespace alignscope

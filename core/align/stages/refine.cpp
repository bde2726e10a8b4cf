// Refine and finish: the stages that train on the map's own matches.

#include "core/align/run.h"
#include "core/align/stages/moments.h"
#include "core/align/stages/stage.h"
#include "core/compute/decompose.h"

namespace alignscope {
namespace {

struct Round
{
    Index rows;
    double keep;
};

Round roundOf(const Options &options, Index round)
{
    const auto rounds = static_cast<double>(options.integer("rounds"));
    const double along = rounds > 1 ? static_cast<double>(round) / (rounds - 1) : 1;
    const auto between = [](double first, double last, double place) { return first * std::pow(last / first, place); };
    const auto rows = static_cast<double>(options.integer("refine-rows"));
    return {std::llround(std::min(
                rows, between(static_cast<double>(options.integer("refine-first-rows")), rows, along * along))),
            between(options.realOr("first-keep", options.real("keep")), options.real("keep"), along)};
}

Fit fitOf(const Options &options)
{
    return options.choice("refine-fit") == "reweighted" ? Fit::Reweighted : Fit::Orthogonal;
}

void refine(Run &run, const Options &options, const StageSpec &)
{
    State &state = run.state;
    const Index rounds = options.integer("rounds");
    Moments earlier;
    for (Index round = 0; round < rounds; ++round) {
        const auto [rows, keep] = roundOf(options, round);
        const Matching matching = state.matching(rows, keep, run.random);
        Moments moments = momentsOf(
            state, options.choice("refine-on") == "mutual" ? matching.mutual() : matching.both(), fitOf(options));
        moments.remember(earlier, options.real("memory"));
        if (fitOf(options) == Fit::Reweighted)
            reweight(state, moments);
        else
            state.setMap(nearestOrthogonal(moments.cross));
        earlier = std::move(moments);
        run.step(static_cast<double>(round + 1) / static_cast<double>(rounds), {},
                 round % (1 + rounds / 12) == 0 ? run.scoresToShow() : std::vector<Scalar>());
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
        "repeats. A pair that the map does not bear out loses its weight.",
        {OptionSpec::integer("rounds", "Refinement rounds", 10, 0, 1e6, "The rounds of matching and fitting.").basic(),
         OptionSpec::integer("refine-first-rows", "Rows at first", 4000, 1, 1e9,
                             "The rows of each side that the first round matches."),
         OptionSpec::integer("refine-rows", "Rows at last", 10000, 1, 1e9,
                             "The rows of each side that the last round matches."),
         OptionSpec::real("keep", "Share of rows kept", 1, 1e-3, 1,
                          "Dropout: each round matches a random share of its rows. It is quicker, and its noise shakes "
                          "the map out of shallow minima."),
         OptionSpec::real("first-keep", "Share kept at first", {}, 1e-3, 1,
                          "The share in the first round, from which it moves to the last one's. By default the same."),
         OptionSpec::real("memory", "Memory", 0, 0, 0.99, "The weight that earlier rounds' matches keep in each fit."),
         OptionSpec::choice("refine-on", "Matches to keep", {"mutual", "all"},
                            "Only rows that choose each other, or every row with its choice."),

         OptionSpec::choice("refine-fit", "Fit in each round", {"orthogonal", "reweighted"},
                            "An orthogonal map, or one map for each side, re-weighted as by Artetxe et al.")}};
    type.cost = [](const Options &options, const StageSpec &, Shape &shape) {
        const double fit = decompositionCost(shape.width) * (fitOf(options) == Fit::Reweighted ? 2 : 0.3);
        double cost = 0;
        for (Index round = 0; round < options.integer("rounds"); ++round) {
            const auto [rows, keep] = roundOf(options, round);
            cost += matchingCost(shape, std::llround(keep * static_cast<double>(std::min(rows, shape.rows)))) + fit;
        }
        return cost;
    };
    type.run = refine;
    return type;
}

StageType finishStage()
{
    StageType type;
    type.description = {
        "finish",
        "Finish",
        "Re-weighting: moves both sides into a shared space that stresses the directions on which their matches agree.",
        {OptionSpec::integer("finish-rows", "Rows to match", 20000, 1, 1e9,
                             "Match this many of the first rows of each side."),
         OptionSpec::real(
             "stress", "Stress on agreement", 1.25, 0, 4,
             "Each direction is scaled by this power of the two sides' correlation along it. Artetxe et al. use 0.5."),
         OptionSpec::real(
             "finish-whitening", "Whitening", 0.7, 0, 1,
             "How far to even out the variances in the shared space, which makes fewer hubs. Artetxe et al. use 0.")}};
    type.cost = [](const Options &options, const StageSpec &, Shape &shape) {
        return matchingCost(shape, options.integer("finish-rows")) + 2 * decompositionCost(shape.width);
    };
    type.run = [](Run &run, const Options &options, const StageSpec &) {
        const RowPairs matches = run.state.matching(options.integer("finish-rows")).mutual();
        reweight(run.state, momentsOf(run.state, matches, Fit::Reweighted),
                 {options.real("stress"), options.real("finish-whitening")});
    };
    return type;
}

} // namespace alignscope

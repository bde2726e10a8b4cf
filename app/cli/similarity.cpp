#include "core/workflow/similarity.h"
#include "app/cli/inputs.h"
#include "core/data/text.h"

#include <iomanip>

namespace alignscope::cli {
namespace {

Report runSimilarity(const Invocation &call)
{
    ScoredPairs ratings = readScores(call.text("SCORES"), call.text("--encoding"));
    call.console.warn(ratings.warnings);
    const SavedMap saved = loadMap(call);
    const Mapping &mapping = saved.mapping;
    const Problem problem{
        loadSide(call, Side::Source, saved.fittedOn), loadSide(call, Side::Target, saved.fittedOn), {}};
    requireWidths(mapping, *problem.source, *problem.target);
    if (call.options.isOn("swap"))
        ratings = swapped(std::move(ratings));
    const Index found = ratedPairsFound(ratings, problem);
    if (const Index other = ratedPairsFound(swapped(ratings), problem); other > 2 * found) {
        const std::string message =
            concat(ratings.name, ": ", counted(found, "pair"), " in both vocabularies, but ", other,
                   " with the columns swapped: ", call.options.isOn("swap") ? "leave out" : "give", " --swap");
        if (found < 3)
            throw Error(message);
        call.console.warn({message});
    }

    const Similarity result = similarity(ratings, problem, mapping);
    return {{{"pearson", result.pearson},
             {"spearman", result.spearman},
             {"coverage", result.coverage},
             {"pairs", result.pairs}},
            concat(std::fixed, std::setprecision(3), "Pearson ", result.pearson, ", Spearman ", result.spearman,
                   ", on ", counted(result.pairs, "pair"), " (", percentText(result.coverage), " of the list)\n")};
}

} // namespace

Command similarityCommand()
{
    Command command{"similarity",
                    "Correlate cosines with people's ratings of word pairs.",
                    {},
                    {OptionSpec::toggle("swap", {}, false, "The list has the target's word first.")},
                    runSimilarity};
    addMapAndSides(command);
    command.arguments.push_back(
        {"SCORES", "A source word, a target word and a number on each line.", Argument::Need::Required});
    return command;
}

} // namespace alignscope::cli

#include "app/cli/inputs.h"
#include "core/data/text.h"
#include "core/judge/suggestions.h"

namespace alignscope::cli {
namespace {

Report runSuggest(const Invocation &call)
{
    const EmbeddingSetPtr source = loadSide(call, Side::Source);
    const EmbeddingSetPtr target = loadSide(call, Side::Target);
    const Indices known =
        call.has("--pairs") ? sourceRows(loadPairs(call, "--pairs", *source, *target).pairs) : Indices();
    Report report{{{"words", Json::array()}}, {}};
    for (const Index row :
         call.console.track("Choosing", [&] { return suggestRows(*source, known, call.options.integer("words")); })) {
        report.json["words"].push_back(source->labels()[row]);
        report.text += displayText(source->labels()[row]) + '\n';
    }
    return report;
}

} // namespace

Command suggestCommand()
{
    Command command{"suggest",
                    "List the source rows whose partners would help a fit most.",
                    {},
                    {OptionSpec::integer("words", {}, 25, 1, 5000, "The rows to list.")},
                    runSuggest};
    addBothSides(command);
    command.arguments.push_back({"--pairs", "The pairs that you have already."});
    return command;
}

} // namespace alignscope::cli

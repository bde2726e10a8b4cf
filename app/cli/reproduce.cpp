#include "app/cli/figures.h"
#include "app/cli/inputs.h"
#include "core/align/methods.h"
#include "core/data/text.h"
#include "core/papers/experiments.h"

#include <iomanip>

namespace alignscope::cli {
namespace {

Report listExperiments()
{
    Report report;
    for (const Experiment &experiment : experiments()) {
        report.json["experiments"].push_back({{"name", experiment.name}, {"summary", experiment.summary}});
        report.text += concat(std::left, std::setw(19), experiment.name, experiment.summary, '\n');
    }
    return report;
}

Report runReproduce(const Invocation &call)
{
    if (!call.has("EXPERIMENT"))
        return listExperiments();
    const std::string name = optionText(experimentOption().checked(call.text("EXPERIMENT")));
    if (!call.has("--output"))
        throw OptionError("--output is required: give a folder with -o");
    const bool own = call.has("SOURCE");
    if (own != call.has("TARGET") || (!own && (call.has("--pairs") || call.has("--test"))))
        throw OptionError("give SOURCE and TARGET with their pairs, or none of them for the sample");
    Lab::Settings settings{
        own ? DatasetFiles{call.text("SOURCE"), call.text("TARGET"), call.text("--pairs"), call.text("--test")}
            : sampleFiles(),
        !own, call.text("--scores"), call.options.isOn("full"),
        static_cast<std::uint64_t>(call.options.integer("seed"))};
    for (const Side side : bothSides)
        settings.files.setReading(side, readOptions(call, side));

    const Path folder = call.text("--output");
    const std::vector<Path> outputs{folder / (name + ".csv"), folder / (name + ".pdf")};
    makeFolder(folder);
    for (const Path &output : outputs)
        checkOutput(output, inputPaths(call));
    const std::vector<Chart> charts = call.console.track(name, [&] {
        return reproduce(name, settings,
                         {[](const std::vector<Chart> &) { },
                          [&](const std::vector<std::string> &warnings) { call.console.warn(warnings); }});
    });
    writeChartFigures(outputs, charts);
    return {{{"experiment", name}, {"csv", outputs[0].string()}, {"pdf", outputs[1].string()}},
            concat("Wrote ", displayText(outputs[0].string()), " and ", displayText(outputs[1].string()), '\n')};
}

} // namespace

Command reproduceCommand()
{
    Command command{
        "reproduce",
        "Run an experiment of Hamilton's or Yang's paper. Without a name, list them.",
        {{"EXPERIMENT", "Its name."},
         {"SOURCE", "Your own vectors. By default the bundled sample."},
         {"TARGET", "The other side."},
         {"--output", "The folder for the two files.", Argument::Need::Optional, "DIR"},
         {"--pairs", "Training pairs, the most frequent first."},
         {"--test", "Test pairs."},
         {"--scores", "Similarity ratings, for yang-table-2."}},
        {OptionSpec::toggle("full", {}, false, "Use the paper's sizes, which takes hours, in place of a short form."),
         seedOption()},
        runReproduce};
    addChoicesOfSides(command, {"SOURCE", "TARGET"});
    addLabelRules(command);
    return command;
}

} // namespace alignscope::cli

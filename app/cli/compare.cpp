#include "app/cli/inputs.h"
#include "app/cli/report_flags.h"
#include "core/analysis/compare/findings.h"
#include "core/analysis/compare/sample_files.h"
#include "core/data/text.h"
#include "core/report/comparison_report.h"

namespace alignscope::cli {
namespace {

std::vector<Path> comparedFiles(const Invocation &call)
{
    std::vector<Path> files{call.text("FIRST")};
    std::ranges::copy(call.arguments.at("OTHERS"), std::back_inserter(files));
    return files;
}

Report runCompare(const Invocation &call)
{
    const SampleFiles files{comparedFiles(call), {readOptions(call, Side::Source), readOptions(call, Side::Target)},
                            call.text("--by"),   call.text("--reference"),
                            call.text("--map"),  call.text("--parts")};
    if (call.has("--output"))
        checkOutput(call.text("--output"), files.all());
    checkReportOutput(call, files.all());
    std::vector<Sample> samples = call.console.track("Reading", [&] {
        return loadSamples(files, [&](const std::vector<std::string> &warnings) { call.console.warn(warnings); });
    });
    const SampleComparison comparison = call.console.track(
        "Comparing", [&] { return compareSamples(std::move(samples), settingsFrom<CompareSettings>(call.options)); });

    Report report{comparisonJson(comparison), comparisonText(comparison)};
    report.raisesAlarm = call.options.isOn("fail-if-different") && report.json["different"].get<bool>();
    if (call.has("--output")) {
        writeTable(call.text("--output"), scoreTable(comparison));
        report.json["output"] = call.text("--output");
        report.text += concat("Each row's score is in ", displayText(call.text("--output")), '\n');
    }
    writeReportIfAsked(call, report, [&](bool withLabels) { return comparisonReport(comparison, withLabels); });
    return report;
}

} // namespace

Command compareCommand()
{
    Command command{
        "compare",
        "Do these two sets differ, and where? The answer is a calibrated test, and the regions that differ.",
        {{"FIRST", "The set to compare with, the source. With --by, the only file.", Argument::Need::Required},
         {"OTHERS", "One or more sets, each compared with the first as the target.", Argument::Need::AnyNumber},
         {"--by", "Split one file into sets by the values of this column.", Argument::Need::Optional, "COLUMN"},
         {"--reference", "The value of --by that the others are compared with. By default the first.",
          Argument::Need::Optional, "VALUE"},
         {"--map", "Compare in this map's shared space, to see what is left after aligning."},
         {"--parts", "Of a join's map: the part that each set is, if their names do not say.", Argument::Need::Optional,
          "A,B"},
         {"--output",
          "Write each row's score here: with commas if it ends in .csv, otherwise with tabs. Higher means that the "
          "other side has fewer rows like it."}},
        describeOptions<CompareSettings>(),
        runCompare};
    command.options.push_back(OptionSpec::toggle("fail-if-different", {}, false,
                                                 "Exit with the status 3 if the sets differ, for a monitor."));
    addReportFlags(command);
    command.examples = {"november.parquet december.parquet --report drift.html"};
    command.mainFlags = {"--by", "--map", "--output", "--report", "--level", "--fail-if-different"};
    addChoicesOfSides(command, {"FIRST", "OTHERS"});
    return command;
}

} // namespace alignscope::cli

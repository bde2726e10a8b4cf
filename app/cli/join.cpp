#include "app/cli/inputs.h"
#include "app/cli/report_flags.h"
#include "core/data/text.h"
#include "core/io/stored/joined_map_file.h"
#include "core/report/join_report.h"
#include "core/workflow/aligned_file.h"
#include "core/workflow/joining.h"

namespace alignscope::cli {
namespace {

class JoinProgress : public JoinObserver
{
public:
    explicit JoinProgress(Console &console) : m_console(console) { }

    const RunLog &log() const { return m_log; }

    void stepped(const StepReport &step) override
    {
        m_log.addStep(step, 0);
        m_console.progress(step.stage, step.progress);
    }

private:
    Console &m_console;
    RunLog m_log;
};

void checkJoinOutputs(const Invocation &call, const JoinFiles &files)
{
    std::vector<Path> inputs = files.all();
    if (call.has("--aligned"))
        checkAlignedOutput(call.text("--aligned"), files.paths.size(), inputs);
    checkOutputs({call.text("--output"), call.text("--aligned")}, inputs);
    // A map may grow in its place.
    checkOutputs({call.text("--aligned")}, {call.text("--onto")});
    inputs.emplace_back(call.text("--onto"));
    checkReportOutput(call, inputs);
}

/// The parts of the files, and those of the map that they are added to.
std::vector<std::string> namesOfParts(const Parts &parts, const std::optional<JoinResult> &onto)
{
    std::vector<std::string> names = onto ? onto->space.names() : std::vector<std::string>();
    std::ranges::transform(parts.all, std::back_inserter(names), &Part::name);
    return names;
}

Report runJoin(const Invocation &call)
{
    if (!call.has("--output") && !call.has("--aligned") && !call.has("--report"))
        throw OptionError(
            "say where the result goes: -o for the map, --aligned for the rows in the shared space, or both");
    const std::vector<std::string> &names = call.arguments.at("FILES");
    if (names.empty())
        throw OptionError("give the file to join, or several");
    JoinFiles files{{names.begin(), names.end()}, readOptions(call)};
    auto settings = settingsFrom<JoinSettings>(call.options);
    const std::optional<JoinResult> onto =
        call.has("--onto") ? std::optional(readJoinedMap(call.text("--onto"))) : std::nullopt;
    checkJoinOutputs(call, files);
    files.reading = readingForJoin(files.paths.front(), files.reading, settings);
    std::vector<EmbeddingSetPtr> sets = call.console.track(
        "Reading", [&] { return loadForJoin(files, onto ? onto->dimensionNames : std::vector<std::string>()); });
    for (const EmbeddingSetPtr &set : sets)
        call.console.warn(set->warnings());
    if (onto && settings.by.empty() && sets.front()->column(onto->settings.by) != nullptr)
        settings.by = onto->settings.by;
    if (call.has("--pairs")) {
        // Only the parts' names tell where a list's own name begins, so these files are known only now.
        const std::vector<std::string> partNames = namesOfParts(partsOf(files, sets, settings.by), onto);
        for (const std::string &text : call.arguments.at("--pairs"))
            files.pairs.push_back(pairFileFrom(text, partNames));
        checkJoinOutputs(call, files);
    }
    Parts parts = partsOf(files, std::move(sets), settings.by);
    JoinProgress progress(call.console);
    call.console.startClock();
    const JoinResult result = joinParts(parts, settings, onto ? &*onto : nullptr, progress);
    if (result.stopped)
        throw Cancelled();
    call.console.warn(result.warnings);

    Report report = describeJoin(result);
    report.json.update({{"seconds", result.seconds}, {"output", nullptr}, {"aligned", nullptr}});
    if (call.has("--output")) {
        writeJoinedMap(call.text("--output"), result);
        report.json["output"] = call.text("--output");
        report.text += concat("The map is in ", displayText(call.text("--output")), '\n');
    }
    writeReportIfAsked(call, report,
                       [&](bool withLabels) { return joinReport(parts, result, progress.log(), withLabels); });
    if (call.has("--aligned")) {
        call.console.warn(call.console.track("Writing", [&] {
            return writeAligned(call.text("--aligned"), files, std::move(parts), result, obsmKeyOf(call));
        }));
        report.json["aligned"] = call.text("--aligned");
        report.text += concat("The aligned rows are in ", displayText(call.text("--aligned")), '\n');
    }

    return report;
}

} // namespace

Command joinCommand()
{
    Command command{
        "join",
        "How do I get these batches or spaces into one? The answer is one space, and a verdict for each part.",
        {{"FILES", "One table with --by, or a file for each part.", Argument::Need::AnyNumber},
         {"--output", "Where the map goes, for apply and the other commands."},
         {"--aligned", "Where all rows go, in the shared space. A single table or .h5ad is written again, whole."},
         {"--pairs", "Known pairs between two parts. It may be given for each couple.", Argument::Need::AnyNumber,
          "A,B=FILE"},
         {"--obsm-key", "The name of the aligned rows in an AnnData file's obsm. By default X_aligned.",
          Argument::Need::Optional, "NAME"},
         {"--onto", "A map that join wrote, to add these parts to. Its own parts do not move.",
          Argument::Need::Optional, "MAP"}},
        describeOptions<JoinSettings>(),
        runJoin};
    command.exitsBySignal = true;
    command.examples = {"cells.h5ad --by batch --aligned out.h5ad", "en.vec es.vec it.vec -o languages.map"};
    command.mainFlags = {"--output", "--aligned",   "--by",   "--reference", "--controls",
                         "--pairs",  "--identical", "--onto", "--report"};
    addFileChoices(command, "FILES", {});
    addReading(command);
    addLabelRules(command);
    addReportFlags(command);
    return command;
}

} // namespace alignscope::cli

#include "app/cli/inputs.h"
#include "app/cli/report_flags.h"
#include "core/data/text.h"
#include "core/io/stored/joined_map_file.h"
#include "core/report/join_report.h"
#include "core/workflow/aligned_file.h"
#include "core/workflow/joining.h"

#include <iomanip>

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

Report runJoin(const Invocation &call)
{
    if (!call.has("--output") && !call.has("--aligned") && !call.has("--report"))
        throw OptionError("say where the result goes: -o for the map, --aligned for the corrected rows, or both");
    const std::vector<std::string> &names = call.arguments.at("FILES");
    if (names.empty())
        throw OptionError("give the file to join, or several");
    JoinFiles files{{names.begin(), names.end()}, readOptions(call)};
    std::vector<Path> inputs = files.all();
    if (call.has("--aligned"))
        checkAlignedOutput(call.text("--aligned"), names.size(), inputs);
    checkOutputs({call.text("--output"), call.text("--aligned")}, inputs);
    // A map may grow in its place.
    checkOutputs({call.text("--aligned")}, {call.text("--onto")});
    inputs.emplace_back(call.text("--onto"));
    checkReportOutput(call, inputs);
    auto settings = settingsFrom<JoinSettings>(call.options);
    const std::optional<JoinResult> onto =
        call.has("--onto") ? std::optional(readJoinedMap(call.text("--onto"))) : std::nullopt;

    files.reading = readingForJoin(files.paths.front(), files.reading, settings);
    std::vector<EmbeddingSetPtr> sets = call.console.track(
        "Reading", [&] { return loadForJoin(files, onto ? onto->dimensionNames : std::vector<std::string>()); });
    for (const EmbeddingSetPtr &set : sets)
        call.console.warn(set->warnings());
    if (onto && settings.by.empty() && sets.front()->column(onto->settings.by) != nullptr)
        settings.by = onto->settings.by;
    Parts parts(std::move(sets), partNamesOf(files.paths), settings.by);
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
        report.text += concat("The corrected rows are in ", displayText(call.text("--aligned")), '\n');
    }

    return report;
}

} // namespace

Report describeJoin(const JoinResult &result)
{
    const Verdict &verdict = result.verdict;
    std::ostringstream text;
    text << "Verdict: " << verdict.name() << "\n  " << verdict.reason << '\n'
         << (verdict.advice.empty() ? "" : "  " + verdict.advice + '\n');
    text << "\n       Rows  Verdict    Mixing       Kept  Moved  Part\n" << std::fixed << std::setprecision(2);
    const Table table = partsTable(result);
    for (size_t place = 0; place < result.parts.size(); ++place) {
        const PartReport &part = result.parts[place];
        text << std::setw(11) << part.rows << "  " << std::left << std::setw(11) << Verdict{part.outcome}.name()
             << std::right << part.mixingBefore << " → " << part.mixingAfter << "  " << part.kept << std::setw(7)
             << part.moved << "  " << displayText(part.name) << '\n';
        if (part.outcome != Verdict::Outcome::Aligned)
            text << std::string(13, ' ') << displayText(part.reason) << '\n';
        if (!part.loneRegions.empty())
            text << std::string(13, ' ') << "No counterpart: " << std::get<std::string>(table.rows[place].back())
                 << '\n';
    }
    if (result.check)
        text << checkText(*result.check) << '\n';
    return {joinSummary(result), text.str()};
}

Command joinCommand()
{
    Command command{"join",
                    "Correct batches: bring parts that have the same features into one space, and judge each.",
                    {{"FILES", "One table with --by, or a file for each part.", Argument::Need::AnyNumber},
                     {"--output", "Where the map goes, with which apply corrects new rows."},
                     {"--aligned", "Where the corrected rows go. A single table or .h5ad is written again, whole."},
                     {"--obsm-key", "The name of the corrected rows in an AnnData file's obsm. By default X_aligned.",
                      Argument::Need::Optional, "NAME"},
                     {"--onto", "A map that join wrote, to add these parts to. Its own parts do not move.",
                      Argument::Need::Optional, "MAP"}},
                    describeOptions<JoinSettings>(),
                    runJoin};
    command.exitsBySignal = true;
    addFileChoices(command, "FILES", {});
    addReading(command);
    addReportFlags(command);
    return command;
}

} // namespace alignscope::cli

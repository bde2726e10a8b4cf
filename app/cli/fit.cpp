#include "app/cli/evaluation_report.h"
#include "app/cli/inputs.h"
#include "app/cli/report_flags.h"
#include "app/common/aligned_sides.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/align/run_spec.h"
#include "core/data/text.h"
#include "core/io/stored/map_file.h"
#include "core/io/stored/recipe_file.h"
#include "core/io/stored/verdict_json.h"
#include "core/io/streams/descriptor.h"
#include "core/report/run_report.h"
#include "core/workflow/aligned_file.h"
#include "core/workflow/map_for_files.h"
#include "core/workflow/repeat_command.h"

namespace alignscope::cli {
namespace {

/// Shows the progress, and keeps the curves if there is to be a report.
class FitWatcher : public Observer
{
public:
    explicit FitWatcher(const Invocation &call) : m_console(call.console), m_logs(call.has("--report")) { }

    const RunLog &log() const { return m_log; }

    bool wantsScores() const override { return m_logs; }
    void progressed(const StepReport &step) override { m_console.progress(step.stage, step.progress); }
    void stepped(const StepReport &step) override
    {
        if (m_logs)
            m_log.addStep(step, 0);
        progressed(step);
    }

private:
    Console &m_console;
    bool m_logs;
    RunLog m_log;
};

/// The pairs of --accept or --reject, under the labels that the files have.
std::vector<LabelPair> pairsOf(const Invocation &call, const std::string &flag, const Problem &problem)
{
    std::vector<LabelPair> pairs;
    for (const std::string &text : call.arguments.at(flag)) {
        PairList one = parsePair(text);
        one.name = concat(flag, ' ', one.name);
        const RowPair rows = lookUp(one, *problem.source, *problem.target).pairs.front();
        pairs.push_back({problem.source->labels()[rows.source], problem.target->labels()[rows.target]});
    }
    return pairs;
}

Report fitReport(const FitResult &result, const std::string &output)
{
    const Verdict &verdict = result.verdict;
    Report report;
    report.json = {{"method", result.recipe.name},   {"seconds", result.seconds},
                   {"pairs_used", result.pairsUsed}, {"seed", result.seed},
                   {"verdict", verdict.name()},      {"reason", verdict.reason},
                   {"advice", verdict.advice},       {"evidence", verdict.evidence},
                   {"stopped", result.stopped},      {"output", output}};
    report.json.update(findingsOf(verdict));
    const std::string candidates = candidatesText(verdict.candidates);
    report.text =
        concat("Verdict: ", verdict.name(), verdict.grain == Verdict::Grain::Groups ? ", by groups" : "", "\n  ",
               verdict.reason, '\n', verdict.advice.empty() ? "" : "  " + verdict.advice + '\n',
               candidates.empty() ? "" : candidates + '\n', displayText(result.recipe.name), " ran for ",
               durationText(result.seconds), " with ", counted(result.pairsUsed, "pair"),
               result.stopped ? ". Its best map so far is in " : ". The map is in ", displayText(output), '\n');
    return report;
}

Path modePath(const Invocation &call, Index mode)
{
    return Path(call.text("--save-modes")) / concat("mode-", mode + 1, ".safetensors");
}

/// How many modes there will be is not known yet, so the names of more than any fit finds are checked.
void checkFitOutputs(const Invocation &call)
{
    constexpr Index checkedModes = 64;
    std::vector<Path> outputs{call.text("--output")};
    if (call.has("--save-modes")) {
        makeFolder(call.text("--save-modes"));
        // The first is the chosen map itself, so it may be the output too.
        checkOutput(modePath(call, 0), inputPaths(call));
        for (Index mode = 1; mode < checkedModes; ++mode)
            outputs.push_back(modePath(call, mode));
    }
    if (call.has("--aligned")) {
        checkAlignedOutput(call.text("--aligned"), 2, inputPaths(call));
        outputs.emplace_back(call.text("--aligned"));
    }
    checkOutput(outputs.front(), inputPaths(call));
    checkOutputs(outputs, inputPaths(call));
}

/// A rough map replaces no file. It goes beside one, as map.stopped.safetensors.
Path pathOfStoppedMap(const Path &output)
{
    std::error_code ignored;
    if (descriptorNamed(output) || !std::filesystem::is_regular_file(output, ignored)
        || std::filesystem::is_empty(output, ignored))
        return output;
    for (int number = 1;; ++number) {
        Path beside = Path(output).replace_extension(
            concat(".stopped", number > 1 ? concat('-', number) : "", output.extension().string()));
        if (!std::filesystem::exists(std::filesystem::symlink_status(beside, ignored)))
            return beside;
    }
}

/// Writes the chosen map and each of its rivals, and adds their names to the report.
void saveModes(const Invocation &call, const FitResult &result, Report &report)
{
    const Path folder = call.text("--save-modes");
    const auto pathOf = [&](Index mode) { return modePath(call, mode); };
    for (Index mode = 0; mode < result.verdict.modes; ++mode) {
        writeMap(pathOf(mode), withMode(result, mode));
        report.json["mode_files"].push_back(pathOf(mode).string());
    }
    if (std::error_code ignored; std::filesystem::exists(pathOf(result.verdict.modes), ignored))
        call.console.warn({pathOf(result.verdict.modes).string() + " and any after it are not from this fit"});
    report.text += concat("Wrote ", counted(result.verdict.modes, "mode"), " to ", displayText(folder.string()), '\n');
}

void saveAligned(const Invocation &call, const Problem &problem, const Mapping &mapping, Report &report)
{
    writeAlignedSides(call.text("--aligned"), {call.text("SOURCE"), call.text("TARGET")}, problem, mapping);
    report.json["aligned"] = call.text("--aligned");
    report.text += concat("Both sides in the shared space are in ", displayText(call.text("--aligned")), '\n');
}

Report runFit(const Invocation &call)
{
    const std::string &method = call.options.choice("method");
    if (call.has("--recipe") && method != "auto")
        throw OptionError("give either --method or --recipe, not both");
    checkFitOutputs(call);
    checkReportOutput(call, inputPaths(call));
    RunSpec spec{method, call.recipeOptions};
    for (const OptionSpec &option : runSpecOptions())
        spec.options[option.name] = call.options.values().at(option.name);
    if (call.has("--recipe"))
        spec.recipe = readRecipe(call.text("--recipe"), call.text("--encoding"));
    const SavedMap from =
        call.has("--from") ? readMapFor(call.text("--from"), call.text("SOURCE"), call.text("TARGET")) : SavedMap();
    const MappingPtr start = call.has("--from") ? std::make_shared<const Mapping>(from.mapping) : nullptr;

    Problem given{loadSide(call, Side::Source, from.fittedOn), loadSide(call, Side::Target, from.fittedOn), {}};
    if (call.has("--pairs"))
        given.pairs = loadPairs(call, "--pairs", *given.source, *given.target).pairs;
    if (call.options.isOn("identical") && identicalLabels(*given.source, *given.target).empty())
        call.console.warn({"--identical adds no pairs: the two sides share no label"});
    spec.corrections = {pairsOf(call, "--accept", given), pairsOf(call, "--reject", given)};
    const Lexicon test = call.has("--test")
        ? withoutAccepted(loadPairs(call, "--test", *given.source, *given.target), spec.corrections, given)
        : Lexicon();
    const Problem problem = problemFor(spec, given, start, test.pairs);

    SpaceRecords fittedOn = recordSpaces(*given.source, *given.target);

    call.console.startClock();
    FitWatcher observer(call);
    FitResult result = fit(problem, spec, observer);
    result.fittedOn = std::move(fittedOn);
    call.console.warn(result.warnings);
    const Path output = result.stopped ? pathOfStoppedMap(call.text("--output")) : Path(call.text("--output"));
    if (output != call.text("--output"))
        call.console.warn({concat("the fit was stopped, so ", call.text("--output"),
                                  " is as it was, and the rough map is in ", output.string())});
    writeMap(output, result);

    Report report = fitReport(result, output.string());
    report.stopped = result.stopped;
    if (call.has("--save-modes") && !result.stopped)
        saveModes(call, result, report);
    if (call.has("--aligned") && !result.stopped)
        saveAligned(call, problem, result.mapping, report);
    if (call.has("--test") && !result.stopped) {
        const Report scores = call.console.track("Scoring", [&] {
            const SearchSpace space = searchSpace(result.mapping, *problem.source, *problem.target);
            return evaluationReport(evaluateRanks(space, test, Retrieval::Nearest), Retrieval::Nearest,
                                    termsFor(*problem.source, *problem.target));
        });
        report.json["test"] = scores.json;
        report.text += '\n' + scores.text;
    }
    if (!result.stopped) {
        writeReportIfAsked(call, report, [&](bool withLabels) {
            const BySide<std::string> names = DatasetFiles{call.text("SOURCE"), call.text("TARGET")}.shortNames();
            return runReport(names, given, result, observer.log(), test, withLabels);
        });
    }
    return report;
}

} // namespace

Command fitCommand()
{
    Command command{"fit",  "How does this space map to that one? The answer is a map, and a verdict.",
                    {},     runSpecOptions(),
                    runFit, true};
    command.exitsBySignal = true;
    command.examples = {"es.vec en.vec -o es-en.map", "atac.csv rna.csv --pairs known.txt -o cells.map"};
    command.mainFlags = {"--output", "--pairs",  "--identical", "--groups", "--features",
                         "--test",   "--method", "--aligned",   "--report"};
    command.options.insert(command.options.begin(), methodOption());
    addBothSides(command);
    addReportFlags(command);
    std::ranges::copy(runFileFlags(), std::back_inserter(command.arguments));
    command.arguments.insert(
        command.arguments.end(),
        {{"--output", "Where the map goes.", Argument::Need::Required},
         {"--aligned",
          "Write the rows of both sides in the shared space. It is a table with the column part, or .npy."},
         {"--save-modes", "A folder for each map that fits about as well as the chosen one, that one included.",
          Argument::Need::Optional, "DIR"},
         {"--from", "A map to go on from, in place of the method's own start."},
         {"--accept", "One more known pair. Its source row leaves the test pairs. It may be repeated.",
          Argument::Need::AnyNumber, "SOURCE,TARGET"},
         {"--reject", "A wrong pair, which training never uses. It may be repeated.", Argument::Need::AnyNumber,
          "SOURCE,TARGET"}});
    return command;
}

} // namespace alignscope::cli

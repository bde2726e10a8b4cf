#include "core/sweep/sweep.h"
#include "app/cli/inputs.h"
#include "core/align/observer.h"
#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/sweep/job_script.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace alignscope::cli {
namespace {

/// Counting from 0 or from 1 covers every run once.
std::function<bool(size_t)> shardOf(const Invocation &call)
{
    const std::string text = call.has("--shard") ? call.text("--shard") : "1/1";
    const size_t slash = std::min(text.find('/'), text.size());
    const auto index = parseCount(text.substr(0, slash));
    const auto count = parseCount(text.substr(std::min(slash + 1, text.size())));
    if (!index || !count || *count < 1 || *index > *count)
        throw OptionError(concat("--shard is I/N, as in 2/8, not ", inQuotes(text)));
    return [index = *index, count = *count](size_t run) {
        return static_cast<std::int64_t>(run + 1) % count == index % count;
    };
}

Report writeJobs(const Invocation &call, const Path &folder, size_t runs, const std::vector<Path> &inputs)
{
    const std::string &scheduler = call.options.choice("jobs");
    const auto shards = static_cast<int>(
        call.options.integerOr("shards", std::clamp<std::int64_t>(static_cast<std::int64_t>(runs), 2, 100)));
    std::vector<std::string> command{programPath(), "sweep", std::filesystem::absolute(call.text("SPEC")), "-o",
                                     std::filesystem::absolute(folder)};
    if (call.has("--encoding"))
        command.insert(command.end(), {"--encoding", call.text("--encoding")});
    if (!call.options.isAuto("max-rows"))
        command.insert(command.end(), {"--max-rows", std::to_string(call.options.integer("max-rows"))});
    const Path script = std::filesystem::absolute(folder) / ("sweep." + scheduler);
    checkOutput(script, inputs);
    writeFile(script,
              jobArrayScript(scheduler, command, shards, static_cast<int>(call.options.integerOr("threads", 1)),
                             script.parent_path()));

    if (const std::optional<std::string> warning = arraySizeWarning(scheduler, shards))
        call.console.warn({*warning});

    std::transform(command.begin(), command.end(), command.begin(), shellWord);
    const std::string submit = submitCommand(scheduler, script);
    const std::string merge = join(command, " ") + " --merge";
    return {{{"runs", runs}, {"shards", shards}, {"script", script.string()}, {"submit", submit}, {"merge", merge}},
            concat(counted(static_cast<Index>(runs), "run"), " in ", shards, " shards. Submit them with\n    ", submit,
                   "\nand when they have ended, run\n    ", merge, '\n')};
}

Index runShard(const Invocation &call, const Sweep &sweep, const std::function<bool(size_t)> &isOurs)
{
    std::vector<size_t> waiting;
    for (size_t run = 0; run < sweep.size(); ++run) {
        if (isOurs(run) && !sweep.isFinished(run))
            waiting.push_back(run);
    }
    call.console.startClock();
    Index executed = 0;
    for (size_t i = 0; i < waiting.size(); ++i) {
        StepWatcher observer([&](const StepReport &step) {
            call.console.progress(concat("Run ", i + 1, " of ", waiting.size()),
                                  (static_cast<double>(i) + step.progress) / static_cast<double>(waiting.size()));
        });
        // Two points of a sweep can come to the same run.
        if (!sweep.isFinished(waiting[i])) {
            sweep.execute(waiting[i], observer);
            ++executed;
        }
    }
    return executed;
}

Report runSweep(const Invocation &call)
{
    const bool merging = call.options.isOn("merge");
    const bool forCluster = call.options.choice("jobs") != "none";
    if ((merging ? 1 : 0) + (forCluster ? 1 : 0) + (call.has("--shard") ? 1 : 0) > 1
        || (call.has("FOLDER") && !merging))
        throw OptionError("give only one of --shard, --jobs and --merge, and more folders only with --merge");
    const auto isOurs = shardOf(call);
    SweepSpec spec = readSweepSpec(call.text("SPEC"), call.text("--encoding"));
    spec.files.reading.maxRows = std::min(spec.files.reading.maxRows, readOptions(call).maxRows);
    const Path folder = call.text("--output");
    const Path output = folder / "results.csv";
    std::vector<Path> inputs = spec.files.all();
    inputs.insert(inputs.end(), {call.text("SPEC"), spec.validationFile});
    const Sweep sweep = call.console.track("Reading", [&] { return Sweep(spec, folder); });
    call.console.warn(sweep.warnings());
    makeFolder(folder);
    checkOutput(output, inputs);
    if (forCluster)
        return writeJobs(call, folder, sweep.size(), inputs);

    for (const std::string &other : call.arguments.at("FOLDER"))
        sweep.takeFrom(other);
    const Index executed = merging ? 0 : runShard(call, sweep, isOurs);
    Table table = sweep.results();
    const auto failed = std::count_if(table.rows.begin(), table.rows.end(),
                                      [](const auto &row) { return std::isnan(std::get<double>(row[0])); });
    Report report{{{"runs", sweep.size()}, {"finished", table.rows.size()}, {"executed", executed}, {"failed", failed}},
                  concat(table.rows.size(), " of ", counted(static_cast<Index>(sweep.size()), "run"), " finished, ",
                         executed, " of them now, and ", failed, " failed.\n")};
    if (table.rows.size() < sweep.size()) {
        if (merging)
            throw Error(concat(sweep.size() - table.rows.size(), " of ", sweep.size(),
                               " runs have no result yet: run their shards, or this command without --merge"));
        return report;
    }
    writeTable(output, table);
    report.json["output"] = output.string();
    table.rows.resize(std::min<size_t>(table.rows.size(), 5));
    report.text += concat(tableText(table, '\t'), "All are in ", displayText(output.string()), '\n');
    return report;
}

} // namespace

Command sweepCommand()
{
    Command command{
        "sweep",
        "Search over options and seeds, and rank the runs. Run it again to resume.",
        {{"SPEC", "A JSON file that names the data and the options to vary.", Argument::Need::Required},
         {"FOLDER", "With --merge: the folders of shards that ran elsewhere.", Argument::Need::AnyNumber},
         {"--output", "The folder for each run's result, and for results.csv.", Argument::Need::Required, "DIR"},
         {"--shard", "Do only part I of N of the runs.", Argument::Need::Optional, "I/N"}},
        {OptionSpec::toggle("merge", {}, false, "Run nothing, and write results.csv from what the shards left."),
         OptionSpec::choice(
             "jobs", {}, {"none", "slurm", "pbs", "torque"},
             "Run nothing, and write a job array for that scheduler. Each task gets --threads cores, by default one."),
         OptionSpec::integer("shards", {}, {}, 2, 10000, "The tasks of that array. By default one a run, up to 100.")},
        runSweep};
    addReading(command);
    return command;
}

} // namespace alignscope::cli

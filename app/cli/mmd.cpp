#include "app/cli/inputs.h"
#include "core/data/text.h"
#include "core/io/vectors/npy.h"
#include "core/workflow/two_sample.h"

#include <iomanip>

namespace alignscope::cli {
namespace {

PointSample loadSample(const Invocation &call, const std::string &name, Side side)
{
    const VectorTable table = readTable(call, name, side);
    PointSample sample(table.vectors, table.labels, table.name);
    call.console.warn(sample.warnings);
    return sample;
}

Report runMmd(const Invocation &call)
{
    const bool withGradient = call.has("--gradient");
    if (withGradient)
        checkOutput(call.text("--gradient"), inputPaths(call));
    const PointSample a = loadSample(call, "A", Side::Source);
    const PointSample b = loadSample(call, "B", Side::Target);
    const TwoSampleTest test(a, b, settingsFrom<MmdSettings>(call.options));
    const Index repeats = call.options.integer("repeat");
    const auto start = std::chrono::steady_clock::now();
    MmdResult result;
    call.console.startClock();
    for (Index done = 0; done < repeats; ++done) {
        const WorkScope scope(WorkScope::current().stopToken(), [&](double fraction) {
            call.console.progress("MMD", (static_cast<double>(done) + fraction) / static_cast<double>(repeats));
        });
        result = test.measure(withGradient ? MmdGradient::Full : MmdGradient::None);
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (withGradient) {
        OutputFile file(call.text("--gradient"));
        writeNpy(file, result.gradient);
        file.commit();
    }

    Report report;
    Json &json = report.json;
    json = call.console.track("Testing", [&] { return test.report(result.value); });
    json["seconds"] = elapsed.count();
    json["repeat"] = repeats;
    report.text = concat("MMD² = ", std::setprecision(7), result.value, " (", json["estimator"].get<std::string>(),
                         ", kernel scale ", json["scale"].get<double>(), ")\n");
    if (json.contains("p_value")) {
        report.text += concat("p = ", std::setprecision(3), json["p_value"].get<double>(), " from ",
                              counted(json["permutations"].get<Index>(), "permutation"),
                              ": the chance of so large an MMD² if both sets came from one distribution\n");
    }
    return report;
}

} // namespace

Command mmdCommand()
{
    Command command{
        "mmd", "Measure the squared maximum mean discrepancy of two sets.", {}, describeOptions<MmdSettings>(), runMmd};
    command.options.push_back(
        OptionSpec::integer("repeat", {}, 1, 1, 1e9, "Do the whole computation this many times, for timing."));
    command.arguments = {{"A", "One set.", Argument::Need::Required}, {"B", "The other.", Argument::Need::Required}};
    addChoicesOfSides(command, {"A", "B"});
    command.arguments.push_back({"--gradient", "Write the gradient with respect to A here, as .npy."});
    return command;
}

} // namespace alignscope::cli

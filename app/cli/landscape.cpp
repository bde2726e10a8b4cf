#include "app/cli/figures.h"
#include "app/cli/inputs.h"
#include "core/data/synthetic.h"
#include "core/data/text.h"
#include "core/toy/toy_landscape.h"
#include "core/toy/toy_worksheet.h"

#include <iomanip>

namespace alignscope::cli {
namespace {

Json listOf(const Curve &curve)
{
    return std::vector<double>(curve.begin(), curve.end());
}

std::vector<double> anglesOf(const std::vector<Mode> &modes)
{
    std::vector<double> angles;
    angles.reserve(modes.size());
    for (const Mode &mode : modes)
        angles.push_back(mode.angle);
    return angles;
}

std::string modesLine(std::string_view name, const std::vector<Mode> &modes)
{
    std::vector<std::string> angles;
    for (const double angle : anglesOf(modes))
        angles.push_back(concat(std::fixed, std::setprecision(1), angle, "°"));
    return concat(name, ": ",
                  modes.empty() ? "no mode stands out from sampling noise"
                                : counted(std::ssize(modes), "mode") + " at ",
                  join(angles, ", "), '\n');
}

Json branchJson(const Landscape &landscape, bool mirror, double alpha)
{
    const Branch &branch = landscape.branch(mirror);
    return {{"mmd", listOf(branch.mmd)},
            {"paired", listOf(branch.paired)},
            {"blend", listOf(branch.blend(alpha))},
            {"modes", anglesOf(landscape.modes(mirror, 0))},
            {"blend_modes", anglesOf(landscape.modes(mirror, alpha))}};
}

Report runLandscape(const Invocation &call)
{
    std::vector<Path> outputs;
    for (const char *flag : {"--output", "--figure"}) {
        if (call.has(flag))
            checkFigureOutput(outputs.emplace_back(call.text(flag)), {call.text("--shape-file")});
    }
    checkOutputs({call.text("--output"), call.text("--figure"), call.text("--csv"), call.text("--report")},
                 {call.text("--shape-file")});
    OptionValues settings;
    for (const OptionSpec &spec : toyOptions())
        settings[spec.name] = call.options.values().at(spec.name);
    const Matrix own =
        call.has("--shape-file") ? readToyPoints(call.text("--shape-file"), readOptions(call)) : Matrix();
    const Toy toy = makeToy(settings, own);
    const Landscape landscape = toyLandscape(toy);
    const double truth = wrapDegrees(toy.settings.angle);

    if (!outputs.empty())
        writeLandscapeFigures(outputs, landscape, toy.alpha(), truth);
    if (call.has("--report"))
        writeFile(call.text("--report"), worksheetHtml(toy, landscape));
    if (call.has("--csv"))
        writeFile(call.text("--csv"), tableText(landscape.table(toy.alpha()), ','));

    Report report{branchJson(landscape, false, toy.alpha()),
                  concat("True angle: ", truth, "° clockwise\n", modesLine("MMD²", landscape.modes(false, 0)),
                         toy.pairs > 0 ? modesLine("Blend", landscape.modes(false, toy.alpha())) : "",
                         modesLine("MMD², mirrored", landscape.modes(true, 0)))};
    for (Index i = 0; i < landscape.turned.mmd.size(); ++i)
        report.json["angles"].push_back(angleAt(landscape.turned.mmd, i));
    report.json["mirrored"] = branchJson(landscape, true, toy.alpha());
    report.json["true_angle"] = truth;
    report.json["sampling_noise"] = landscape.noise;
    return report;
}

} // namespace

Command landscapeCommand()
{
    Command command{"landscape",
                    "Compute a toy shape's losses at each angle, and their modes.",
                    {{"--output", "Write the landscape here: its values as .csv, or a figure as .png, .svg or .pdf."},
                     {"--csv", "Write the values here, beside a figure."},
                     {"--figure", "Write a figure here, beside the values."},
                     {"--report", "Write a page for students here: one .html file, with a slider and a hidden answer."},
                     {"--shape-file", "Your own points, with two coordinates each, in place of --shape."}},
                    toyOptions(),
                    runLandscape};
    addReading(command);
    return command;
}

} // namespace alignscope::cli

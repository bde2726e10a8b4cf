#include "app/cli/figures.h"
#include "app/cli/inputs.h"
#include "core/analysis/layout/atlas.h"
#include "core/data/text.h"

#include <algorithm>
#include <array>

namespace alignscope::cli {
namespace {

constexpr std::array<std::string_view, 3> regionLevels{"coarse", "medium", "fine"};

Report runLayout(const Invocation &call)
{
    const Path output = call.text("--output");
    checkOutput(output, inputPaths(call));
    const Search search = loadSearch(call);
    const auto atlas = std::make_shared<const Atlas>(call.console.track("Laying out", [&] {
        return makeAtlas(*search.source, *search.target, search.space,
                         {.seed = static_cast<std::uint64_t>(call.options.integer("seed"))},
                         call.has("--region-column") ? std::optional(call.text("--region-column")) : std::nullopt);
    }));
    const size_t level = std::ranges::find(regionLevels, call.options.choice("regions")) - regionLevels.begin();
    if (const std::string extension = extensionOf(output);
        extension == ".png" || extension == ".svg" || extension == ".pdf")
        writeAtlasFigure(output, search, atlas, call.options.real("width"));
    else
        writeTable(output, atlasTable(*atlas, *search.source, *search.target, level));

    const Partition &partition = atlas->levels[level];
    const std::vector<std::string> titles = partition.titles();
    const Index rows = search.source->rows() + search.target->rows();
    Report report{{{"rows", rows}, {"mixing", atlas->mixing}, {"output", output.string()}},
                  concat("Laid out ", counted(rows, "row"), " in ", counted(std::ssize(titles), "region"), ". ",
                         percentText(atlas->mixing), " of their nearest neighbours are of the other side.\nWrote ",
                         displayText(output.string()), '\n')};
    for (size_t region = 0; region < titles.size(); ++region)
        report.json["regions"].push_back({{"name", titles[region]},
                                          {"source_rows", partition.regions[region].rows.source},
                                          {"target_rows", partition.regions[region].rows.target}});
    return report;
}

} // namespace

Command layoutCommand()
{
    Command command{"layout",
                    "Draw both sides in one plane by t-SNE, in named regions.",
                    {},
                    {OptionSpec::choice("regions", {}, {regionLevels.begin(), regionLevels.end()},
                                        "How finely a table divides the plane."),
                     OptionSpec::real("width", {}, 20, 5, 100, "A picture's width in centimetres."),
                     OptionSpec::integer("seed", {}, 0, 0, 4294967295.0, "The same seed gives the same layout.")},
                    runLayout};
    addMapAndSides(command);
    command.arguments.push_back({"--output",
                                 "Where it goes: a picture if it ends in .png, .svg or .pdf, and otherwise a table, "
                                 "with commas for .csv or else with tabs.",
                                 Argument::Need::Required});
    command.arguments.push_back({"--region-column",
                                 "Name the regions by this column. By default by typical words, or for other rows by "
                                 "the first column of categories.",
                                 Argument::Need::Optional, "NAME"});
    return command;
}

} // namespace alignscope::cli

#include "app/cli/inputs.h"
#include "core/data/text.h"
#include "core/io/map_file.h"

namespace alignscope::cli {
namespace {

Report run(const Invocation &call)
{
    const std::string &shared = call.options.choice("shared");
    if (call.options.isOn("reverse") && shared == "source")
        throw OptionError("--reverse says that FILE is target-side, but --shared source says that it is source-side");
    const bool targetSide = call.options.isOn("reverse") || shared == "target";
    const Path output = call.text("--output");
    checkVectorOutput(output, inputPaths(call));

    const Mapping saved = loadMap(call).mapping;
    const Mapping mapping = targetSide ? saved.reversed() : saved;
    const std::string sideLabels = targetSide ? "--target-labels" : "--source-labels";
    const VectorTable table = readTable(call, "FILE", call.has(sideLabels) ? sideLabels : "--labels");
    requireWidth(table.name, table.vectors.cols(), mapping.sourceWidth, targetSide ? "target" : "source");

    // Every row keeps its place, so that an index by row number stays right.
    Matrix mapped = transformed(table.vectors, shared == "no" ? mapping.forward : mapping.source);
    Indices unusable;
    for (Index row = 0; row < mapped.rows(); ++row) {
        if (!isUsableRow(table.vectors.row(row))) {
            mapped.row(row).setZero();
            unusable.push_back(row);
        }
    }
    if (std::ssize(unusable) == mapped.rows())
        throw fileError(table.name, "no usable vectors: every row is all zero, or holds NaN or infinity");
    if (!unusable.empty()) {
        call.console.warn({concat(table.name, ": ", counted(std::ssize(unusable), "row"),
                                  " all zero or holding NaN or infinity, written as zeros, first ",
                                  inQuotes(table.labels[unusable.front()]), " (row ", unusable.front() + 1, ")")});
    }
    call.console.track("Writing", [&] { writeVectors(output, table.labels, mapped); });
    return {{{"rows", mapped.rows()}, {"dimensions", mapped.cols()}, {"output", output.string()}},
            concat("Wrote ", counted(mapped.rows(), "row"), " of ", counted(mapped.cols(), "dimension"), " to ",
                   displayText(output.string()), '\n')};
}

} // namespace

Command applyCommand()
{
    Command command{
        "apply",
        "Map source vectors into the target's own space, where an existing index can be searched with them.",
        {{"MAP", "A map that fit wrote.", Argument::Need::Required}},
        {OptionSpec::choice("shared", {}, {"no", "source", "target"},
                            "Write that side in the shared space instead, where eval compares the two by cosine."),
         OptionSpec::toggle("reverse", {}, false, "FILE is target-side, and goes into the source's space.")},
        run};
    addVectorFile(command, "FILE", "The vectors to map.", "--labels");
    command.arguments.insert(
        command.arguments.end(),
        {{"--source-labels", "The same as --labels, for a source-side FILE."},
         {"--target-labels", "The same as --labels, for a target-side FILE."},
         {"--output", "Where they go: .vec or .txt for word2vec text, or .npy.", Argument::Need::Required}});
    return command;
}

} // namespace alignscope::cli

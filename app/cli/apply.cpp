#include "app/cli/inputs.h"
#include "core/data/text.h"
#include "core/io/stored/map_file.h"
#include "core/io/vectors/vector_writer.h"
#include "core/workflow/apply_map.h"

namespace alignscope::cli {
namespace {

Report runApply(const Invocation &call)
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
    ReadOptions reading = readOptions(call, "--labels");
    if (call.has(sideLabels))
        reading.labels = call.text(sideLabels);
    const Chain &chain = shared == "no" ? mapping.forward : mapping.source;
    const Applied applied = call.console.track("Mapping", [&] {
        return applyToFile(chain, mapping.sourceWidth, targetSide ? "target" : "source", call.text("FILE"), reading,
                           output);
    });
    call.console.warn(applied.warnings);
    const Index width = outputWidth(chain, mapping.sourceWidth);
    return {{{"rows", applied.rows}, {"dimensions", width}, {"output", output.string()}},
            concat("Wrote ", counted(applied.rows, "row"), " of ", counted(width, "dimension"), " to ",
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
        runApply};
    addVectorFile(command, "FILE", "The vectors to map.", "--labels");
    command.arguments.insert(
        command.arguments.end(),
        {{"--source-labels", "The same as --labels, for a source-side FILE."},
         {"--target-labels", "The same as --labels, for a target-side FILE."},
         {"--output", "Where they go: .vec or .txt for word2vec text, .bin, .npy, .safetensors, .csv or .tsv.",
          Argument::Need::Required}});
    return command;
}

} // namespace alignscope::cli

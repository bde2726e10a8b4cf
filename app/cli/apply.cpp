#include "app/cli/inputs.h"
#include "core/data/text.h"
#include "core/io/vectors/vector_writer.h"
#include "core/workflow/apply_map.h"

namespace alignscope::cli {
namespace {

Report runApply(const Invocation &call)
{
    const std::string &shared = call.options.choice("shared");
    if (call.options.isOn("reverse") && shared == "source")
        throw OptionError("--reverse says that FILE is target-side, but --shared source says that it is source-side");
    const Side side = call.options.isOn("reverse") || shared == "target" ? Side::Target : Side::Source;
    const Path output = call.text("--output");
    checkVectorOutput(output, inputPaths(call));

    const Mapping saved = loadMap(call).mapping;
    const Mapping mapping = side == Side::Target ? saved.reversed() : saved;
    ApplyJob job{shared == "no" ? mapping.forward : mapping.source,
                 mapping.sourceWidth,
                 side,
                 call.text("FILE"),
                 readOptions(call, side),
                 output,
                 call.options.isOn("keep-columns")};
    if (call.has("--obsm-key"))
        job.obsmKey = call.text("--obsm-key");
    if (job.obsmKey.empty() || job.obsmKey.find('/') != std::string::npos)
        throw OptionError("--obsm-key must be a name without a slash");
    const ApplyResult applied = call.console.track("Mapping", [&] { return applyToFile(job); });
    call.console.warn(applied.warnings);
    const Index width = outputWidth(job.chain, job.width);
    Report report{{{"rows", applied.rows}, {"dimensions", width}, {"output", output.string()}},
                  concat("Wrote ", counted(applied.rows, "row"), " of ", counted(width, "dimension"), " to ",
                         displayText(output.string()))};
    if (extensionOf(output) == ".h5ad") {
        report.json["obsm_key"] = job.obsmKey;
        report.text += concat(", as obsm[", inQuotes(job.obsmKey), ']');
    }
    report.text += '\n';
    return report;
}

} // namespace

Command applyCommand()
{
    Command command{
        "apply",
        "Map source vectors into the target's own space, where an existing index can be searched with them.",
        {{"MAP", "A map that fit wrote.", Argument::Need::Required},
         {"FILE", "The vectors to map.", Argument::Need::Required},
         {"--output",
          "Where they go. The extension picks the format: .vec or .txt for word2vec text, .bin, .npy, .safetensors, "
          ".csv, .tsv, .parquet, .jsonl, or .h5ad for a copy of an AnnData file with one more embedding.",
          Argument::Need::Required},
         {"--obsm-key", "The name of that embedding in the AnnData file's obsm. By default X_aligned.",
          Argument::Need::Optional, "NAME"}},
        {OptionSpec::choice("shared", {}, {"no", "source", "target"},
                            "Say which side FILE is, and write it in the shared space instead. Both sides are mapped "
                            "into that space, and eval compares them there by cosine."),
         OptionSpec::toggle("reverse", {}, false, "FILE is target-side, and goes into the source's space."),
         OptionSpec::toggle("keep-columns", {}, false,
                            "Write the input table again, in its own layout and order, with only the vectors replaced. "
                            "Parquet, JSON Lines and AnnData output always does.")},
        runApply};
    addFileChoices(command, "FILE", {});
    addChoicesOfSides(command, {"a source-side FILE", "a target-side FILE"});
    addLabelRules(command);
    return command;
}

} // namespace alignscope::cli

#include "app/cli/inputs.h"
#include "core/data/text.h"
#include "core/io/vectors/vector_writer.h"
#include "core/workflow/apply_map.h"

namespace alignscope::cli {
namespace {

Report runApply(const Invocation &call)
{
    const auto settings = settingsFrom<ApplySettings>(call.options);
    const Side side = settings.side();
    const Path output = call.text("--output");
    checkVectorOutput(output, inputPaths(call));

    const SavedMap saved = loadMap(call);
    const Mapping &mapping = saved.mapping;
    ApplyJob job{settings.chain(mapping),
                 settings.width(mapping),
                 side,
                 call.text("FILE"),
                 readOptions(call, side),
                 output,
                 call.options.isOn("keep-columns")};
    job.fittedOn = saved.fittedOn;
    job.intoSharedSpace = settings.shared != ApplySettings::Shared::No;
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
        describeOptions<ApplySettings>(),
        runApply};
    command.options.push_back(
        OptionSpec::toggle("keep-columns", {}, false,
                           "Write the input table again, in its own layout and order, with only the vectors replaced. "
                           "Parquet, JSON Lines and AnnData output always does."));
    addFileChoices(command, "FILE", {});
    addChoicesOfSides(command, {"a source-side FILE", "a target-side FILE"});
    addLabelRules(command);
    return command;
}

} // namespace alignscope::cli

#include "app/cli/inputs.h"
#include "core/data/text.h"
#include "core/io/stored/joined_map_file.h"
#include "core/io/vectors/vector_writer.h"
#include "core/workflow/apply_map.h"
#include "core/workflow/joining.h"

namespace alignscope::cli {
namespace {

ApplyJob jobOfMap(const Invocation &call, const ApplySettings &settings)
{
    if (call.has("--part") || call.has("--into"))
        throw OptionError("--part and --into are for a map that join wrote. For this one, see --reverse and --shared");
    const SavedMap saved = loadMap(call);
    ApplyJob job{
        settings.chain(saved.mapping), settings.width(saved.mapping), settings.side(), call.text("FILE"), {}, {}};
    job.reading = readOptions(call, settings.side());
    job.fittedOn = saved.fittedOn;
    job.intoSharedSpace = settings.shared != ApplySettings::Shared::No;
    return job;
}

ApplyJob jobOfJoin(const Invocation &call, const ApplySettings &settings)
{
    if (settings.reverse || settings.shared != ApplySettings::Shared::No)
        throw OptionError("a map that join wrote has parts and no sides: use --part and --into");
    const JoinResult joined = readJoinedMap(call.text("MAP"));
    ApplyJob job = jobForJoin(joined, call.text("FILE"), call.text("--part"), call.text("--into"));
    for (const std::string &part :
         {call.has("--part") ? call.text("--part") : partNamesOf({job.input}).front(), call.text("--into")})
        call.console.warn(warningsAboutPart(joined, part));
    job.reading = readingForJoin(job.input, readOptions(call, settings.side()), joined.settings);
    return job;
}

Report runApply(const Invocation &call)
{
    const auto settings = settingsFrom<ApplySettings>(call.options);
    const Path output = call.text("--output");
    checkVectorOutput(output, inputPaths(call));

    ApplyJob job = looksLikeJoinedMap(call.text("MAP")) ? jobOfJoin(call, settings) : jobOfMap(call, settings);
    job.output = output;
    job.keepColumns = call.options.isOn("keep-columns");
    job.obsmKey = obsmKeyOf(call);
    const ApplyResult applied = call.console.track("Mapping", [&] { return applyToFile(job); });
    call.console.warn(applied.warnings);
    const Index width = applied.dimensions;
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
        "Map a file of vectors. Source rows go into the target's own space, and a join's parts into the shared one.",
        {{"MAP", "A map that fit or join wrote.", Argument::Need::Required},
         {"FILE", "The vectors to map.", Argument::Need::Required},
         {"--output",
          "Where they go. The extension picks the format: .vec or .txt for word2vec text, .bin, .npy, .safetensors, "
          ".csv, .tsv, .parquet, .jsonl, or .h5ad for a copy of an AnnData file with one more embedding.",
          Argument::Need::Required},
         {"--part",
          "Of a join's map: the part that the rows are of. By default their own column or the file's name says.",
          Argument::Need::Optional, "NAME"},
         {"--into", "Of a join's map: go on from the shared space into this part's own.", Argument::Need::Optional,
          "NAME"},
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

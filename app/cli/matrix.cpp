#include "app/cli/inputs.h"
#include "core/data/text.h"
#include "core/io/stored/matrix_map.h"
#include "core/io/vectors/npy.h"

namespace alignscope::cli {

// import and export: between a map and a bare matrix.
namespace {

OptionSpec transposeOption()
{
    return OptionSpec::toggle("transpose", {}, false,
                              "The matrix is for columns, W·x, as MUSE's is. By default it is for rows, x·W.");
}

Report matrixReport(Index rows, Index columns, const Path &output, const std::string &what)
{
    return {{{"source_dimensions", rows}, {"target_dimensions", columns}, {"output", output.string()}},
            concat("Wrote ", what, " from ", rows, " to ", counted(columns, "dimension"), " to ",
                   displayText(output.string()), '\n')};
}

Report runImport(const Invocation &call)
{
    const Path output = call.text("--output");
    checkOutput(output, inputPaths(call));
    const FitResult result = importMatrix(call.text("MATRIX"), readOptions(call), call.options.isOn("transpose"));
    writeMap(output, result);
    return matrixReport(result.mapping.sourceWidth, result.mapping.targetWidth, output, "a map");
}

Report runExport(const Invocation &call)
{
    const Path output = call.text("--output");
    if (extensionOf(output) != ".npy")
        throw fileError(output, "a matrix is written as .npy");
    checkOutput(output, inputPaths(call));
    const Mapping saved = loadMap(call).mapping;
    const Mapping mapping = call.options.isOn("reverse") ? saved.reversed() : saved;
    BareMatrix bare;
    try {
        bare = bareMatrixOf(mapping.forward, mapping.sourceWidth);
    } catch (const Error &error) {
        throw fileError(call.text("MAP"), error.what());
    }
    if (!bare.exact)
        call.console.warn(
            {"the map scales rows to one length, so the matrix gives the same cosines as apply, but other lengths"});
    OutputFile file(output);
    writeNpy(file, call.options.isOn("transpose") ? Matrix(bare.values.transpose()) : bare.values);
    file.commit();
    return matrixReport(mapping.sourceWidth, mapping.targetWidth, output, "a matrix");
}

} // namespace

Command importCommand()
{
    Command command{
        "import",
        "Make a map of a bare matrix from another tool.",
        {{"MATRIX", "In any format of vectors.", Argument::Need::Required},
         {"--output", "Where the map goes.", Argument::Need::Required},
         {"--tensor", "Which tensor or member, where there are several.", Argument::Need::Optional, "NAME"}},
        {transposeOption()},
        runImport};
    addReading(command);
    return command;
}

Command exportCommand()
{
    return {"export",
            "Write a map as a bare matrix. It must be linear, and fitted without centring.",
            {{"MAP", "A map that fit wrote.", Argument::Need::Required},
             {"--output", "Where the matrix goes, as .npy.", Argument::Need::Required}},
            {transposeOption(),
             OptionSpec::toggle("reverse", {}, false, "The map from the target into the source's space.")},
            runExport};
}

} // namespace alignscope::cli

#include "core/workflow/repeat_command.h"

#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/table.h"

namespace alignscope {
namespace {

std::string pathWord(const Path &path)
{
    return shellWord(std::filesystem::absolute(path).string());
}

std::string fitCommand(const DatasetFiles &files, const RunSpec &spec, const std::string &from,
                       const std::string &output)
{
    std::vector<std::string> words{"alignscope-cli fit", pathWord(files.source), pathWord(files.target), "-o", output};
    const auto add = [&](const std::string &flag, const std::string &word) {
        words.push_back("--" + flag + ' ' + word);
    };
    if (!spec.pairsFile.empty())
        add("pairs", pathWord(spec.pairsFile));
    if (!files.test.empty())
        add("test", pathWord(files.test));
    if (files.reading.maxRows != ReadOptions().maxRows)
        add("max-rows", std::to_string(files.reading.maxRows));
    if (!files.reading.encoding.empty())
        add("encoding", shellWord(files.reading.encoding));
    for (const size_t side : {0, 1}) {
        if (!files.tensors[side].empty())
            add(side == 0 ? "source-tensor" : "target-tensor", shellWord(files.tensors[side]));
    }
    if (!from.empty())
        add("from", from);
    add(spec.recipe ? "recipe" : "method", spec.recipe ? pathWord(spec.recipeFile) : shellWord(spec.method));
    // Joined by "=", a value may begin with a dash.
    for (const auto &[name, value] : spec.options)
        words.push_back(shellWord(concat("--", name, '=', optionText(value))));
    for (const LabelPair &pair : spec.corrections.accepted)
        words.push_back("--accept=" + shellWord(pairText(pair)));
    for (const LabelPair &pair : spec.corrections.rejected)
        words.push_back("--reject=" + shellWord(pairText(pair)));
    return join(words, " ");
}

} // namespace

std::string repeatCommand(const DatasetFiles &files, const RunRecord &run)
{
    if (!run.spec().mapFile.empty())
        throw Error("this map was opened, not trained here, so there is no run to repeat");
    std::vector<std::string> commands;
    std::string from;
    for (const RunSpec &spec : run.lineage) {
        const std::string output = concat(
            "run-", run.number, &spec == &run.spec() ? "" : concat("-part-", commands.size() + 1), ".safetensors");
        if (spec.mapFile.empty())
            commands.push_back(fitCommand(files, spec, from, output));
        from = spec.mapFile.empty() ? output : pathWord(spec.mapFile);
    }
    return join(commands, " &&\n");
}

std::string pairText(const LabelPair &pair)
{
    return quotedCell(pair.source, ',') + ',' + quotedCell(pair.target, ',');
}

LabelPair parsePair(const std::string &text)
{
    const std::vector<std::string> cells = splitCells(text, ',');
    if (cells.size() != 2)
        throw OptionError(concat(
            "a pair is written SOURCE,TARGET, with a label that holds a comma in double quotes, not ", inQuotes(text)));
    return {cells[0], cells[1]};
}

} // namespace alignscope

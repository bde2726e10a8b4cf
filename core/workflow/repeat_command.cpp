#include "core/workflow/repeat_command.h"

#include "core/data/text.h"
#include "core/io/streams/csv.h"
#include "core/io/streams/table.h"

namespace alignscope {
namespace {

std::string pairWord(const LabelPair &pair, const Problem &problem)
{
    const auto rows = findPair(pair, *problem.source, *problem.target);
    const bool isPlain = !rows
        || (problem.source->labels()[rows->source] == pair.source
            && problem.target->labels()[rows->target] == pair.target);
    const auto cell = [&](const std::string &label) {
        const std::string text = quotedCell(label, ',');
        return isPlain || text != label ? text : '"' + label + '"';
    };
    return shellWord(cell(pair.source) + ',' + cell(pair.target));
}

std::string fitCommand(const DatasetFiles &files, const Problem &problem, const RunSpec &spec, const std::string &from,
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
    addReadingFlags(files, words);
    if (!from.empty())
        add("from", from);
    add(spec.recipe ? "recipe" : "method", spec.recipe ? pathWord(spec.recipeFile) : shellWord(spec.method));
    for (const auto &[name, value] : spec.options)
        words.push_back(shellWord(concat("--", name, '=', optionText(value))));
    for (const LabelPair &pair : spec.corrections.accepted)
        words.push_back("--accept=" + pairWord(pair, problem));
    for (const LabelPair &pair : spec.corrections.rejected)
        words.push_back("--reject=" + pairWord(pair, problem));
    return join(words, " ");
}

} // namespace

std::string pathWord(const Path &path)
{
    return shellWord(std::filesystem::absolute(path).string());
}

std::string flagWord(const std::string &flag, const std::string &value)
{
    return concat("--", flag, value.starts_with('-') ? '=' : ' ', shellWord(value));
}

void addReadingFlags(const DatasetFiles &files, std::vector<std::string> &words)
{
    if (files.reading.maxRows != ReadOptions().maxRows)
        words.push_back(flagWord("max-rows", std::to_string(files.reading.maxRows)));
    if (!files.reading.encoding.empty())
        words.push_back(flagWord("encoding", files.reading.encoding));
    if (files.reading.lowerCase)
        words.emplace_back("--lower-case");
    if (files.reading.rawTokens)
        words.emplace_back("--raw-tokens");
    for (const Side side : bothSides) {
        for (const auto &[flag, member] : namedChoices) {
            if (const std::string &name = files.choices[side].*member; !name.empty())
                words.push_back(flagWord(concat(sideName(side), '-', flag), name));
        }
        for (const auto &[flag, member] : fileChoices) {
            if (const Path &path = files.choices[side].*member; !path.empty())
                words.push_back(concat("--", sideName(side), '-', flag, ' ', pathWord(path)));
        }
    }
}

std::string repeatCommand(const DatasetFiles &files, const Problem &problem, const RunRecord &run)
{
    if (!run.spec().mapFile.empty())
        throw Error("this map was opened, not trained here, so there is no run to repeat");
    std::vector<std::string> commands;
    std::string from;
    for (const RunSpec &spec : run.lineage) {
        const std::string output = concat(
            "run-", run.number, &spec == &run.spec() ? "" : concat("-part-", commands.size() + 1), ".safetensors");
        if (spec.mapFile.empty())
            commands.push_back(fitCommand(files, problem, spec, from, output));
        from = spec.mapFile.empty() ? output : pathWord(spec.mapFile);
    }
    return join(commands, " &&\n");
}

PairList parsePair(const std::string &text)
{
    const std::vector<std::string> labels = splitCells(text, ',');
    if (labels.size() != 2)
        throw OptionError(concat(
            "a pair is written SOURCE,TARGET, with a label that holds a comma in double quotes, not ", inQuotes(text)));
    std::vector<CsvCell> cells;
    tokenise(text, ',', cells);
    return {{{labels[0], labels[1]}}, inQuotes(text), {}, cells[0].quoted && cells[1].quoted};
}

} // namespace alignscope

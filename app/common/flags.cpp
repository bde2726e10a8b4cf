#include "app/common/flags.h"

#include "core/data/text.h"

#include <algorithm>

namespace alignscope {
namespace {

std::string flagOfSide(std::string_view name, std::optional<Side> side)
{
    return side ? concat("--", sideName(*side), '-', name) : concat("--", name);
}

} // namespace

Arguments columnFlags(const std::string &file, std::optional<Side> side)
{
    return {{flagOfSide("label-column", side),
             concat("The column that labels the rows of ", file, ", or none for their numbers."),
             Argument::Need::Optional, "NAME"},
            {flagOfSide("vector-column", side),
             concat("The column with the vectors of ", file, ", or a range of plain columns such as c1:c19."),
             Argument::Need::Optional, "NAME"}};
}

Arguments fileChoiceFlags(const std::string &file, std::optional<Side> side)
{
    Arguments flags{
        {flagOfSide("labels", side),
         concat("The labels of ", file, ": one a line, a table or a tokenizer.json. By default those beside it.")},
        {flagOfSide("metadata", side),
         concat("A table of further columns for ", file, ", joined by label, or by order if it has no labels.")},
        {flagOfSide("tensor", side), concat("Which tensor, data set or member of ", file, ", where it has several."),
         Argument::Need::Optional, "NAME"}};
    std::ranges::copy(columnFlags(file, side), std::back_inserter(flags));
    return flags;
}

Argument encodingFlag()
{
    return {"--encoding", "The encoding of text files without a byte-order mark. By default UTF-8.",
            Argument::Need::Optional, "NAME"};
}

Arguments runFileFlags()
{
    return {{"--pairs", "Known pairs, one a line, source first."},
            {"--test", "Pairs to score the finished map on. They take no part in the fit."},
            {"--recipe", "A recipe file to run, in place of a method."}};
}

OptionSpec maxRowsOption()
{
    return OptionSpec::integer("max-rows", {}, {}, 1, 1e15,
                               "Read only this many rows of each vector file. By default all.");
}

OptionSpecs labelRuleOptions()
{
    return {OptionSpec::toggle(
                "lower-case", {}, false,
                "Fold all labels to lower case, and keep the first, most frequent row of each, as MUSE does."),
            OptionSpec::toggle("raw-tokens", {}, false,
                               "Match a tokenizer's labels exactly as spelled. By default a plain word names the token "
                               "that starts a word, such as Ġhouse.")};
}

OptionSpec threadsOption()
{
    return OptionSpec::integer(
        "threads", {}, {}, 1, 1024,
        "At most one for each processor. By default OMP_NUM_THREADS, or as many as the CPU quota "
        "allows. No result depends on it.");
}

ReadOptions readOptions(const GivenFlags &given, std::optional<Side> side)
{
    const auto text = [&](std::string_view name) {
        for (const std::string &flag : {flagOfSide(name, side), flagOfSide(name, {})}) {
            if (given.arguments.contains(flag) && given.has(flag))
                return given.text(flag);
        }
        return std::string();
    };
    const auto isOn = [&](const char *name) {
        return given.options.values().contains(name) && given.options.isOn(name);
    };
    return {given.options.integerOr("max-rows", ReadOptions().maxRows),
            given.text("--encoding"),
            text("labels"),
            text("tensor"),
            text("label-column"),
            text("vector-column"),
            text("metadata"),
            isOn("lower-case"),
            isOn("raw-tokens")};
}

} // namespace alignscope

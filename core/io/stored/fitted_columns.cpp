#include "core/io/stored/fitted_columns.h"

#include <utility>

namespace alignscope {
namespace {

/// Only the file itself counts, and its first row.
ReadOptions firstRowOptions(ReadOptions options)
{
    options.maxRows = 1;
    if (!std::exchange(options.metadata, {}).empty())
        options.labelColumn.clear();
    return options;
}

std::optional<std::string> columnsIfOfWidth(const Path &path, const ReadOptions &options, Index width)
{
    try {
        const VectorTable first = readVectors(path, options);
        return first.vectors.cols() == width ? std::optional(first.vectorColumn) : std::nullopt;
    } catch (const ChoiceNeeded &) {
        throw;
    } catch (const Error &) {
        return std::nullopt;
    }
}

} // namespace

FileChoices choicesOfWidth(const DatasetFiles &files, Side side, Index width)
{
    FileChoices choices = files.choices[side];
    if (!choices.tensor.empty() || !choices.vectorColumn.empty())
        return choices;
    const Path &path = files.vectors(side);
    ReadOptions options = firstRowOptions(files.readingOf(side));
    try {
        if (!columnsIfOfWidth(path, options, width)) {
            options.vectorWidth = width;
            choices.vectorColumn = columnsIfOfWidth(path, options, width).value_or("");
        }
    } catch (const ChoiceNeeded &needed) {
        std::vector<std::string> fitting = needed.choices;
        std::erase_if(fitting, [&](const std::string &name) {
            options.tensor = name;
            return !columnsIfOfWidth(path, options, width);
        });
        choices.tensor = fitting.size() == 1 ? fitting.front() : "";
    }
    return choices;
}

} // namespace alignscope

#include "core/io/stored/earlier_reading.h"

#include "core/data/text.h"
#include "core/io/lists/pair_file.h"
#include "core/io/streams/fields.h"
#include "core/io/tables/column_choice.h"
#include "core/io/tables/column_names.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace alignscope {
namespace {

struct FirstRow
{
    VectorTable table;
    TableOrigin origin;
};

/// Of the file itself, without its metadata.
FirstRow firstRowOf(const Path &path, ReadOptions options)
{
    options.maxRows = 1;
    if (!std::exchange(options.metadata, {}).empty())
        options.labelColumn.clear();
    FirstRow first;
    streamRecords(path, options, false, [&](const VectorTable &block, const TableOrigin &origin, std::optional<Index>) {
        first = {block, origin};
    });
    return first;
}

/// The same options, with a data set of MATLAB or Loom taken as HDF5 stores it.
ReadOptions asStored(const Path &path, ReadOptions options)
{
    if (const FirstRow first = firstRowOf(path, options); first.origin.isTransposed) {
        // With both, the tensor is a member of an archive.
        std::string &name = options.tensor.empty() || options.tensor == first.table.vectorColumn ? options.tensor
                                                                                                 : options.vectorColumn;
        name = first.table.vectorColumn + std::string(transposeSuffix);
    }
    return options;
}

bool readsWithWidth(const Path &path, const ReadOptions &options, Index width)
{
    try {
        const Index found = firstRowOf(path, options).table.vectors.cols();
        return width == ColumnRequest::widest || found == width;
    } catch (const Error &) {
        return false;
    }
}

ReadOptions withVectorsOfWidth(const Path &path, ReadOptions options, Index width)
{
    try {
        options = asStored(path, options);
    } catch (const ChoiceNeeded &needed) {
        for (ReadOptions named = options; const std::string &name : needed.choices) {
            named.tensor = name;
            if (options.tensor.empty() && readsWithWidth(path, named, width))
                return named;
        }
        throw;
    } catch (const Error &) { // NOLINT(bugprone-empty-catch): a table that is refused may still have such columns.
    }
    if (options.vectorColumn.empty() && !readsWithWidth(path, options, width)) {
        ReadOptions byWidth = options;
        byWidth.vectorWidth = width;
        if (readsWithWidth(path, byWidth, width))
            options.vectorColumn = firstRowOf(path, byWidth).table.vectorColumn;
    }
    return options;
}

/// With case folded.
std::unordered_set<std::string> labelsInPairs(const Workspace &workspace, Side side)
{
    const DatasetFiles &files = workspace.inputs.files;
    std::unordered_set<std::string> labels;
    for (const std::vector<LabelPair> &pairs :
         {workspace.givenPairs, workspace.corrections.accepted, workspace.corrections.rejected,
          files.test.empty() ? std::vector<LabelPair>() : readPairs(files.test, files.reading.encoding).pairs}) {
        for (const LabelPair &pair : pairs)
            labels.insert(foldCase(side == Side::Source ? pair.source : pair.target));
    }
    return labels;
}

/// Pandas's range of numbers gave no labels, nor did ids after the values in CSV.
bool hasLabelsOfNewKind(const FirstRow &first)
{
    const auto &[table, origin] = first;
    const auto place = static_cast<size_t>(std::ranges::find(table.columns, table.labelColumn, &RawColumn::name)
                                           - table.columns.begin());
    if (origin.endsWithRangeIndex)
        return place + 1 == origin.ownColumns;
    return origin.separator != '\0' && place >= origin.vectorPlace && namesKey(table.labelColumn)
        && parseNumber(table.labels.front());
}

/// The column that has most of the `wanted` labels. Empty where today's choice serves.
std::string labelColumnWith(const Path &path, const ReadOptions &options, const std::unordered_set<std::string> &wanted)
{
    const FirstRow first = firstRowOf(path, options);
    if (wanted.empty() || first.table.columns.empty())
        return {};
    const VectorTable table = readVectorLengths(path, options).table;
    const auto countFound = [&](const auto &labelOfRow) {
        std::unordered_set<std::string> found;
        for (size_t row = 0; row < table.labels.size(); ++row) {
            if (std::string label = foldCase(trimmed(labelOfRow(row))); wanted.contains(label))
                found.insert(std::move(label));
        }
        return found.size();
    };
    std::string best(noLabelColumn);
    size_t most = countFound([](size_t row) { return std::to_string(row); });
    for (const RawColumn &column : table.columns) {
        const size_t found = countFound([&](size_t row) { return std::string(column.cells[row].text); });
        if (found > most && column.name != table.labelColumn) {
            best = column.name;
            most = found;
        }
    }
    const size_t today = hasLabelsOfNewKind(first) ? 0 : countFound([&](size_t row) { return table.labels[row]; });
    // A few stray pairs must not decide.
    return most > 2 * today ? best : "";
}

} // namespace

FileChoices choicesAsEarlierRead(const Workspace &workspace, Side side)
{
    DatasetFiles files = workspace.inputs.files;
    const Path &path = workspace.inputs.files.vectors(side);
    Index width = ColumnRequest::widest;
    if (!workspace.runs.empty()) {
        const Mapping &mapping = workspace.runs.front()->result.mapping;
        width = side == Side::Source ? mapping.sourceWidth : mapping.targetWidth;
    }
    try {
        ReadOptions options = withVectorsOfWidth(path, files.readingOf(side), width);
        if (options.labelColumn.empty())
            options.labelColumn = labelColumnWith(path, options, labelsInPairs(workspace, side));
        files.setReading(side, options);
    } catch (const Error &) { // NOLINT(bugprone-empty-catch): loading the data will say what is wrong.
    }
    return files.choices[side];
}

} // namespace alignscope

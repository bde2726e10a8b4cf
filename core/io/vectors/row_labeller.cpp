#include "core/io/vectors/row_labeller.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/fields.h"
#include "core/io/tables/column_choice.h"

#include <algorithm>
#include <utility>

namespace alignscope {
namespace {

void labelByColumn(VectorTable &block)
{
    const bool isTyped = block.format == "parquet" || block.format == "arrow" || block.format == "jsonl";
    for (const RawColumn &column : block.columns) {
        if (column.name != block.labelColumn)
            continue;
        block.labels.clear();
        for (size_t row = 0; row < column.cells.size(); ++row) {
            const std::string &text = column.cells[row].text;
            block.labels.emplace_back(isTyped ? text : trimmed(text));
        }
    }
}

} // namespace

RowLabeller::RowLabeller(Path path, const ReadOptions &options, RowCollector &rows)
    : m_path(std::move(path)), m_options(options), m_rows(rows)
{
    if (!options.labels.empty())
        m_openLabels = [file = options.labels] { return openUnpacked(file); };
    if (!options.metadata.empty())
        m_metadata.emplace(options.metadata, options.encoding, options.metadataByOrder);
}

void RowLabeller::offerLabelFile(FileOpener open)
{
    if (m_options.labels.empty())
        m_openLabels = std::move(open);
}

LabelList &RowLabeller::labelList()
{
    if (!m_labels)
        m_labels = readLabelList(m_openLabels(), m_options.encoding);
    return *m_labels;
}

/// Makes the list as long as the file, or throws.
void RowLabeller::fitLabels(Index rows, bool untouched)
{
    LabelList &list = labelList();
    const std::vector<std::string> &labels = list.labels;
    const std::string mismatch = concat(counted(rows, "row"), ", but ", list.name, " has ",
                                        counted(std::ssize(labels), list.ofTokenizer ? "token" : "label"));
    if (list.ofTokenizer && std::ssize(labels) != rows && (list.fits(rows) || m_options.labels.empty())) {
        m_rows.warn(mismatch + (list.fits(rows) ? ": they were matched by number" : ", so its tokens were not used"));
        list.labels.resize(list.fits(rows) ? std::min(rows, std::ssize(labels)) : 0);
        return;
    }
    // Blank lines are labels only if they are needed to make up the number.
    size_t end = labels.size();
    while (std::cmp_greater(end, rows) && labels[end - 1].empty())
        --end;
    const bool tooMany = std::cmp_greater(end, rows) && untouched;
    list.eraseRows([&](size_t row) { return row >= end || (tooMany && labels[row].empty()); });
    if (std::ssize(labels) != rows)
        throw fileError(m_path, mismatch);
}

void RowLabeller::labelFromFile(VectorTable &block, Index firstRow)
{
    LabelList &list = labelList();
    std::vector<std::string> &labels = list.labels;
    if (firstRow == 0 && list.hadCounts)
        m_rows.warn(concat("the number that ends each line of ", list.name, " was taken for a count"));
    if (firstRow == 0 && list.mayHaveHeader
        && std::ssize(labels) - std::count(labels.begin(), labels.end(), "") > m_rows.total().value_or(0))
        list.eraseRows([](size_t row) { return row == 0; });
    if (m_rows.total() && !std::exchange(m_fitted, true))
        fitLabels(*m_rows.total(), firstRow == 0);
    const Index known = std::ssize(labels);
    const Index end = firstRow + block.vectors.rows();
    if (!m_fitted && end > known)
        throw fileError(m_path, concat("has more rows than the ", counted(known, "label"), " of ", list.name));

    block.labels.clear();
    block.labelColumn.clear();
    for (Index row = firstRow; row < end && known > 0; ++row)
        block.labels.push_back(row < known ? std::move(labels[row]) : concat("[row ", row, ']'));
    for (const RawColumn &column : list.columns) {
        block.columns.push_back(
            {unusedColumnName(column.name, block.columns), column.cells.slice(firstRow, end - firstRow)});
        if (column.name == list.labelColumn)
            block.labelColumn = block.columns.back().name;
    }
}

/// Whether the block has the column that the user named.
bool RowLabeller::chooseLabelColumn(VectorTable &block) const
{
    const std::string &wanted = m_options.labelColumn;
    for (const std::string &name : {wanted, "column " + wanted}) {
        if (std::any_of(block.columns.begin(), block.columns.end(),
                        [&](const auto &one) { return one.name == name; })) {
            block.labelColumn = name;
            labelByColumn(block);
            return true;
        }
    }
    // A table's reader has taken a number for the column in that place.
    return parseCount(wanted) && *parseCount(wanted) >= 1 && m_rows.origin().separator != '\0'
        && !block.vectorColumn.empty()
        && std::cmp_less_equal(*parseCount(wanted),
                               m_rows.origin().ownColumns + std::max<size_t>(m_rows.origin().valueNames.size(), 1));
}

/// A flag for both sides may meet a file that has no columns at all, and that is no fault.
void RowLabeller::reportUnusedChoices(const VectorTable &block, bool labelColumnFound)
{
    if (!m_options.vectorColumn.empty() && block.vectorColumn.empty())
        m_rows.warn("it is no table, so --vector-column has no effect on it");
    if (m_options.labelColumn.empty() || labelColumnFound)
        return;
    std::vector<std::string> names;
    names.reserve(block.columns.size());
    for (const RawColumn &column : block.columns)
        names.push_back(column.name);
    if (!names.empty())
        throw noSuchColumn(m_path, m_options.labelColumn, names, ColumnFlags().labels);
    m_rows.warn("it has no columns, so --label-column has no effect on it");
}

void RowLabeller::complete(VectorTable &block, Index firstRow)
{
    labelByColumn(block);
    const bool hasOwnLabels = !block.labels.empty() && m_options.labels.empty();
    // Word2vec's rule is for files of words, and a .tsv is a table though it reads like one.
    block.labelRules = {!hasOwnLabels || !block.labelColumn.empty() || extensionOf(withoutPacking(m_path)) == ".tsv",
                        m_options.lowerCase, m_options.rawTokens};
    if (!hasOwnLabels && m_openLabels)
        labelFromFile(block, firstRow);
    bool found = !m_options.labelColumn.empty() && chooseLabelColumn(block);
    if (m_metadata) {
        m_metadata->addTo(block, firstRow, !block.labels.empty(), m_rows.total());
        // The key of the join is not added, since the labels hold its values already.
        if (!found && !m_options.labelColumn.empty())
            found = chooseLabelColumn(block) || m_metadata->hasColumn(m_options.labelColumn);
    }
    if (!found && m_options.labelColumn == noLabelColumn) {
        block.labelColumn.clear();
        block.labels.clear();
        found = true;
    }
    block.labelRules.keepsRepeats |= found;
    if (firstRow == 0)
        reportUnusedChoices(block, found);

    m_rows.origin().hasLabels = !block.labels.empty();
    if (block.labels.empty() && !found && firstRow == 0 && block.format == "word2vec-text")
        m_rows.warn("the rows have no labels, so they are known by their numbers from 0");
    for (Index row = std::ssize(block.labels); row < block.vectors.rows(); ++row)
        block.labels.push_back(std::to_string(firstRow + row));
}

} // namespace alignscope

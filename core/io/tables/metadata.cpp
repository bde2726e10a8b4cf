#include "core/io/tables/metadata.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/table.h"
#include "core/io/tables/column_description.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/column_table.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>

namespace alignscope {
namespace {

/// One spelling for a label and for what R or pandas makes of it.
std::string joinKey(std::string_view label)
{
    const std::string text(trimmed(label));
    return respelledId(text).value_or(text);
}

bool onlyCountRows(const std::vector<std::string> &labels)
{
    const Index start = parseCount(labels.front()).value_or(-1);
    return (start == 0 || start == 1)
        && std::all_of(labels.begin(), labels.end(),
                       [next = start](const auto &label) mutable { return parseCount(joinKey(label)) == next++; });
}

/// Its values differ, and are words or ids: not sentences, measurements or the rows' numbers.
bool holdsLabels(const RawColumn &column)
{
    std::vector<std::string> first;
    Index blanks = 0;
    for (size_t row = 0; row < column.cells.size() && first.size() < probeLines; ++row) {
        const std::string &text = first.emplace_back(trimmed(column.cells[row].text));
        blanks += std::count(text.begin(), text.end(), ' ');
    }
    constexpr Index blanksInSentence = 3;
    const StoredType type = describeTexts({}, first).type;
    const bool isKey = namesKey(column.name) || namesWords(column.name);
    return 10 * std::unordered_set(first.begin(), first.end()).size() > 9 * first.size()
        && (type == StoredType::Text ? isKey || blanks < blanksInSentence * std::ssize(first)
                                     : isKey && !onlyCountRows(first));
}

} // namespace

MetadataJoin::MetadataJoin(const Path &path, const std::string &encoding, bool byOrder)
    : m_path(path), m_encoding(encoding), m_byOrder(byOrder), m_file(openUnpacked(path))
{
}

bool MetadataJoin::hasColumn(const std::string &name) const
{
    return std::any_of(m_columns.begin(), m_columns.end(),
                       [&](const RawColumn &column) { return column.name == name; });
}

void MetadataJoin::chooseKey(const VectorTable &block)
{
    std::unordered_set<std::string> labels;
    for (const std::string &label : block.labels)
        labels.insert(joinKey(label));
    size_t mostFound = 0;
    std::optional<size_t> unmatchedLabels;
    for (size_t column = 0; column < m_columns.size(); ++column) {
        // With the labels' own name it is their column, however few of them it has.
        if (m_columns[column].name == block.labelColumn) {
            m_key = column;
            return;
        }
        std::unordered_set<std::string> found;
        for (const Cell &cell : m_columns[column].cells.values()) {
            if (std::string key = joinKey(withoutFormulaGuard(cell.text)); !key.empty() && labels.contains(key))
                found.insert(std::move(key));
        }
        const bool isKey = !m_byOrder && holdsLabels(m_columns[column]);
        if (isKey && !unmatchedLabels)
            unmatchedLabels = column;
        if (found.size() > mostFound
            && (isKey || 2 * found.size() >= std::min(labels.size(), m_columns[column].cells.size()))) {
            mostFound = found.size();
            m_key = column;
        }
    }
    // Later blocks may have its labels, and if none has, finish() says so.
    if (!m_key && !onlyCountRows(block.labels))
        m_key = unmatchedLabels;
}

void MetadataJoin::indexKeys()
{
    const CellList &keys = m_columns[*m_key].cells;
    for (size_t row = 0; row < keys.size(); ++row)
        m_rowsOfKey[joinKey(keys[row].text)].rows.push_back(static_cast<Index>(row));
}

Index MetadataJoin::rowWithKey(const std::string &label)
{
    // A table that we wrote has an apostrophe before each label that starts like a formula.
    auto found = m_rowsOfKey.find(joinKey(withFormulaGuard(label)));
    if (found == m_rowsOfKey.end())
        found = m_rowsOfKey.find(joinKey(label));
    if (found == m_rowsOfKey.end()) {
        m_firstUnmatched = m_unmatched++ == 0 ? label : m_firstUnmatched;
        return -1;
    }
    ++m_matched;
    KeyedRows &keyed = found->second;
    return keyed.rows[keyed.taken < keyed.rows.size() ? keyed.taken++ : 0];
}

void MetadataJoin::addTo(VectorTable &block, Index firstRow, bool hasLabels, std::optional<Index> totalRows)
{
    if (firstRow == 0) {
        m_columns = readColumnTable(std::move(m_file), m_encoding, {block.labels.begin(), block.labels.end()});
        if (hasLabels)
            chooseKey(block);
        if (m_key) {
            indexKeys();
            const auto &names = block.dimensionNames;
            if (std::any_of(names.begin(), names.end(), [&](const auto &name) { return m_rowsOfKey.contains(name); }))
                m_advice = concat(". It names the columns of ", block.name, ", which looks transposed");
        }
    }
    const auto known = static_cast<Index>(m_columns.front().cells.size());
    if (!m_key && (totalRows.value_or(known) != known || firstRow + block.vectors.rows() > known)) {
        throw fileError(
            m_path,
            concat(hasLabels ? concat("has no column with labels such as ", inQuotes(block.labels.front()), ", and ")
                             : "",
                   "cannot be joined by order: it has ", counted(known, "row"), " below its header, but ", block.name,
                   " has ", totalRows ? std::to_string(*totalRows) : "more"));
    }
    Indices rows;
    for (Index row = 0; row < block.vectors.rows(); ++row)
        rows.push_back(m_key ? rowWithKey(block.labels[row]) : firstRow + row);
    for (size_t column = 0; column < m_columns.size(); ++column) {
        if (column == m_key)
            continue;
        const RawColumn &own = m_columns[column];
        block.columns.push_back(
            {unusedColumnName(own.name, block.columns), own.cells.gathered(rows), own.hasDecimalCommas});
    }
}

std::optional<std::string> MetadataJoin::finish() const
{
    if (m_unmatched == 0)
        return std::nullopt;
    if (m_matched == 0)
        throw fileError(m_path,
                        concat("has none of the rows' labels: its column ", inQuotes(m_columns[*m_key].name), " has ",
                               inQuotes(m_columns[*m_key].cells[0].text), ", but the vectors have ",
                               inQuotes(m_firstUnmatched), m_advice,
                               ". Spell them alike, choose other labels with --label-column, or delete that column to "
                               "join by order"));
    return concat(m_path.string(), ": its column ", inQuotes(m_columns[*m_key].name), " lacks the labels of ",
                  counted(m_unmatched, "row"), ", first ", inQuotes(m_firstUnmatched), ", so their values are missing");
}

} // namespace alignscope

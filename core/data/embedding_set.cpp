#include "core/data/embedding_set.h"

#include "core/data/error.h"
#include "core/data/text.h"

#include <algorithm>
#include <set>
#include <utility>

namespace alignscope {
namespace {

/// Rows with one kind of fault: how many, and the first few by name.
class RowReport
{
public:
    void add(Index row, std::string_view label)
    {
        if (++m_count <= 3)
            m_examples.push_back(concat(inQuotes(label), " (row ", row + 1, ")"));
    }

    void warn(VectorTable &table, std::string_view fault) const
    {
        if (m_count > 0) {
            table.warnings.push_back(concat(table.name, ": ", counted(m_count, "row"), ' ', fault, ": ",
                                            join(m_examples, ", "), m_count > 3 ? ", …" : ""));
        }
    }

private:
    Index m_count = 0;
    std::vector<std::string> m_examples;
};

/// Judged by a sample of the labels: most are made of letters, and few repeat.
bool labelsAreWords(const VectorTable &table)
{
    static const std::set<std::string> names{"", "word", "token", "term", "label", "text", "column 1"};
    const size_t step = table.labels.size() / 500 + 1;
    std::set<std::string_view> words;
    for (size_t row = 0; row < table.labels.size(); row += step) {
        if (looksLikeWord(table.labels[row]))
            words.insert(table.labels[row]);
    }
    return names.contains(foldCase(table.labelColumn)) && 2 * words.size() * step > table.labels.size();
}

std::optional<Index> rowUnder(const auto &index, const auto &key)
{
    const auto found = index.find(key);
    return found == index.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

bool isUsableRow(const Eigen::Ref<const RowVector> &row)
{
    // Zero times anything is NaN exactly when that thing is not finite, and the sum vectorises.
    return (row * 0.0F).sum() == 0 && !row.isZero(0);
}

EmbeddingSet::EmbeddingSet(VectorTable table) : EmbeddingSet(std::move(table), {}) { }

EmbeddingSet::EmbeddingSet(VectorTable table, BorrowedVectors vectors)
    : m_table(std::move(table)), m_borrowed(std::move(vectors))
{
    const TokenStyle style = tokenStyleOf(m_table.labels);
    m_tokenStyle = m_table.labelRules.rawTokens ? TokenStyle::None : style;
    m_holdsWords = style != TokenStyle::None || labelsAreWords(m_table);
    if (m_table.labelRules.lowerCase) {
        for (std::string &label : m_table.labels)
            label = lowerCased(label, style);
    }
    keepUsableRows();
    makeColumns();
    if (!m_holdsWords)
        indexRespelledIds();
}

void EmbeddingSet::keepUsableRows()
{
    auto &labels = m_table.labels;
    const LabelRules &rules = m_table.labelRules;
    const bool keepsRepeats = rules.keepsRepeats && !rules.lowerCase;
    RowReport unusable;
    RowReport repeated;
    RowReport invalid;
    m_rowOfLabel.reserve(labels.size());
    for (Index row = 0; row < rows(); ++row) {
        // The index points into the labels, so a label takes its final place first.
        const Index kept = std::ssize(m_rowsInFile);
        std::swap(labels[kept], labels[row]);
        const bool usable = isUsableRow(vectors().row(row));
        const bool repeats = usable && !m_rowOfLabel.try_emplace(labels[kept], kept).second;
        if (!usable || repeats)
            (usable ? repeated : unusable).add(row, labels[kept]);
        if (!usable || (repeats && !keepsRepeats)) {
            m_unusableRows += usable ? 0 : 1;
            m_leftOut.push_back({row, std::move(labels[kept])});
            continue;
        }
        if (!isValidUtf8(labels[kept]))
            invalid.add(row, labels[kept]);
        m_rowsInFile.push_back(row);
    }
    if (m_rowsInFile.empty())
        throw Error(concat(name(), ": no usable vectors: every row is all zero, or holds NaN or infinity"));
    labels.resize(m_rowsInFile.size());
    if (m_leftOut.empty())
        m_rowsInFile = Indices();
    else
        dropLeftOutVectors();

    unusable.warn(m_table, "left out for being missing, all zero or holding NaN or infinity");
    repeated.warn(m_table,
                  keepsRepeats ? "kept with the label of an earlier row, which is the one that a pair or a search finds"
                      : rules.lowerCase ? "left out for repeating an earlier label in lower case"
                                        : "left out for repeating an earlier label");
    invalid.warn(m_table, "with a label that is not valid UTF-8, kept as it is (see --encoding)");
}

void EmbeddingSet::dropLeftOutVectors()
{
    const MatrixMap all = vectors();
    const Index kept = std::ssize(m_rowsInFile);
    if (m_borrowed.values)
        m_table.vectors.resize(kept, all.cols());
    for (Index row = 0; row < kept; ++row)
        m_table.vectors.row(row) = all.row(m_rowsInFile[row]);
    m_table.vectors.conservativeResize(kept, Eigen::NoChange);
    m_borrowed = {};
}

void EmbeddingSet::makeColumns()
{
    for (RawColumn &raw : std::exchange(m_table.columns, {})) {
        if (raw.name == m_table.labelColumn)
            continue;
        if (!m_rowsInFile.empty())
            raw.cells = raw.cells.gathered(m_rowsInFile);
        raw.cells.resize(rows());
        m_columns.emplace_back(std::move(raw));
    }
}

void EmbeddingSet::indexRespelledIds()
{
    for (Index row = 0; row < rows(); ++row) {
        if (const std::optional<std::string> id = respelledId(labels()[row]))
            m_rowOfRespelledId.emplace(*id, row);
    }
}

const Column *EmbeddingSet::column(std::string_view name) const
{
    for (const Column &one : m_columns) {
        if (one.name() == name)
            return &one;
    }
    if (name != "label" && (name.empty() || name != labelColumn()))
        return nullptr;
    std::call_once(m_labelColumnOnce, [this] {
        RawColumn raw{labelColumn().empty() ? "label" : labelColumn()};
        for (const std::string &label : labels())
            raw.cells.push_back({label, Cell::Type::Text});
        m_labelsAsColumn.emplace(std::move(raw));
    });
    return &*m_labelsAsColumn;
}

void EmbeddingSet::indexFoldedLabels() const
{
    std::call_once(m_foldedOnce, [this] {
        for (Index row = 0; row < rows(); ++row) {
            m_rowOfFoldedLabel.emplace(foldCase(labels()[row]), row);
            if (m_tokenStyle == TokenStyle::None)
                continue;
            if (const WordPiece piece = pieceOf(labels()[row], m_tokenStyle); piece.startsWord)
                m_rowOfFoldedWord.emplace(foldCase(piece.text), row);
        }
    });
}

std::optional<Index> EmbeddingSet::findExact(std::string_view label) const
{
    if (const auto exact = rowUnder(m_rowOfLabel, label); exact || m_holdsWords)
        return exact;
    const std::string id = respelledId(label).value_or(std::string(label));
    const auto plain = rowUnder(m_rowOfLabel, id);
    return plain ? plain : rowUnder(m_rowOfRespelledId, id);
}

std::optional<Index> EmbeddingSet::findSpelled(std::string_view label) const
{
    if (const auto exact = findExact(label))
        return exact;
    indexFoldedLabels();
    return rowUnder(m_rowOfFoldedLabel, foldCase(label));
}

std::optional<Index> EmbeddingSet::find(std::string_view text) const
{
    if (m_tokenStyle == TokenStyle::None || hasMarker(text, m_tokenStyle))
        return findSpelled(text);
    if (const auto exact = findExact(*labelOf({std::string(text)}, m_tokenStyle)))
        return exact;
    indexFoldedLabels();
    const auto folded = rowUnder(m_rowOfFoldedWord, foldCase(text));
    return folded ? folded : findSpelled(text);
}

std::vector<std::string> rowNumberLabels(Index rows)
{
    std::vector<std::string> labels(rows);
    for (Index row = 0; row < rows; ++row)
        labels[row] = std::to_string(row);
    return labels;
}

Terms termsFor(const EmbeddingSet &source, const EmbeddingSet &target)
{
    return source.holdsWords() && target.holdsWords() ? Terms{"word", "translation", "translations", "translation"}
                                                      : Terms();
}

} // namespace alignscope

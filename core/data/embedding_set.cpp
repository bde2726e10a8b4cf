#include "core/data/embedding_set.h"

#include "core/data/error.h"
#include "core/data/text.h"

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

} // namespace

bool isUsableRow(const Eigen::Ref<const RowVector> &row)
{
    // Zero times anything is NaN exactly when that thing is not finite, and the sum vectorises.
    return (row * 0.0F).sum() == 0 && !row.isZero(0);
}

EmbeddingSet::EmbeddingSet(VectorTable table) : m_table(std::move(table))
{
    auto &labels = m_table.labels;
    RowReport unusable;
    RowReport repeated;
    RowReport invalid;
    Index kept = 0;
    m_rowOfLabel.reserve(labels.size());
    for (Index row = 0; row < rows(); ++row) {
        if (!isUsableRow(m_table.vectors.row(row))) {
            unusable.add(row, labels[row]);
            ++m_unusableRows;
        } else if (m_rowOfLabel.contains(labels[row])) {
            repeated.add(row, labels[row]);
        } else {
            if (!isValidUtf8(labels[row]))
                invalid.add(row, labels[row]);
            if (kept != row) {
                labels[kept] = std::move(labels[row]);
                m_table.vectors.row(kept) = m_table.vectors.row(row);
            }
            m_rowOfLabel.emplace(labels[kept], kept);
            ++kept;
        }
    }
    if (kept == 0)
        throw Error(concat(name(), ": no usable vectors: every row is all zero, or holds NaN or infinity"));
    labels.resize(kept);
    m_table.vectors.conservativeResize(kept, Eigen::NoChange);

    unusable.warn(m_table, "left out for being all zero or holding NaN or infinity");
    repeated.warn(m_table, "left out for repeating an earlier label");
    invalid.warn(m_table, "with a label that is not valid UTF-8, kept as it is (see --encoding)");
}

std::optional<Index> EmbeddingSet::findExact(std::string_view label) const
{
    const auto found = m_rowOfLabel.find(label);
    return found == m_rowOfLabel.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Index> EmbeddingSet::find(std::string_view label) const
{
    if (const auto exact = findExact(label))
        return exact;
    std::call_once(m_foldedOnce, [this] {
        for (Index row = 0; row < rows(); ++row)
            m_rowOfFoldedLabel.emplace(foldCase(m_table.labels[row]), row);
    });
    const auto found = m_rowOfFoldedLabel.find(foldCase(label));
    return found == m_rowOfFoldedLabel.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> rowNumberLabels(Index rows)
{
    std::vector<std::string> labels(rows);
    for (Index row = 0; row < rows; ++row)
        labels[row] = std::to_string(row);
    return labels;
}

} // namespace alignscope

#include "widgets/common/column_names.h"

#include "widgets/common/user_text.h"

#include <algorithm>

namespace alignscope {
namespace {

bool labelsRepeat(const EmbeddingSet &set)
{
    const Index sample = std::min<Index>(set.rows(), 1000);
    Index repeats = 0;
    for (Index row = 0; row < sample; ++row)
        repeats += set.findExact(set.labels()[row]) != row ? 1 : 0;
    return 2 * repeats >= sample;
}

std::string labelColumnName(const EmbeddingSet &set)
{
    return set.labelColumn().empty() ? "label" : set.labelColumn();
}

} // namespace

QStringList columnNames(const EmbeddingSet &set)
{
    QStringList names;
    if (labelsRepeat(set))
        names.append(plainText(labelColumnName(set)));
    for (const Column &column : set.columns())
        names.append(plainText(column.name()));
    return names;
}

const Column *columnShownAs(const EmbeddingSet &set, const QString &name)
{
    for (const Column &column : set.columns()) {
        if (plainText(column.name()) == name)
            return &column;
    }
    return name == plainText(labelColumnName(set)) ? set.column(labelColumnName(set)) : nullptr;
}

QStringList describeRow(const EmbeddingSet &set, Index row, qsizetype mostColumns)
{
    QStringList lines;
    for (const Column &column : set.columns()) {
        if (lines.size() < mostColumns && !column.text(row).empty())
            lines.append(plainText(column.name()) + ": " + cellText(column.text(row)));
    }
    return lines;
}

} // namespace alignscope

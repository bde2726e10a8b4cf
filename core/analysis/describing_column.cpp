#include "core/analysis/describing_column.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

enum class Telling { SharedCategories, Categories, Text, Numbers };

/// A missing value counts as none.
bool hasOneValue(const Column &column)
{
    std::string_view first;
    for (Index row = 0; row < column.rows(); ++row) {
        const std::string &text = column.text(row);
        if (first.empty())
            first = text;
        else if (!text.empty() && text != first)
            return false;
    }
    return true;
}

bool shareAValue(const Column &one, const Column &another)
{
    std::set<std::string_view> values;
    for (Index row = 0; row < one.rows(); ++row)
        values.insert(one.text(row));
    values.erase("");
    for (Index row = 0; row < another.rows(); ++row) {
        if (values.contains(another.text(row)))
            return true;
    }
    return false;
}

/// `twin` is the other side's column of that name, or null.
Telling howTelling(const Column &column, const Column *twin)
{
    if (column.kind() != Column::Kind::Category)
        return column.kind() == Column::Kind::Text ? Telling::Text : Telling::Numbers;
    return twin != nullptr && shareAValue(column, *twin) ? Telling::SharedCategories : Telling::Categories;
}

/// Unlike EmbeddingSet::column(), it never makes one of the labels.
const Column *ownColumn(const EmbeddingSet &set, const std::string &name)
{
    const auto found = std::ranges::find(set.columns(), name, &Column::name);
    return found != set.columns().end() ? &*found : nullptr;
}

/// Text if neither has it.
Column::Kind kindOnEitherSide(const std::string &name, const EmbeddingSet &source, const EmbeddingSet &target)
{
    for (const EmbeddingSet *set : {&target, &source}) {
        if (const Column *column = ownColumn(*set, name))
            return column->kind();
    }
    return Column::Kind::Text;
}

} // namespace

std::vector<std::string> describingColumns(const EmbeddingSet &source, const EmbeddingSet &target)
{
    std::vector<std::pair<Telling, std::string>> found;
    const auto consider = [&](const Column &column, const Column *twin) {
        if (!hasOneValue(column) && (twin == nullptr || !hasOneValue(*twin)))
            found.emplace_back(howTelling(column, twin), column.name());
    };
    // The target's come first, since only they can be carried across the map.
    for (const Column &column : target.columns())
        consider(column, ownColumn(source, column.name()));
    for (const Column &column : source.columns()) {
        if (ownColumn(target, column.name()) == nullptr)
            consider(column, nullptr);
    }
    std::ranges::stable_sort(found, {}, [](const auto &entry) { return entry.first; });
    std::vector<std::string> names(found.size());
    std::ranges::transform(found, names.begin(), [](const auto &entry) { return entry.second; });
    return names;
}

std::string usualDescribingColumn(const std::vector<std::string> &columns, const EmbeddingSet &source,
                                  const EmbeddingSet &target)
{
    if (columns.empty() || (source.holdsWords() && target.holdsWords()))
        return {};
    return kindOnEitherSide(columns.front(), source, target) == Column::Kind::Number ? std::string() : columns.front();
}

std::string columnForGroups(const std::string &column, const EmbeddingSet &source, const EmbeddingSet &target)
{
    return kindOnEitherSide(column, source, target) == Column::Kind::Text ? std::string() : column;
}

} // namespace alignscope

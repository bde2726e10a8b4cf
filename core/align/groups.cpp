#include "core/align/groups.h"

#include "core/data/error.h"
#include "core/data/text.h"

#include <map>

namespace alignscope {

std::vector<RowGroups> groupsAcross(const std::vector<const EmbeddingSet *> &sets, const std::string &column)
{
    std::map<std::string, std::pair<std::int32_t, const EmbeddingSet *>> known;
    std::vector<RowGroups> all;
    bool anyShared = false;
    for (const EmbeddingSet *set : sets) {
        const Column &values = requireColumn(*set, column);
        RowGroups &groups = all.emplace_back(set->rows(), noGroup);
        for (Index row = 0; row < set->rows(); ++row) {
            const std::string value = valueOf(values.text(row));
            if (value.empty())
                continue;
            const auto &[group, firstSet] =
                known.try_emplace(value, static_cast<std::int32_t>(known.size()), set).first->second;
            groups[row] = group;
            anyShared = anyShared || firstSet != set;
        }
    }
    if (!anyShared && sets.size() > 1)
        throw Error(
            concat("no value of the column ", inQuotes(column), " is on more than one side, so it makes no groups"));
    return all;
}

RowPairs couplesWithinGroups(const BySide<RowGroups> &groups, Random random)
{
    constexpr Index mostCouples = 1000;
    std::map<std::int32_t, BySide<Indices>> members;
    for (const Side side : bothSides) {
        for (const Index row : random.sample(std::ssize(groups[side]), std::ssize(groups[side])))
            members[groups[side][row]][side].push_back(row);
    }
    members.erase(noGroup);
    RowPairs couples;
    for (Index round = 0, before = -1; before < std::ssize(couples) && std::ssize(couples) < mostCouples; ++round) {
        before = std::ssize(couples);
        for (const auto &[group, rows] : members) {
            const auto [fewer, more] = std::minmax({std::ssize(rows.source), std::ssize(rows.target)});
            if (round < std::min(more, 2 * fewer))
                couples.push_back({rows.source[round % rows.source.size()], rows.target[round % rows.target.size()]});
        }
    }
    return couples;
}

std::string valueOf(const std::string &cell)
{
    if (spellsMissing(cell))
        return {};
    const size_t point = cell.find_first_not_of("-0123456789");
    const bool isWhole = point > 0 && point != std::string::npos && cell[point] == '.' && cell.substr(point) == ".0";
    return isWhole ? cell.substr(0, point) : cell;
}

const Column &requireColumn(const EmbeddingSet &set, const std::string &name)
{
    if (const Column *column = set.column(name))
        return *column;
    std::vector<std::string> names{set.labelColumn().empty() ? "label" : set.labelColumn()};
    for (const Column &column : set.columns())
        names.push_back(column.name());
    throw Error(concat(set.name(), ": has no column ", inQuotes(name), ". It has ", quotedList(names),
                       ", and a table of metadata can add more"));
}

} // namespace alignscope

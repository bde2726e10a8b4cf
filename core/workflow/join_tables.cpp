#include "core/workflow/join_tables.h"

#include "core/data/text.h"

#include <algorithm>
#include <map>

namespace alignscope {
namespace {

std::string noteOnBatch(const PartReport &part)
{
    std::vector<std::string> regions;
    regions.reserve(part.loneRegions.size());
    for (const LoneRegion &region : part.loneRegions)
        regions.push_back(concat("about ", counted(region.rows, "row"),
                                 !region.commonestValue.empty() ? " of " + inQuotes(region.commonestValue)
                                     : region.examples.empty()  ? ""
                                                                : " like " + inQuotes(region.examples.front())));
    return part.outcome != Verdict::Outcome::Aligned ? part.reason
        : regions.empty()                            ? ""
                                                     : "No counterpart: " + join(regions, "; ");
}

Table batchesTable(const JoinResult &joined)
{
    Table table{{"part", "rows", "verdict", "mixing_before", "mixing_after", "kept", "moved", "matched", "note"}};
    for (const PartReport &part : joined.parts)
        table.rows.push_back({displayText(part.name), static_cast<double>(part.rows), Verdict{part.outcome}.name(),
                              part.mixingBefore, part.mixingAfter, part.kept, part.moved, part.matched,
                              noteOnBatch(part)});
    return table;
}

} // namespace

Table partsTable(const JoinResult &joined)
{
    if (!joined.space.isLinked)
        return batchesTable(joined);
    const bool anyScored =
        std::ranges::any_of(joined.parts, [](const PartReport &part) { return part.foscttm.has_value(); });
    Table table{{"part", "rows", "dimensions", "verdict", "note"}};
    if (anyScored)
        table.header.insert(table.header.end() - 1, "foscttm");
    for (const PartReport &part : joined.parts) {
        table.rows.push_back({displayText(part.name), static_cast<double>(part.rows),
                              static_cast<double>(joined.space.part(part.name).width), Verdict{part.outcome}.name(),
                              part.reason});
        if (anyScored)
            table.rows.back().insert(table.rows.back().end() - 1, part.foscttm.value_or(NAN));
    }
    return table;
}

Table linksTable(const std::vector<PartLink> &links)
{
    Table table{{"source", "target", "verdict", "strength", "pairs", "cycle"}};
    for (const PartLink &link : links)
        table.rows.push_back({displayText(link.source), displayText(link.target), Verdict{link.outcome}.name(),
                              link.strength, static_cast<double>(link.pairs), link.cycle.value_or(NAN)});
    return table;
}

Table withTitles(Table table)
{
    static const std::map<std::string, std::string> titles{{"source", "Link from"},
                                                           {"target", "To"},
                                                           {"mixing_before", "Mixing before"},
                                                           {"mixing_after", "Mixing after"},
                                                           {"kept", "Neighbours kept"},
                                                           {"matched", "Has counterpart"},
                                                           {"foscttm", "FOSCTTM"},
                                                           {"pairs", "Known pairs"},
                                                           {"cycle", "FOSCTTM round a cycle"}};
    for (std::string &key : table.header) {
        key = titles.contains(key) ? titles.at(key) : key;
        key.front() = static_cast<char>(std::toupper(key.front()));
    }
    return table;
}

std::string checkText(const ColumnCheck &check)
{
    return concat("Neighbours tell ", inQuotes(check.column), " for ", percentText(check.before),
                  " of the rows before, and ", percentText(check.after), " after.");
}

} // namespace alignscope

#include "core/analysis/many_parts.h"

#include "core/compute/progress_part.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/retrieve/spaces.h"
#include "core/workflow/joining.h"

#include <algorithm>

namespace alignscope {

PlacedPart::PlacedPart(const JoinResult &joined, std::string partName, EmbeddingSetPtr rows, Index mostRows)
    : name(std::move(partName)), set(std::move(rows))
{
    const SpacePart &part = joined.space.part(name);
    requireWidth(set->name(), set->dimensions(), part.width, "part " + inQuotes(name));
    directions = alignscope::directions(leading(set->vectors(), mostRows), part.into);
    trust = verdictBetween(joined, name, name).trust();
}

std::vector<std::vector<Translation>> matchesInAllParts(const PlacedParts &parts, size_t own, const Indices &rows,
                                                        Retrieval rule)
{
    std::vector<std::vector<Translation>> all(parts.size());
    const auto count = static_cast<double>(parts.size());
    for (size_t part = 0; part < parts.size(); ++part) {
        if (part == own) {
            for (const Index row : rows)
                all[part].push_back({row, row, 1, 1, 1});
            continue;
        }
        const auto done = static_cast<double>(part);
        const auto lists = asPart(done / count, (done + 1) / count, [&] {
            return translate({parts[own].directions, parts[part].directions}, rows, 1, rule,
                             std::min(parts[own].trust, parts[part].trust));
        });
        for (const std::vector<Translation> &list : lists)
            all[part].push_back(list.front());
    }
    return all;
}

Table wideDictionary(const PlacedParts &parts, Index rows, Retrieval rule)
{
    const Index count = std::min(rows, parts.front().directions.rows());
    const auto matches = matchesInAllParts(parts, 0, evenlySpaced(count, count), rule);
    Table table;
    for (const PlacedPart &part : parts)
        table.header.push_back(displayText(part.name));
    table.header.emplace_back("confidence");
    for (Index row = 0; row < count; ++row) {
        std::vector<Table::Cell> &cells = table.rows.emplace_back();
        double sum = 0;
        for (size_t part = 0; part < parts.size(); ++part) {
            cells.emplace_back(displayText(parts[part].set->labels()[matches[part][row].target]));
            sum += part > 0 ? matches[part][row].confidence : 0;
        }
        cells.emplace_back(sum / static_cast<double>(parts.size() - 1));
    }
    return table;
}

std::vector<LabelPath> pathsOf(const PlacedParts &parts, size_t own, const Indices &rows, Index neighbours)
{
    std::vector<LabelPath> paths(rows.size());
    std::vector<RowVector> last(rows.size());
    for (const PlacedPart &part : parts) {
        Indices found;
        for (size_t label = 0; label < rows.size(); ++label) {
            Waypoint &point = paths[label].emplace_back();
            const std::optional<Index> row = part.set->findExact(parts[own].set->labels()[rows[label]]);
            if (!row || *row >= part.directions.rows())
                continue;
            point.row = row;
            if (last[label].size() > 0)
                point.step = std::max(0.0F, 1 - last[label].dot(part.directions.row(*row)));
            last[label] = part.directions.row(*row);
            found.push_back(*row);
        }
        if (found.empty())
            continue;
        const Neighbours nearest = topK(gather(part.directions, found), part.directions, neighbours + 1);
        Index next = 0;
        for (LabelPath &path : paths) {
            if (Waypoint &point = path.back(); point.row) {
                point.neighbours.assign(nearest.rows.row(next).begin(), nearest.rows.row(next).end());
                std::erase(point.neighbours, found[next++]);
                point.neighbours.resize(std::min(std::ssize(point.neighbours), neighbours));
            }
        }
    }
    return paths;
}

std::vector<LabelPath> pathsOfRanking(PlacedParts &parts, const DriftRanking &ranking, Index neighbours)
{
    const auto hasFirstWidth = [&](const PlacedPart &part) {
        return part.set->dimensions() == parts.front().set->dimensions();
    };
    if (!ranking.mapped && std::ranges::all_of(parts, hasFirstWidth)) {
        for (PlacedPart &part : parts)
            part.directions = unitRows(part.set->vectors().topRows(part.directions.rows()));
    }
    Indices rows(ranking.moved.size());
    std::ranges::transform(ranking.moved, rows.begin(), [](const Drift &drift) { return drift.rows.source; });
    return pathsOf(parts, 0, rows, neighbours);
}

std::string neighboursText(const PlacedPart &part, const Waypoint &point)
{
    std::vector<std::string> labels;
    labels.reserve(point.neighbours.size());
    for (const Index row : point.neighbours)
        labels.push_back(displayText(part.set->labels()[row]));
    return join(labels, ", ");
}

Table pathsTable(const PlacedParts &parts, const DriftRanking &ranking, const std::vector<LabelPath> &paths)
{
    Table table{{"label", "distance", "length"}};
    for (size_t part = 1; part < parts.size(); ++part)
        table.header.push_back("step_" + displayText(parts[part].name));
    for (const PlacedPart &part : parts)
        table.header.push_back("neighbours_" + displayText(part.name));
    for (size_t label = 0; label < paths.size(); ++label) {
        const Drift &drift = ranking.moved[label];
        std::vector<Table::Cell> cells{displayText(parts.front().set->labels()[drift.rows.source]), drift.distance,
                                       0.0};
        for (size_t part = 1; part < parts.size(); ++part) {
            const double step = paths[label][part].step;
            cells.emplace_back(step);
            std::get<double>(cells[2]) += std::isnan(step) ? 0 : step;
        }
        for (size_t part = 0; part < parts.size(); ++part)
            cells.emplace_back(neighboursText(parts[part], paths[label][part]));
        table.rows.push_back(std::move(cells));
    }
    return table;
}

} // namespace alignscope

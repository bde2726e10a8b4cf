#include "app/gui/session/opened_map.h"

#include "core/retrieve/spaces.h"
#include "core/workflow/map_for_files.h"

namespace alignscope {
namespace {

/// Column i of what the map was fitted on is column `places[i]` of the side.
void reorderSide(SavedMap &saved, Side side, const Indices &places, const std::vector<std::string> &names)
{
    const Matrix toFitted = gatherColumns(Matrix::Identity(std::ssize(places), std::ssize(places)), places);
    Mapping mapping = side == Side::Source ? saved.mapping : saved.mapping.reversed();
    mapping.source = followedBy({Transform::linear(toFitted)}, mapping.source);
    if (!mapping.forward.empty())
        mapping.forward = followedBy({Transform::linear(toFitted)}, mapping.forward);
    if (!mapping.reverse.empty())
        mapping.reverse = followedBy(mapping.reverse, {Transform::linear(toFitted.transpose())});
    saved.mapping = side == Side::Source ? mapping : mapping.reversed();

    SpaceRecord &record = saved.fittedOn[side];
    if (record.centres.rows() > 0)
        record.centres(Eigen::all, places) = Matrix(record.centres);
    record.dimensionNames = names;
}

} // namespace

std::shared_ptr<RunRecord> runOfMapFile(const Path &path, const Problem &problem)
{
    SavedMap saved = readMapFor(path, problem.source->name(), problem.target->name());
    requireWidths(saved.mapping, *problem.source, *problem.target);
    auto record = std::make_shared<RunRecord>();
    for (const Side side : bothSides) {
        const EmbeddingSet &set = problem.set(side);
        const SpaceMatch match = matchSpace(saved.fittedOn, side, set.name(), set.dimensionNames(), set.vectors());
        if (!match.places.empty())
            reorderSide(saved, side, match.places, set.dimensionNames());
        std::ranges::copy(match.warnings, std::back_inserter(record->result.warnings));
    }
    record->lineage.emplace_back().mapFile = path;
    record->result.fittedOn = std::move(saved.fittedOn);
    record->result.mapping = std::move(saved.mapping);
    record->result.recipe = saved.recipe;
    record->result.seed = saved.seed;
    record->result.verdict = saved.verdict;
    record->result.verdict.reason = "This is the verdict on the fit that made this map, not on these files.";
    return record;
}

} // namespace alignscope

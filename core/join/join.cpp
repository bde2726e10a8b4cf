#include "core/join/join.h"

#include "core/data/error.h"
#include "core/data/text.h"
#include "core/join/batch_join.h"
#include "core/join/features_of_parts.h"
#include "core/join/spaces/space_join.h"

#include <algorithm>
#include <chrono>
#include <span>

namespace alignscope {
namespace {

void checkNames(const Parts &parts, const JoinSettings &settings, const JoinResult *onto)
{
    std::vector<std::string> names = onto != nullptr ? onto->space.names() : std::vector<std::string>();
    for (const Part &part : parts.all) {
        if (std::ranges::count(names, part.name) > 0)
            throw Error(
                concat("the map has a part ", inQuotes(part.name), " already: apply --part maps new rows of it"));
        names.push_back(part.name);
    }
    if (names.size() < 2)
        throw Error(concat("there is only one part, ", inQuotes(names.front()), ", so there is nothing to join: ",
                           settings.by.empty() ? "give more files, or name the column of batches with --by"
                                               : "is that the right column?"));
    if (!settings.reference.empty() && std::ranges::find(names, settings.reference) == names.end())
        throw Error(concat("there is no part ", inQuotes(settings.reference), " to be the reference. There are ",
                           quotedList(names)));
    if (!settings.check.empty())
        parts.pool.values(settings.check, {});
}

} // namespace

JoinResult joinParts(const Parts &parts, const JoinSettings &settings, const JoinResult *onto, JoinObserver &observer)
{
    const auto start = std::chrono::steady_clock::now();
    JoinResult result{{}, settings, {}, {}};
    result.warnings = parts.warnings;
    if (onto != nullptr && settings.by.empty())
        result.settings.by = onto->settings.by;
    checkNames(parts, settings, onto);
    if (needsLinks(parts, settings, onto))
        joinSpaces(parts, onto, observer, result);
    else
        joinBatches(parts, settings, onto, observer, result);
    if (result.stopped) {
        result.verdict.outcome = Verdict::Outcome::Uncertain;
        result.verdict.reason = "The run was stopped early, so it was not judged.";
        result.verdict.advice = "Let it finish to get a verdict.";
    }
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

Matrix alignedRows(const Parts &parts, const SharedSpace &space)
{
    constexpr size_t blockRows = 16384;
    Matrix all = Matrix::Zero(parts.pool.rows(), space.width());
    for (size_t set = 0; !space.isLinked && set < parts.pool.sets().size(); ++set)
        all.middleRows(parts.pool.firstRowOf(set), parts.pool.sets()[set]->rows()) = parts.pool.sets()[set]->vectors();
    for (const Part &part : parts.all) {
        const SpacePart *known = space.find(part.name);
        for (size_t first = 0; known != nullptr && first < part.rows.size(); first += blockRows) {
            const std::span block = std::span(part.rows).subspan(first, std::min(blockRows, part.rows.size() - first));
            const Indices rows(block.begin(), block.end());
            all(rows, Eigen::all) = transformed(parts.pool.vectors(rows), known->into);
        }
    }
    return all;
}

} // namespace alignscope

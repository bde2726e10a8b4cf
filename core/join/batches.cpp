#include "core/join/batches.h"

#include "core/align/groups.h"
#include "core/align/prepare.h"
#include "core/align/same_features.h"
#include "core/compute/rows.h"
#include "core/data/error.h"
#include "core/data/text.h"

#include <algorithm>
#include <map>

namespace alignscope {
namespace {

/// Enough to train on, and to leave some out. More would only add to the time.
constexpr Index sampledRows = 3200;

Indices drawFrom(const Indices &rows, Index count, Random &random)
{
    Indices drawn = random.sample(std::ssize(rows), count);
    for (Index &row : drawn)
        row = rows[row];
    return drawn;
}

/// The rows of which the column has that value, or any value if `wanted` is empty, and the others.
std::pair<Indices, Indices> splitByValue(const RowPool &pool, const Indices &rows, const std::string &column,
                                         const std::string &wanted)
{
    const std::vector<std::string> values = pool.values(column, rows);
    std::pair<Indices, Indices> both;
    for (size_t place = 0; place < rows.size(); ++place)
        ((wanted.empty() ? !values[place].empty() : values[place] == wanted) ? both.first : both.second)
            .push_back(rows[place]);
    return both;
}

std::pair<std::string, std::string> columnAndValue(const std::string &controls)
{
    const size_t sign = controls.find('=');
    if (sign == std::string::npos || sign == 0 || valueOf(controls.substr(sign + 1)).empty())
        throw OptionError("controls are given as COLUMN=VALUE, not " + inQuotes(controls));
    return {controls.substr(0, sign), valueOf(controls.substr(sign + 1))};
}

void chooseTrainingRows(Batch &batch, const RowPool &pool, const Indices &all, const JoinSettings &settings,
                        Random &random)
{
    Indices rows = batch.sampled;
    if (!settings.controls.empty()) {
        const auto [column, value] = columnAndValue(settings.controls);
        rows = drawFrom(splitByValue(pool, all, column, value).first, sampledRows, random);
        // Controls are known to be alike, however far apart they lie.
        batch.groupNames.assign(rows.size(), value);
    } else if (!settings.groups.empty()) {
        const auto [known, others] = splitByValue(pool, all, settings.groups, {});
        rows = drawFrom(known, std::max(sampledRows / 2, sampledRows - std::ssize(others)), random);
        std::ranges::copy(drawFrom(others, sampledRows - std::ssize(rows), random), std::back_inserter(rows));
        rows = drawFrom(rows, sampledRows, random);
    }
    if (!settings.groups.empty())
        batch.groupNames = pool.values(settings.groups, rows);
    batch.training.rows = pool.vectors(rows);
    if (std::ssize(rows) < (settings.controls.empty() ? fewestRowsToMove : 2))
        batch.whyUnmoved = settings.controls.empty()
            ? concat("It has only ", counted(batch.rows, "row"), ", too few to tell a batch's effect")
            : "It has too few controls to tell a batch's effect";
}

/// A row that lies far beyond all others would pull its batch's cells and components with it.
Indices withoutWildRows(const RowPool &pool, const Part &part, Random &random, std::vector<std::string> &warnings)
{
    const WildRows wild(pool.vectors(drawFrom(part.rows, sampledRows, random)));
    Indices rows;
    Index first = -1;
    for (const Index row : part.rows) {
        if (!wild.anyFound() || !wild.contains(pool.vectors({row}).row(0)))
            rows.push_back(row);
        else if (first < 0)
            first = row;
    }
    if (first >= 0)
        warnings.push_back(concat(inQuotes(part.name), ": the join does not learn from ",
                                  counted(std::ssize(part.rows) - std::ssize(rows), "row"),
                                  " far beyond all others, such as ", inQuotes(pool.label(first))));
    return rows;
}

void numberGroups(std::vector<Batch> &batches)
{
    std::map<std::string, std::int32_t> numbers{{"", noGroup}};
    for (Batch &batch : batches) {
        for (const std::string &name : batch.groupNames)
            batch.training.groups.push_back(numbers.try_emplace(name, std::ssize(numbers) - 1).first->second);
    }
}

/// Files of one width may still be unrelated spaces, between which a shift would mean nothing.
void leaveOutForeignFeatures(std::vector<Batch> &batches)
{
    constexpr size_t mostComparisons = 4;
    for (size_t place = 0; place < batches.size(); ++place) {
        Batch &batch = batches[place];
        bool anySign = batch.isOld() || !batch.whyUnmoved.empty();
        for (size_t step = 1; !anySign && step <= std::min(mostComparisons, batches.size() - 1); ++step) {
            const Batch &next = batches[(place + step) % batches.size()];
            anySign = next.sample.rows() >= fewestRowsToMove
                && featuresByRows({batch.sample, next.sample}) != Traits::Features::Different;
        }
        if (!anySign)
            batch.whyUnmoved = "Nothing shows that its columns mean what the others' do (say which with --features "
                               "same or --features different)";
    }
}

} // namespace

std::vector<Batch> batchesOf(const Parts &parts, const JoinSettings &settings, const JoinResult *onto, Random &random,
                             std::vector<std::string> &warnings)
{
    const Index width = parts.pool.sets().front()->dimensions();
    std::vector<Batch> batches;
    for (size_t place = 0; onto != nullptr && place < onto->parts.size(); ++place) {
        const SpacePart &old = onto->space.parts[place];
        if (old.width != width)
            throw Error(concat("the map has ", counted(old.width, "dimension"), ", but ",
                               parts.pool.sets().front()->name(), " has ", width));
        batches.push_back({old.name,
                           onto->parts[place].rows,
                           old.anchors,
                           {},
                           {.rows = old.anchors, .moves = false},
                           old.groupsOfAnchors,
                           old.anchors.rows() < 2 ? "It is not one to fit to" : ""});
    }
    for (const Part &part : parts.all) {
        const Indices rows = withoutWildRows(parts.pool, part, random, warnings);
        Batch &batch = batches.emplace_back(
            Batch{part.name, std::ssize(part.rows), {}, drawFrom(rows, sampledRows, random), {}, {}});
        batch.sample = parts.pool.vectors(batch.sampled);
        batch.training.moves = part.name != settings.reference;
        chooseTrainingRows(batch, parts.pool, rows, settings, random);
    }
    if (!settings.controls.empty() && std::ranges::all_of(batches, [](const Batch &batch) {
            return batch.isOld() || batch.training.rows.rows() == 0;
        }))
        throw Error(concat("no row has ", inQuotes(settings.controls), ", so there are no controls"));
    numberGroups(batches);
    if (settings.by.empty() && settings.features == JoinSettings::Features::Detect && settings.controls.empty()
        && settings.groups.empty())
        leaveOutForeignFeatures(batches);
    return batches;
}

} // namespace alignscope

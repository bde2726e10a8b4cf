#include "core/join/batch_reports.h"

#include "core/align/kinds.h"
#include "core/compute/k_means.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/top_k.h"
#include "core/data/text.h"
#include "core/join/column_votes.h"
#include "core/judge/overlap.h"

#include <algorithm>

namespace alignscope {
namespace {

using Outcome = Verdict::Outcome;

/// The rows of all batches, and of one, on which they are measured.
constexpr Index pooledRows = 5000;
constexpr Index ownRows = 1000;
constexpr Index queryRows = 300;

/// A batch with fewer rows that have a counterpart was left apart, and one with fewer than the second hangs by a
/// thread.
constexpr double nextToNone = 0.1;
constexpr double tooFew = 0.3;
/// A field that keeps less of the neighbourhoods has torn them.
constexpr double leastKept = 0.7;
/// A checked column may lose this much to the noise of the vote.
constexpr double tolerableLoss = 0.05;

/// Some rows of each batch at one moment, in the FieldSpace.
struct Snapshot
{
    Snapshot(std::vector<Matrix> rows, Index share) : batches(std::move(rows))
    {
        std::vector<Matrix> firsts;
        for (const Matrix &batch : batches) {
            firsts.emplace_back(leading(batch, share));
            batchOfRow.insert(batchOfRow.end(), firsts.back().rows(), firsts.size() - 1);
        }
        pooled = stacked(firsts);
    }

    double mixingOf(size_t batch) const
    {
        const auto own = static_cast<Index>(std::ranges::count(batchOfRow, batch));
        const Neighbours nearest = nearestByDistance(leading(batches[batch], std::min(own, queryRows)), pooled, 31);
        const auto foreign = std::count_if(nearest.rows.data(), nearest.rows.data() + nearest.rows.size(),
                                           [&](Index row) { return batchOfRow[row] != batch; });
        const double expected = static_cast<double>(pooled.rows() - own) / static_cast<double>(pooled.rows() - 1);
        return static_cast<double>(foreign) / static_cast<double>(nearest.rows.size() - nearest.rows.rows())
            / std::max(expected, 1e-9);
    }

    std::vector<Matrix> batches;
    Matrix pooled;
    std::vector<size_t> batchOfRow;
};

double shareKept(const Matrix &before, const Matrix &after)
{
    const Neighbours was = nearestByDistance(leading(before, queryRows), before, 16);
    const Neighbours is = nearestByDistance(leading(after, queryRows), after, 16);
    Index common = 0;
    for (Index row = 0; row < was.rows.rows(); ++row) {
        for (const std::int32_t neighbour : is.rows.row(row))
            common += (was.rows.row(row).array() == neighbour).any() ? 1 : 0;
    }
    const Index others = was.rows.size() - was.rows.rows();
    return others > 0 ? static_cast<double>(common - was.rows.rows()) / static_cast<double>(others) : 1;
}

std::optional<ColumnCheck> checkColumn(const std::string &column, const std::vector<Batch> &batches,
                                       const RowPool &pool, const Snapshot &before, const Snapshot &after)
{
    Indices places;
    Indices rows;
    for (size_t place = 0, within = 0; place < before.batchOfRow.size(); ++place, ++within) {
        within = place > 0 && before.batchOfRow[place] != before.batchOfRow[place - 1] ? 0 : within;
        if (const Batch &batch = batches[before.batchOfRow[place]]; !batch.isOld()) {
            places.push_back(static_cast<Index>(place));
            rows.push_back(batch.sampled[within]);
        }
    }
    std::vector<std::string> values = pool.values(column, rows);
    Indices known;
    for (size_t place = 0; place < places.size(); ++place) {
        if (!values[place].empty())
            known.push_back(places[place]);
    }
    std::erase(values, "");
    if (known.size() < 2)
        return std::nullopt;
    return ColumnCheck{column, agreementOfVotes(gather(before.pooled, known), values),
                       agreementOfVotes(gather(after.pooled, known), values)};
}

/// `rows` are the first of the batch's sample.
std::vector<LoneRegion> loneRegionsOf(const Batch &batch, const Matrix &rows, const Eigen::ArrayXf &imbalances,
                                      const RowPool &pool, const std::string &column, Random random)
{
    Indices lone;
    for (Index row = 0; row < rows.rows(); ++row) {
        if (!hasCounterpart(imbalances[row]))
            lone.push_back(row);
    }
    // A few stragglers make no region.
    const Index least = std::max<Index>(5, rows.rows() / 30);
    if (std::ssize(lone) < least)
        return {};
    const Kinds kinds = kindsOf(gather(rows, lone), random);
    std::vector<Indices> members(std::max<Index>(1, kinds.centres.rows()));
    for (size_t place = 0; place < lone.size(); ++place) {
        if (kinds.ofRow[place] != noGroup || kinds.centres.rows() == 0)
            members[std::max(kinds.ofRow[place], 0)].push_back(batch.sampled[lone[place]]);
    }
    std::vector<LoneRegion> regions;
    for (const Indices &ofRegion : members) {
        if (std::ssize(ofRegion) < least)
            continue;
        LoneRegion &region = regions.emplace_back(LoneRegion{batch.rows * std::ssize(ofRegion) / rows.rows()});
        for (size_t place = 0; place < 3; ++place)
            region.examples.push_back(pool.label(ofRegion[place]));
        if (!column.empty())
            region.commonestValue =
                commonestOf(pool.values(column, ofRegion), evenlySpaced(std::ssize(ofRegion), std::ssize(ofRegion)));
    }
    return regions;
}

void judgePart(PartReport &report, const Batch &batch, double matchedInTraining)
{
    const std::string matched = wholePercent(report.matched) + " of its rows have a counterpart in another part";
    if (!batch.whyUnmoved.empty()) {
        report.outcome =
            batch.rows < fewestRowsToMove || report.matched >= tooFew ? Outcome::Uncertain : Outcome::Failed;
        report.reason = batch.whyUnmoved + ", so it was left where it is.";
    } else if (matchedInTraining < nextToNone) {
        report.outcome = Outcome::Failed;
        report.reason = "It has next to no kind of row in common with the others, so it was left apart.";
    } else if (report.kept < leastKept) {
        report.reason = concat("The correction kept only ", wholePercent(report.kept), " of its own neighbourhoods.");
    } else if (matchedInTraining < tooFew) {
        report.reason = concat("Only ", matched, ", so its correction rests on few.");
    } else {
        report.outcome = Outcome::Aligned;
        report.reason = matched + '.';
    }
}

void judgeAll(JoinResult &result)
{
    Verdict &verdict = result.verdict;
    std::vector<std::string> doubtful;
    for (const PartReport &part : result.parts) {
        if (part.outcome != Outcome::Aligned)
            doubtful.push_back(part.name);
    }
    const bool lost = result.check && result.check->after < result.check->before - tolerableLoss;
    const bool anyAligned = doubtful.size() < result.parts.size();
    const bool anyFailed = std::ranges::count(result.parts, Outcome::Failed, &PartReport::outcome) > 0;
    verdict.outcome = doubtful.empty() && !lost ? Outcome::Aligned
        : !anyAligned && anyFailed              ? Outcome::Failed
                                                : Outcome::Uncertain;
    verdict.grain = anyAligned ? Verdict::Grain::Groups : Verdict::Grain::Unknown;
    verdict.reason =
        (doubtful.empty() ? "Each part overlaps with another, and keeps its own neighbourhoods."
                          : concat(doubtful.size(), " of ", result.parts.size(),
                                   " parts could not be joined with confidence: ", quotedList(doubtful, 6), '.'));
    if (!doubtful.empty())
        verdict.advice = "If they should coincide, name rows that are known to be alike, as groups or as controls.";
    if (lost) {
        verdict.reason += concat(" It may be over-corrected: neighbours tell ", inQuotes(result.check->column), " for ",
                                 wholePercent(result.check->after), " of the rows, and did for ",
                                 wholePercent(result.check->before), '.');
        verdict.advice = "If that column goes with the batches, name controls or groups.";
    }
    if (const std::string choice = choiceText(verdict.candidates); !choice.empty())
        verdict.reason += concat(' ', trimmed(choice));
}

} // namespace

Matrix othersThan(const std::vector<Matrix> &blocks, size_t own, Index count)
{
    std::vector<Matrix> others;
    others.reserve(blocks.size());
    for (size_t place = 0; place < blocks.size(); ++place)
        others.emplace_back(leading(blocks[place], place == own ? 0 : count));
    return stacked(others);
}

void reportOnBatches(const std::vector<Batch> &batches, const RowPool &pool, const JoinResult *onto, Random &random,
                     JoinResult &result)
{
    std::vector<MatrixView> samples;
    for (const Batch &batch : batches) {
        if (batch.sample.rows() > 0)
            samples.emplace_back(batch.sample);
    }
    const FieldSpace space(samples);
    std::vector<Matrix> given;
    std::vector<Matrix> moved;
    std::vector<Matrix> training;
    for (const Batch &batch : batches) {
        const Chain into = batch.isOld() ? Chain() : result.space.part(batch.name).into;
        given.push_back(space.placed(leading(batch.sample, ownRows)));
        moved.push_back(space.placed(transformed(leading(batch.sample, ownRows), into)));
        training.push_back(space.placed(
            transformed(leading(batch.training.rows, result.settings.controls.empty() ? 0 : ownRows), into)));
    }
    const Index share = std::max<Index>(30, pooledRows / std::ssize(batches));
    const Snapshot before(std::move(given), share);
    const Snapshot after(std::move(moved), share);
    const auto imbalancesOf = [&](const std::vector<Matrix> &rows, size_t place) {
        return imbalanceWithin(rows[place], othersThan(rows, place, share), space.variance);
    };

    result.parts.resize(batches.size());
    const Random ofRegions = random.fork();
    parallelFor(std::ssize(batches), [&](Index place, int) {
        const Batch &batch = batches[place];
        PartReport &report = result.parts[place];
        if (batch.isOld()) {
            report = onto->parts[place];
            return;
        }
        const Matrix &was = before.batches[place];
        const Matrix &is = after.batches[place];
        const Eigen::ArrayXf imbalances = imbalancesOf(after.batches, place);
        report = {batch.name,
                  batch.rows,
                  Outcome::Uncertain,
                  {},
                  before.mixingOf(place),
                  after.mixingOf(place),
                  shareKept(was, is),
                  std::sqrt((is - was).rowwise().squaredNorm().mean() / std::max(spreadOf(was), 1e-30)),
                  shareWithCounterpart(imbalances),
                  loneRegionsOf(batch, is, imbalances, pool, result.settings.check, ofRegions),
                  Verdict::Grain::Groups};
        const bool byControls =
            !result.settings.controls.empty() && batch.whyUnmoved.empty() && othersThan(training, place, 1).rows() > 0;
        judgePart(report, batch, byControls ? shareWithCounterpart(imbalancesOf(training, place)) : report.matched);
    });
    if (!result.settings.check.empty())
        result.check = checkColumn(result.settings.check, batches, pool, before, after);
    judgeAll(result);
}

} // namespace alignscope

#include "core/retrieve/partner_ranks.h"

#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

#include <map>

namespace alignscope {
namespace {

/// The product rounds in another order than the dot, and must not rank a partner or its copy above itself.
constexpr float roundingTie = 1e-6F;

/// For each distinct source row of the pairs, rising, how many targets are nearer than its nearest partner.
Eigen::ArrayXd countNearerTargets(const SpaceView &space, const RowPairs &pairs)
{
    constexpr Index tileRows = 1024;
    std::map<Index, float> nearestPartner;
    for (const RowPair &pair : pairs) {
        float &best = nearestPartner.emplace(pair.source, -1.0F).first->second;
        best = std::max(best, space.sources.row(pair.source).dot(space.targets.row(pair.target)));
    }
    Indices rows;
    std::vector<float> cosines;
    for (const auto &[row, cosine] : nearestPartner) {
        rows.push_back(row);
        cosines.push_back(cosine + roundingTie);
    }
    const Matrix queries = gather(space.sources, rows);
    Eigen::ArrayXd nearer = Eigen::ArrayXd::Zero(queries.rows());
    for (Index start = 0; start < space.targets.rows(); start += tileRows) {
        const auto tile = space.targets.middleRows(start, std::min(tileRows, space.targets.rows() - start));
        parallelRows(queries.rows(), 128, [&](Index first, Index count) {
            const Matrix products = productABt(queries.middleRows(first, count), tile);
            for (Index i = 0; i < count; ++i)
                nearer[first + i] += static_cast<double>((products.row(i).array() > cosines[first + i]).count());
        });
        WorkScope::current().report(static_cast<double>(start) / static_cast<double>(space.targets.rows()));
    }
    return nearer;
}

/// Runs one of three equal parts of the work.
template <typename Work>
auto asThird(int part, Work work)
{
    const WorkScope &whole = WorkScope::current();
    const WorkScope third(whole.stopToken(), [&](double fraction) { whole.report((part + fraction) / 3); });
    return work();
}

} // namespace

Vector sharesNearer(const MatrixView &queries, const MatrixView &partners, const MatrixView &candidates)
{
    Vector shares(queries.rows());
    parallelRows(queries.rows(), 128, [&](Index first, Index count) {
        const Matrix products = productABt(queries.middleRows(first, count), candidates);
        for (Index row = first; row < first + count; ++row) {
            const auto cosines = products.row(row - first).array();
            const float ofPartner = queries.row(row).dot(partners.row(row));
            const Index nearer = (cosines > ofPartner + roundingTie).count();
            const Index tied = cosines.size() - nearer - (cosines < ofPartner - roundingTie).count();
            shares[row] =
                static_cast<float>(2 * nearer + std::max<Index>(tied - 1, 0)) / static_cast<float>(2 * cosines.size());
        }
    });
    return shares;
}

RankedEvaluation evaluateRanks(const SpaceView &space, const Lexicon &test, Retrieval rule)
{
    const Index depth = rule == Retrieval::Nearest ? deepestRank : 100;
    const Neighbours found = asThird(0, [&] { return retrieve(space, testQueries(test), depth, rule); });
    RankedEvaluation result{evaluate(found, test, space.sources.rows())};
    if (test.pairs.empty())
        return result;

    const Eigen::ArrayXd forward = asThird(1, [&] { return countNearerTargets(space, test.pairs); });
    const Eigen::ArrayXd backward =
        asThird(2, [&] { return countNearerTargets(space.reversed(), swapped(test.pairs)); });
    const auto others = [](const MatrixView &rows) { return static_cast<double>(std::max<Index>(rows.rows() - 1, 1)); };
    result.foscttm = (forward.mean() / others(space.targets) + backward.mean() / others(space.sources)) / 2;
    for (Index i = 0; i < forward.size(); ++i) {
        const Index searched = result.precision.ranks[i];
        if (searched < depth || rule == Retrieval::Nearest) {
            const double rank =
                searched < depth ? static_cast<double>(searched) : std::max<double>(forward[i], deepestRank);
            result.meanReciprocalRank += 1 / (rank + 1) / static_cast<double>(forward.size());
        }
    }
    return result;
}

} // namespace alignscope

#include "core/analysis/test_rows.h"

#include "core/compute/rows.h"
#include "core/retrieve/partner_ranks.h"

#include <algorithm>

namespace alignscope {

bool TestRow::expects(Index target) const
{
    return std::find(expected.begin(), expected.end(), target) != expected.end();
}

std::vector<TestRow> testRows(const SpaceView &space, const Lexicon &test)
{
    const Indices sources = testQueries(test);
    if (sources.empty())
        return {};
    std::vector<TestRow> rows(sources.size());
    for (const RowPair &pair : test.pairs)
        rows[std::lower_bound(sources.begin(), sources.end(), pair.source) - sources.begin()].expected.push_back(
            pair.target);

    const Matrix queries = gather(space.sources, sources);
    const Neighbours nearest = topK(queries, space.targets, 1);
    Indices best;
    for (Index i = 0; i < queries.rows(); ++i) {
        TestRow &row = rows[i];
        row.source = sources[i];
        row.found = nearest.rows(i, 0);
        std::ranges::stable_sort(row.expected, std::greater(),
                                 [&](Index target) { return queries.row(i).dot(space.targets.row(target)); });
        best.push_back(row.expected.front());
    }

    const Matrix partners = gather(space.targets, best);
    constexpr Index tileRows = 4096;
    for (Index first = 0; first < space.targets.rows(); first += tileRows) {
        const Index count = std::min(tileRows, space.targets.rows() - first);
        const Vector shares = sharesNearer(queries, partners, space.targets.middleRows(first, count));
        for (Index i = 0; i < shares.size(); ++i)
            rows[i].rank += std::lround(shares[i] * static_cast<float>(count));
    }
    // Among equally near rows, the search decides which comes first.
    for (TestRow &row : rows)
        row.rank = row.isRight() ? 1 : std::max<Index>(row.rank, 2);
    return rows;
}

} // namespace alignscope

#include "core/join/column_votes.h"

#include "core/compute/rows.h"
#include "core/compute/top_k.h"

#include <algorithm>
#include <map>

namespace alignscope {

std::string commonestOf(const std::vector<std::string> &values, const Indices &rows)
{
    std::map<std::string_view, Index> counts{{"", 0}};
    for (const Index row : rows)
        counts[values[row]] += values[row].empty() ? 0 : 1;
    return std::string(std::ranges::max_element(counts, {}, [](const auto &entry) { return entry.second; })->first);
}

double agreementOfVotes(const Matrix &rows, const std::vector<std::string> &values)
{
    const Indices queries = evenlySpaced(rows.rows(), 2000);
    const Neighbours nearest = nearestByDistance(gather(rows, queries), rows, 16);
    double right = 0;
    for (Index place = 0; place < std::ssize(queries); ++place) {
        Indices voters(nearest.rows.row(place).begin(), nearest.rows.row(place).end());
        std::erase(voters, queries[place]);
        right += commonestOf(values, voters) == values[queries[place]] ? 1 : 0;
    }
    return right / static_cast<double>(queries.size());
}

} // namespace alignscope

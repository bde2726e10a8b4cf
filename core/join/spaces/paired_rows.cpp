#include "core/join/spaces/paired_rows.h"

#include <algorithm>

namespace alignscope {
namespace {

/// Rows that follow each other may be near copies, as in a time series, so folds are made of this many runs of pairs.
constexpr Index runsOfPairs = 20;

} // namespace

PairedRows::PairedRows(const std::vector<Correspondence> &given) : all(given)
{
    std::vector<std::map<Index, Index>> numbers;
    const auto setOf = [&](size_t member) -> size_t {
        if (std::ranges::count(members, member) == 0) {
            members.push_back(member);
            rows.emplace_back();
            foldOfRow.emplace_back();
            numbers.emplace_back();
        }
        return std::ranges::find(members, member) - members.begin();
    };
    const auto numberOf = [&](size_t set, Index row) {
        const auto [entry, isNew] = numbers[set].try_emplace(row, std::ssize(rows[set]));
        if (isNew) {
            rows[set].push_back(row);
            foldOfRow[set].push_back(noFold);
        }
        return entry->second;
    };
    for (Correspondence &some : all) {
        const size_t first = setOf(some.couple.first);
        const size_t second = setOf(some.couple.second);
        some.couple = {first, second};
        const Index count = std::ssize(some.pairs);
        for (Index place = 0; place < count; ++place) {
            RowPair &pair = some.pairs[place];
            pair = {numberOf(first, pair.source), numberOf(second, pair.target)};
            if (some.isGuessed)
                continue;
            int &ofSource = foldOfRow[first][pair.source];
            int &ofTarget = foldOfRow[second][pair.target];
            const int fold = ofSource != noFold ? ofSource
                : ofTarget != noFold            ? ofTarget
                                     : static_cast<int>(place * std::min(count, runsOfPairs) / count % folds);
            ofSource = fold;
            ofTarget = ofTarget != noFold ? ofTarget : fold;
        }
    }
}

RowPairs PairedRows::pairsWithout(const Correspondence &some, int fold) const
{
    RowPairs pairs = some.pairs;
    std::erase_if(pairs, [&](const RowPair &pair) {
        return foldOfRow[some.couple.first][pair.source] == fold || foldOfRow[some.couple.second][pair.target] == fold;
    });
    return pairs;
}

void PartnerMeans::add(Index row, const Eigen::Ref<const RowVector> &partner)
{
    auto &[sum, count] = m_sums.try_emplace(row, RowVector::Zero(partner.size()), 0.0F).first->second;
    sum += partner;
    ++count;
}

std::pair<Indices, Matrix> PartnerMeans::result() const
{
    Indices rows;
    Matrix means(std::ssize(m_sums), m_sums.empty() ? 0 : m_sums.begin()->second.first.size());
    for (const auto &[row, entry] : m_sums) {
        means.row(std::ssize(rows)) = entry.first / entry.second;
        rows.push_back(row);
    }
    return {std::move(rows), std::move(means)};
}

} // namespace alignscope

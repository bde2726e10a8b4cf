#include "core/workflow/similarity.h"

#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/retrieve/spaces.h"

#include <algorithm>
#include <optional>

namespace alignscope {
namespace {

std::optional<RowPair> rowsOf(const LabelPair &pair, const Problem &problem)
{
    const auto find = [](const EmbeddingSet &set, std::string label) {
        const std::optional<Index> plain = set.find(label);
        std::replace(label.begin(), label.end(), ' ', '_');
        return plain ? plain : set.find(label);
    };
    const auto source = find(*problem.source, pair.source);
    const auto target = find(*problem.target, pair.target);
    return source && target ? std::optional(RowPair{*source, *target}) : std::nullopt;
}

double correlation(const Eigen::ArrayXd &a, const Eigen::ArrayXd &b)
{
    return (a - a.mean()).matrix().normalized().dot((b - b.mean()).matrix().normalized());
}

/// Equal values share the mean of their ranks.
Eigen::ArrayXd ranks(const Eigen::ArrayXd &values)
{
    Eigen::ArrayXd sorted = values;
    std::sort(sorted.begin(), sorted.end());
    return values.unaryExpr([&](double value) {
        const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), value);
        return static_cast<double>((first - sorted.begin()) + (end - sorted.begin())) / 2;
    });
}

} // namespace

Index ratedPairsFound(const ScoredPairs &ratings, const Problem &problem)
{
    return std::count_if(ratings.pairs.begin(), ratings.pairs.end(),
                         [&](const LabelPair &pair) { return rowsOf(pair, problem).has_value(); });
}

ScoredPairs swapped(ScoredPairs ratings)
{
    for (LabelPair &pair : ratings.pairs)
        std::swap(pair.source, pair.target);
    return ratings;
}

Similarity similarity(const ScoredPairs &ratings, const Problem &problem, const Mapping &mapping)
{
    RowPairs rows;
    std::vector<double> kept;
    for (size_t i = 0; i < ratings.pairs.size(); ++i) {
        if (const auto found = rowsOf(ratings.pairs[i], problem)) {
            rows.push_back(*found);
            kept.push_back(ratings.scores[i]);
        }
    }
    if (rows.size() < 3)
        throw Error(concat(ratings.name, ": ", counted(std::ssize(rows), "pair"),
                           " in both vocabularies, and a correlation needs three"));
    const Eigen::ArrayXd scores = Eigen::ArrayXd::Map(kept.data(), std::ssize(kept));
    const Matrix x = directions(gather(problem.source->vectors(), sourceRows(rows)), mapping.source);
    const Eigen::ArrayXd cosines =
        x.cwiseProduct(directions(gather(problem.target->vectors(), targetRows(rows)), mapping.target))
            .rowwise()
            .sum()
            .cast<double>();
    if (scores.minCoeff() == scores.maxCoeff() || cosines.minCoeff() == cosines.maxCoeff())
        throw Error(ratings.name + ": the scores, or the cosines, are all the same, so there is no correlation");
    return {correlation(scores, cosines), correlation(ranks(scores), ranks(cosines)),
            static_cast<double>(rows.size()) / static_cast<double>(ratings.pairs.size()), std::ssize(rows)};
}

} // namespace alignscope

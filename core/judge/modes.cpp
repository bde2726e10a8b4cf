#include "core/judge/modes.h"

#include "core/compute/rows.h"
#include "core/compute/top_k.h"
#include "core/retrieve/partner_ranks.h"
#include "core/retrieve/spaces.h"

#include <set>

namespace alignscope {
namespace {

constexpr Index mostAnswers = 4000;

/// Up to `count` of the first rows that their labels name, since a pair can be given for no other.
Indices nameableRows(const EmbeddingSet &set, Index count)
{
    Indices rows;
    for (const Index row : evenlySpaced(std::min<Index>(set.rows(), 20000), count)) {
        if (set.findExact(set.labels()[row]) == row)
            rows.push_back(row);
    }
    return rows;
}

/// Some rows of each side in one mode's shared space.
struct ModeView
{
    ModeView(const FoundMode &mode, const Problem &problem, const Indices &sources, const Indices &targets)
        : space{directions(gather(problem.source->vectors(), sources), mode.mapping.source),
                directions(gather(problem.target->vectors(), targets), mode.mapping.target)},
          nearest(topK(space.sources, space.targets, 10))
    {
    }

    /// For each source, the share of the targets that this mode prefers to the answer of `other`.
    Vector sharesBefore(const ModeView &other) const
    {
        const Indices answers(other.nearest.rows.col(0).begin(), other.nearest.rows.col(0).end());
        return sharesNearer(space.sources, gather(space.targets, answers), space.targets);
    }

    SearchSpace space;
    Neighbours nearest;
};

} // namespace

std::vector<Question> questionsAbout(const FoundModes &modes, const Problem &problem, Index count)
{
    Indices sources = nameableRows(*problem.source, 1000);
    const Indices paired = sourceRows(problem.pairs);
    const std::set<Index> known(paired.begin(), paired.end());
    std::erase_if(sources, [&](Index row) { return known.contains(row); });
    const Indices targets = nameableRows(*problem.target, mostAnswers);
    if (modes.size() < 2 || sources.empty() || targets.empty())
        return {};
    std::vector<ModeView> views;
    for (const FoundMode &mode : modes)
        views.emplace_back(mode, problem, sources, targets);

    // A column for each two modes: what a row's partner would say against the second, if the first were right.
    // An outlier's partner may lie anywhere, so a row counts by the mean of its neighbourhood.
    const Neighbours around = topK(views.front().space.sources, views.front().space.sources, 10);
    Eigen::ArrayXXf telling(std::ssize(sources), std::ssize(views) * (std::ssize(views) - 1));
    Index column = 0;
    for (const ModeView &right : views) {
        for (const ModeView &wrong : views) {
            if (&right == &wrong)
                continue;
            const Eigen::ArrayXf own = (1 + wrong.sharesBefore(right).array() / 0.05F).log();
            for (Index row = 0; row < own.size(); ++row)
                telling(row, column) = std::min(own[row], own(around.rows.row(row)).mean());
            ++column;
        }
    }
    const Eigen::ArrayXf loneliness = (1 - around.meanScores(10).array()).max(1e-9F);
    telling.colwise() *= 1 / (1 + 0.1F * loneliness / loneliness.mean());

    // Each question takes away the most of the doubt that the earlier ones leave.
    const Eigen::ArrayXXf left = (-telling).exp();
    Eigen::ArrayXf doubt = Eigen::ArrayXf::Ones(telling.cols());
    Eigen::ArrayXf taken = Eigen::ArrayXf::Zero(telling.rows());
    std::vector<Question> questions;
    while (std::ssize(questions) < std::min(count, telling.rows())) {
        Index best = 0;
        ((left.matrix() * doubt.matrix()).array() / doubt.sum() + taken).minCoeff(&best);
        doubt *= left.row(best).transpose();
        doubt /= doubt.maxCoeff();
        // A neighbour would only ask the same again.
        taken(around.rows.row(best)) += 1;
        taken[best] = std::numeric_limits<float>::infinity();
        Question &question = questions.emplace_back(Question{sources[best], {}});
        for (const ModeView &view : views)
            question.answers.push_back(targets[view.nearest.rows(best, 0)]);
    }
    return questions;
}

Vector disagreement(const FoundMode &first, const FoundMode &rival, const Problem &problem, const Indices &sourceRows)
{
    const Indices targets = evenlySpaced(problem.target->rows(), mostAnswers);
    return ModeView(first, problem, sourceRows, targets).sharesBefore({rival, problem, sourceRows, targets});
}

} // namespace alignscope

#include "core/join/spaces/by_matches.h"

#include "core/align/fit.h"
#include "core/align/stages/normalise.h"
#include "core/compute/decompose.h"
#include "core/compute/k_means.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/estimate/many_sets.h"
#include "core/judge/candidate.h"
#include "core/retrieve/matching.h"

#include <algorithm>
#include <numeric>

namespace alignscope {
namespace {

/// The rows of each member that each round matches. A fourth round gains nothing.
constexpr std::array<Index, 3> rowsOfRounds{4000, 10000, 10000};
/// Between the rounds, and at the end, as in the stages `refine` and `finish`.
constexpr Reweighting whileMatching{1, 0.5};
constexpr Reweighting atTheEnd{1.25, 0.7};

/// A cell of the last step's field. With fewer matches each, it would learn the wrong ones by heart.
constexpr Index matchesPerCell = 30;
constexpr Index mostCells = 300;
/// The spread of the logits of a row's memberships. More makes the field follow single cells, and less a plane.
constexpr float cellSharpness = 2.2F;

/// One member's first rows, and then those that have known pairs.
struct Learner
{
    Member *member;
    bool moves;
    Matrix vectors = {};
    Chain description = {}; ///< Of one that moves: into what the linear map takes.
    Matrix described = {};
    Chain map = {};
    Matrix shared = {};
};

Chain descriptionOf(const Member &member, bool shrinksOutsized)
{
    const Recipe normalising{"", {stageSpec(stage::Normalise{.shrinksOutsized = shrinksOutsized})}};
    Chain chain = untrainedMapping({member.set, member.set, {}}, normalising).source;
    // Re-weighting learns its matches by heart unless they far outnumber the dimensions.
    const Index width = std::clamp<Index>(std::ssize(member.training) / 12, 50, manyDimensions);
    if (member.set->dimensions() > width) {
        const Matrix rows = transformed(member.vectorsOf(member.firstRows(4000)), chain);
        chain.push_back(Transform::linear(principalAxes(rows, width).vectors));
    }
    return chain;
}

class JointSelfLearning
{
public:
    JointSelfLearning(std::vector<Learner> learners, const Members &members, const PairsOfCouples &known,
                      bool shrinksOutsized)
        : m_learners(std::move(learners))
    {
        std::vector<Indices> rows;
        rows.reserve(m_learners.size());
        for (const Learner &learner : m_learners)
            rows.push_back(learner.member->firstRows(rowsOfRounds.back()));
        for (const Couple &couple : couples(0, m_learners.size())) {
            const auto placeOf = [&](size_t learner) -> size_t { return m_learners[learner].member - members.data(); };
            const RowPairs pairs = problemBetween(members, placeOf(couple.first), placeOf(couple.second), known).pairs;
            for (const Index pair : evenlySpaced(std::ssize(pairs), mostKnownPairs)) {
                m_known[couple].push_back({std::ssize(rows[couple.first]), std::ssize(rows[couple.second])});
                rows[couple.first].push_back(pairs[pair].source);
                rows[couple.second].push_back(pairs[pair].target);
            }
        }
        for (size_t place = 0; place < rows.size(); ++place) {
            Learner &learner = m_learners[place];
            learner.vectors = learner.member->vectorsOf(rows[place]);
            learner.shared = transformed(learner.vectors, learner.member->into);
            if (learner.moves) {
                learner.description = descriptionOf(*learner.member, shrinksOutsized);
                learner.described = transformed(learner.vectors, learner.description);
            }
        }
    }

    void run(Random &random, JoinSteps &steps)
    {
        for (size_t round = 0; round < rowsOfRounds.size(); ++round) {
            const double agreement = match(round);
            if (anyIsFixed())
                fitIntoFixedSpace();
            else
                fitTogether(round + 1 < rowsOfRounds.size() ? whileMatching : atTheEnd);
            steps.step(static_cast<double>(round + 1) / (rowsOfRounds.size() + 1), {{"Agreement", agreement}});
        }
        bend(random);
        std::vector<Chain> backs(m_learners.size());
        parallelFor(std::ssize(backs), [&](Index learner, int) {
            if (m_learners[learner].moves) {
                const BySide<Matrix> rows = matchedRows(learner, &Learner::vectors);
                backs[learner] = matchingChain(rows.target, rows.source);
            }
        });
        for (size_t place = 0; place < backs.size(); ++place) {
            if (const Learner &learner = m_learners[place]; learner.moves) {
                learner.member->into = followedBy(learner.description, learner.map);
                learner.member->back = std::move(backs[place]);
            }
        }
    }

private:
    static constexpr Index mostKnownPairs = 4000;

    static Chain matchingChain(const Matrix &x, const Matrix &y)
    {
        return {Transform::shift(-meanRow(x)),
                Transform::linear(covarianceMatching(Moments::of(centred(x), centred(y)))),
                Transform::shift(meanRow(y))};
    }

    bool anyIsFixed() const { return !std::ranges::all_of(m_learners, &Learner::moves); }

    /// With all in a ring, each learner and those that stand at `count` distances from it, after the first `skipped`.
    /// Near and far ones alternate, so that no two learners are many matches apart.
    std::vector<Couple> couples(size_t skipped, size_t count) const
    {
        const size_t size = m_learners.size();
        size_t stride = std::max<size_t>(1, size / 6);
        while (std::gcd(stride, size / 2) > 1)
            ++stride;
        std::vector<Couple> all;
        for (size_t step = skipped; step < skipped + std::min(count, size / 2); ++step) {
            for (size_t first = 0; first < size; ++first) {
                const size_t second = (first + 1 + step * stride % (size / 2)) % size;
                const Couple couple = std::minmax(first, second);
                if ((m_learners[first].moves || m_learners[second].moves) && std::ranges::count(all, couple) == 0)
                    all.push_back(couple);
            }
        }
        return all;
    }

    /// Each round matches a learner with four others. The matches of other couples stay. Returns the mean agreement.
    double match(size_t round)
    {
        std::vector<Matrix> rows;
        rows.reserve(m_learners.size());
        for (const Learner &learner : m_learners) {
            const Index count = std::min(rowsOfRounds.at(round), std::ssize(learner.member->training));
            rows.push_back(unitRows(learner.shared.topRows(count)));
        }
        const std::vector<Couple> chosen = couples(2 * round, 2);
        double sum = 0;
        for (const Couple &couple : chosen) {
            const Matching matching(rows[couple.first], rows[couple.second]);
            RowPairs &pairs = m_pairs[couple] = matching.mutual();
            if (const auto known = m_known.find(couple); known != m_known.end())
                pairs.insert(pairs.end(), known->second.begin(), known->second.end());
            sum += matching.agreement();
        }
        m_pairs.insert(m_known.begin(), m_known.end());
        return sum / static_cast<double>(chosen.size());
    }

    /// Over all of a learner's pairs: its own rows, and their partners in the shared space.
    BySide<Matrix> matchedRows(size_t learner, Matrix Learner::*own) const
    {
        BySide<std::vector<Matrix>> blocks;
        for (const auto &[couple, pairs] : m_pairs) {
            if (couple.first != learner && couple.second != learner)
                continue;
            const RowPairs fromOwn = couple.first == learner ? pairs : swapped(pairs);
            blocks.source.push_back(gather(m_learners[learner].*own, sourceRows(fromOwn)));
            blocks.target.push_back(
                gather(m_learners[couple.first + couple.second - learner].shared, targetRows(fromOwn)));
        }
        return {stacked(blocks.source), stacked(blocks.target)};
    }

    void fitTogether(const Reweighting &settings)
    {
        JointMoments moments(m_learners.size());
        for (const auto &[couple, pairs] : m_pairs) {
            moments.add(couple.first, couple.second,
                        Moments::of(gather(m_learners[couple.first].described, sourceRows(pairs)),
                                    gather(m_learners[couple.second].described, targetRows(pairs))),
                        static_cast<double>(pairs.size()));
        }
        // Directions that only one member has are of no use.
        Indices widths(m_learners.size());
        std::ranges::transform(moments.own, widths.begin(), &Matrix::rows);
        std::ranges::sort(widths, std::greater());
        std::vector<Matrix> maps = generalisedProcrustes(moments, widths[1], settings);
        for (size_t place = 0; place < maps.size(); ++place) {
            Learner &learner = m_learners[place];
            learner.map = {Transform::linear(std::move(maps[place])), Transform::unit()};
            learner.shared = transformed(learner.described, learner.map);
        }
    }

    void fitIntoFixedSpace()
    {
        for (size_t place = 0; place < m_learners.size(); ++place) {
            if (Learner &learner = m_learners[place]; learner.moves) {
                const BySide<Matrix> rows = matchedRows(place, &Learner::described);
                learner.map = matchingChain(rows.source, rows.target);
                learner.shared = transformed(learner.described, learner.map);
            }
        }
    }

    /// What no linear map can do: a smooth field moves each region of a member toward where its matches lie. They are
    /// of several other members, so their own quirks cancel.
    void bend(Random &random)
    {
        std::vector<Matrix> samples;
        Index fewestMatches = mostCells * matchesPerCell;
        for (size_t place = 0; place < m_learners.size(); ++place) {
            samples.emplace_back(leading(m_learners[place].shared, 4000));
            Index matches = 0;
            for (const auto &[couple, pairs] : m_pairs)
                matches += couple.first == place || couple.second == place ? std::ssize(pairs) : 0;
            fewestMatches = m_learners[place].moves ? std::min(fewestMatches, matches) : fewestMatches;
        }
        const Index count = fewestMatches / matchesPerCell;
        if (count < 2)
            return;
        const Matrix pooled = stacked(samples);
        const Matrix offsets = centred(gather(pooled, random.sample(pooled.rows(), 20 * count)));
        Matrix centres = kMeans(unitRows(offsets), count, random, {.spherical = true}).centres;
        centres *= cellSharpness
            / std::max(std::sqrt(productABt(leading(offsets, 500), centres).array().square().mean()), 1e-12F);
        Matrix cells(centres.rows(), centres.cols() + 1);
        cells << centres, -centres * meanRow(pooled).transpose();

        // Those that move too come part of the way.
        const auto others = static_cast<float>(m_learners.size() - 1);
        const float share = anyIsFixed() ? 1 : others / (others + 1);
        parallelFor(std::ssize(m_learners), [&](Index learner, int) {
            if (!m_learners[learner].moves)
                return;
            const BySide<Matrix> rows = matchedRows(learner, &Learner::shared);
            Matrix values = Matrix::Zero(2 * cells.rows(), cells.cols());
            values.topRows(cells.rows()) = cells;
            values.bottomLeftCorner(cells.rows(), centres.cols()) =
                share * leastSquares(memberships(rows.source, cells), rows.target - rows.source, 0.3);
            m_learners[learner].map.push_back({Transform::Kind::Field, std::move(values)});
        });
        for (Learner &learner : m_learners) {
            if (learner.moves)
                learner.shared = transformed(learner.shared, {learner.map.back()});
        }
    }

    std::vector<Learner> m_learners;
    PairsOfCouples m_known; ///< Of learners and of their rows, like the next.
    PairsOfCouples m_pairs;
};

} // namespace

void refineByMatches(Members &members, const std::vector<size_t> &moving, const std::vector<size_t> &fixed,
                     const PairsOfCouples &known, bool shrinksOutsized, Random &random, JoinSteps &steps)
{
    std::vector<Learner> learners;
    learners.reserve(moving.size() + fixed.size());
    for (const size_t member : moving)
        learners.push_back({&members[member], true});
    for (const size_t member : fixed)
        learners.push_back({&members[member], false});
    std::ranges::sort(learners, {}, [](const Learner &learner) { return learner.member->name; });
    JointSelfLearning(std::move(learners), members, known, shrinksOutsized).run(random, steps);
}

} // namespace alignscope

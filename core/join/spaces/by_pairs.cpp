#include "core/join/spaces/by_pairs.h"

#include "core/align/stages/correlate.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/estimate/cca.h"

#include "core/estimate/many_sets.h"
#include "core/estimate/regression.h"
#include "core/join/spaces/descriptions.h"
#include "core/join/spaces/paired_rows.h"
#include "core/retrieve/partner_ranks.h"

#include <algorithm>

namespace alignscope {
namespace {

/// Beyond this, the unpaired rows add nothing to the pairs.
constexpr Index mostPairsForMmd = 300;
constexpr Index roundsOfMmd = 4;
/// MMD between two members weighs as much as this many pairs, and so do a link's own matches.
constexpr double pairsWorthOfGuesses = 100;
/// The components of all members together. The work grows with their square.
constexpr Index mostComponentsInAll = 3000;
/// As in the stage `cca`: a few directions may be all that correlate, and then a row's length counts too.
constexpr float liftingHeight = 0.7F;

/// One way to describe all members.
struct Family
{
    std::string name;
    std::vector<Chain> descriptions = {};
    std::vector<Matrix> paired = {};
    std::vector<Matrix> samples = {};
    std::vector<Clusters> clusters = {}; ///< Empty without MMD.
};

struct Contender
{
    std::string name;
    std::vector<Chain> chains;
    std::vector<Eigen::ArrayXf> shares;

    double foscttm() const
    {
        double sum = 0;
        for (const Eigen::ArrayXf &own : shares)
            sum += own.size() > 0 ? own.mean() : 0.5;
        return sum / static_cast<double>(shares.size());
    }
};

/// The nearest sequence that never rises, by pooling adjacent violators.
Vector neverRising(Vector values)
{
    for (Index end = 1; end < values.size(); ++end) {
        for (Index first = end; first > 0 && values[first - 1] < values[first]; --first)
            values.segment(first - 1, end - first + 2).setConstant(values.segment(first - 1, end - first + 2).mean());
    }
    return values;
}

Matrix liftedDirections(const Matrix &rows)
{
    Matrix lifted(rows.rows(), rows.cols() + 1);
    lifted << rows, Vector::Constant(rows.rows(), liftingHeight);
    return unitRows(std::move(lifted));
}

class PairedJoin
{
public:
    PairedJoin(const Members &members, const std::vector<Correspondence> &all) : m_members(members), m_rows(all)
    {
        std::vector<float> counts;
        for (const Correspondence &some : all) {
            if (!some.isGuessed)
                counts.push_back(static_cast<float>(some.pairs.size()));
        }
        m_pairs = medianOf(Eigen::Map<Vector>(counts.data(), std::ssize(counts)));
        m_partners = 2 * static_cast<float>(counts.size()) / static_cast<float>(sets());
    }

    const PairedRows &rows() const { return m_rows; }
    bool wantsMmd() const { return m_pairs < mostPairsForMmd; }

    /// Each member by its best description of that kind.
    Family described(bool byKernel, Index seed) const
    {
        Family family{byKernel ? "kernel-cca" : "cca", std::vector<Chain>(sets())};
        const Index count =
            std::clamp<Index>(mostComponentsInAll / static_cast<Index>(sets()), 24, byKernel ? 128 : 300);
        parallelFor(std::ssize(family.descriptions), [&](Index set, int) {
            std::vector<Indices> rows;
            std::vector<Matrix> partners;
            for (const Correspondence &some : m_rows.all) {
                const bool isSource = some.couple.first == static_cast<size_t>(set);
                if (some.isGuessed || rows.size() == 3 || (!isSource && some.couple.second != static_cast<size_t>(set)))
                    continue;
                const RowPairs pairs = isSource ? some.pairs : swapped(some.pairs);
                const size_t partner = isSource ? some.couple.second : some.couple.first;
                rows.push_back(inMember(set, sourceRows(pairs)));
                partners.push_back(bothSummaries(member(partner).vectorsOf(inMember(partner, targetRows(pairs)))));
            }
            family.descriptions[set] =
                bestDescription(member(set), byKernel, count, rows, partners, Random(seed + set));
        });
        return family;
    }

    /// MMD takes the members to have the same shares, and then all rows know the centre better than the pairs do.
    Family prepared(Family family, bool withMmd, Random &random) const
    {
        constexpr Index widthForMmd = 56;
        family.name += withMmd ? "-mmd" : "";
        for (size_t set = 0; set < sets(); ++set) {
            Chain &chain = family.descriptions[set];
            const Matrix vectors = member(set).vectorsOf(m_rows.rows[set]);
            const Index width = outputWidth(chain, vectors.cols());
            chain = followedBy(chain,
                               {withMmd ? Transform::linear(Matrix::Identity(width, std::min(width, widthForMmd)))
                                        : Transform::shift(-meanRow(transformed(vectors, chain)))});
            family.paired.push_back(transformed(vectors, chain));
            const Matrix sample = transformed(member(set).vectorsOf(member(set).firstRows(4000)), chain);
            family.samples.push_back(gather(sample, evenlySpaced(sample.rows(), 400)));
            if (withMmd)
                family.clusters.push_back(kMeans(sample, stage::clustersForMmd, random, {.rounds = 6}));
        }
        return family;
    }

    /// Tries each ridge on all folds, with the directions weighed in several ways, and returns the best.
    Contender best(const Family &family) const
    {
        std::vector<JointMoments> moments(PairedRows::folds + 1, JointMoments(sets()));
        parallelFor(std::ssize(moments),
                    [&](Index fold, int) { addPairs(family, static_cast<int>(fold), moments[fold]); });
        Contender winner{family.name, {}, {}};
        for (const double ridge : family.clusters.empty() ? std::vector{0.2, 0.04, 1.0} : std::vector{0.2, 0.05}) {
            std::vector<std::vector<Matrix>> maps(moments.size());
            parallelFor(std::ssize(maps),
                        [&](Index fold, int) { maps[fold] = solved(family, moments[fold], ridge / m_pairs); });
            const Eigen::ArrayXf correlations = heldOutCorrelations(family, maps);
            // For Gaussian noise, a row is best told from its partners' mean under the first of these weights.
            const Eigen::ArrayXf likelihood =
                (correlations / (correlations * (1 - correlations) + (1 - correlations) / m_partners)).sqrt();
            for (const float stress : {0.0F, 0.75F, 1.5F}) {
                const Vector weights = likelihood * correlations.pow(stress);
                Contender contender{family.name, {}, heldOutShares(family, maps, weights)};
                if (winner.chains.empty() || contender.foscttm() < winner.foscttm()) {
                    contender.chains = chainsOf(family, maps.back(), weights);
                    winner = std::move(contender);
                }
            }
        }
        return winner;
    }

private:
    size_t sets() const { return m_rows.members.size(); }
    const Member &member(size_t set) const { return m_members[m_rows.members[set]]; }

    Indices inMember(size_t set, Indices rows) const
    {
        for (Index &row : rows)
            row = m_rows.rows[set][row];
        return rows;
    }

    void addPairs(const Family &family, int fold, JointMoments &moments) const
    {
        for (const Correspondence &some : m_rows.all) {
            const auto [first, second] = some.couple;
            RowPairs pairs = m_rows.pairsWithout(some, fold);
            // One pair alone cannot be left out.
            pairs = pairs.empty() ? some.pairs : pairs;
            const auto count = static_cast<double>(pairs.size());
            moments.add(first, second,
                        Moments::of(gather(family.paired[first], sourceRows(pairs)),
                                    gather(family.paired[second], targetRows(pairs))),
                        count, some.isGuessed ? std::min(1.0, 2 * pairsWorthOfGuesses / count) : 1);
        }
    }

    /// Each direction has a variance of 1 over all members.
    std::vector<Matrix> solved(const Family &family, const JointMoments &ofPairs, double ridge) const
    {
        const Index widest = std::ranges::max(family.paired, {}, &Matrix::cols).cols();
        const Index width = std::min(widest, std::clamp<Index>(std::lround(m_pairs / 8), 48, 256));
        SharedDirections directions = generalisedCca(ofPairs, width, ridge);
        for (Index round = 0; !family.clusters.empty() && round < roundsOfMmd; ++round) {
            const Vector stress = directions.correlations.array().pow(3.5F);
            JointMoments moments = ofPairs;
            for (const auto &[couple, cross] : ofPairs.cross) {
                const auto [a, b] = couple;
                if (a < b)
                    moments.add(a, b,
                                coupledMoments({family.clusters[a], family.clusters[b]},
                                               {directions.maps[a] * stress.asDiagonal(),
                                                directions.maps[b] * stress.asDiagonal()}),
                                1, std::min<double>(m_pairs, pairsWorthOfGuesses));
            }
            directions = generalisedCca(moments, width, ridge);
        }
        RowVector variances = RowVector::Zero(directions.correlations.size());
        for (size_t set = 0; set < sets(); ++set)
            variances +=
                product(family.samples[set], directions.maps[set]).colwise().squaredNorm() / family.samples[set].rows();
        for (Matrix &map : directions.maps)
            map.array().rowwise() /= (variances.array() + 1e-6F * variances.maxCoeff() + 1e-30F).sqrt();
        return std::move(directions.maps);
    }

    /// Calls body(first set, second set, pair) for the pairs of which both rows are in that fold.
    template <typename Body>
    void forPairsOf(int fold, const Body &body) const
    {
        for (const Correspondence &some : m_rows.all) {
            const auto [first, second] = some.couple;
            for (const RowPair &pair : some.pairs) {
                if (!some.isGuessed && m_rows.foldOfRow[first][pair.source] == fold
                    && m_rows.foldOfRow[second][pair.target] == fold)
                    body(first, second, pair);
            }
        }
    }

    static std::vector<Matrix> mapped(const std::vector<Matrix> &rows, const std::vector<Matrix> &maps)
    {
        std::vector<Matrix> all(rows.size());
        std::ranges::transform(rows, maps, all.begin(),
                               [](const Matrix &one, const Matrix &map) { return product(one, map); });
        return all;
    }

    /// On its own pairs, even a direction of pure noise seems to correlate.
    Eigen::ArrayXf heldOutCorrelations(const Family &family, const std::vector<std::vector<Matrix>> &maps) const
    {
        RowVector products = RowVector::Zero(maps.front().front().cols());
        RowVector squares = RowVector::Constant(products.size(), 1e-30F);
        float pairs = 1;
        for (int fold = 0; fold < PairedRows::folds; ++fold) {
            const std::vector<Matrix> rows = mapped(family.paired, maps[fold]);
            forPairsOf(fold, [&](size_t first, size_t second, const RowPair &pair) {
                ++pairs;
                products += 2 * rows[first].row(pair.source).cwiseProduct(rows[second].row(pair.target));
                squares += rows[first].row(pair.source).cwiseAbs2() + rows[second].row(pair.target).cwiseAbs2();
            });
        }
        const float byChance = 2 / std::sqrt(pairs);
        Eigen::ArrayXf correlations = ((neverRising(products.cwiseQuotient(squares).transpose()).array() - byChance)
                                       / (1 - std::min(byChance, 0.5F)))
                                          .max(0)
                                          .min(0.98F);
        correlations[0] = std::max(correlations[0], 0.01F);
        return correlations;
    }

    /// With the directions weighed, and each member at a mean squared length of 1.
    static std::vector<Matrix> weighed(const Family &family, std::vector<Matrix> maps, const Vector &weights)
    {
        const Index width = (weights.array() > 0).count();
        for (size_t set = 0; set < maps.size(); ++set) {
            maps[set] = (maps[set] * weights.asDiagonal()).leftCols(width).eval();
            maps[set] /= std::sqrt(product(family.samples[set], maps[set]).rowwise().squaredNorm().mean()) + 1e-30F;
        }
        return maps;
    }

    std::vector<Eigen::ArrayXf> heldOutShares(const Family &family, const std::vector<std::vector<Matrix>> &maps,
                                              const Vector &weights) const
    {
        std::vector shares(sets(), std::vector<Matrix>(PairedRows::folds, Matrix(0, 1)));
        parallelFor(PairedRows::folds, [&](Index fold, int) {
            const std::vector<Matrix> ofFold = weighed(family, maps[fold], weights);
            const std::vector<Matrix> rows = mapped(family.paired, ofFold);
            std::vector<PartnerMeans> means(sets());
            forPairsOf(static_cast<int>(fold), [&](size_t first, size_t second, const RowPair &pair) {
                means[first].add(pair.source, rows[second].row(pair.target));
                means[second].add(pair.target, rows[first].row(pair.source));
            });
            for (size_t set = 0; set < sets(); ++set) {
                if (const auto [own, partners] = means[set].result(); !own.empty())
                    shares[set][fold] =
                        sharesNearer(liftedDirections(partners), liftedDirections(gather(rows[set], own)),
                                     liftedDirections(product(family.samples[set], ofFold[set])));
            }
        });
        std::vector<Eigen::ArrayXf> all;
        all.reserve(sets());
        for (const std::vector<Matrix> &own : shares)
            all.emplace_back(stacked(own).col(0));
        return all;
    }

    static std::vector<Chain> chainsOf(const Family &family, const std::vector<Matrix> &maps, const Vector &weights)
    {
        std::vector<Chain> chains;
        for (const Matrix &map : weighed(family, maps, weights)) {
            const Index width = map.cols();
            chains.push_back(followedBy(family.descriptions[chains.size()],
                                        {Transform::linear(map * Matrix::Identity(width, width + 1)),
                                         Transform::shift(liftingHeight * RowVector::Unit(width + 1, width))}));
        }
        return chains;
    }

    const Members &m_members;
    PairedRows m_rows;
    float m_pairs = 0; ///< Of a typical couple.
    float m_partners = 0; ///< Of a typical member.
};

} // namespace

JoinedByPairs joinByPairs(Members &members, const std::vector<Correspondence> &all, Random &random, JoinSteps &steps)
{
    const PairedJoin join(members, all);
    std::vector<Contender> contenders;
    for (const bool byKernel : {false, true}) {
        const Family family = join.described(byKernel, random.below(1 << 30));
        for (const bool withMmd : {false, true}) {
            if (!withMmd || join.wantsMmd())
                contenders.push_back(join.best(join.prepared(family, withMmd, random)));
            steps.step((byKernel ? 0.5 : 0) + (withMmd ? 0.45 : 0.2));
        }
    }
    const Contender &winner = *std::ranges::min_element(contenders, {}, &Contender::foscttm);
    JoinedByPairs result;
    for (const Contender &contender : contenders)
        result.candidates.push_back(
            {contender.name, CandidateScore::Measure::Foscttm, contender.foscttm(), &contender == &winner});

    Members joined = members;
    const std::vector<size_t> &placed = join.rows().members;
    for (size_t set = 0; set < placed.size(); ++set) {
        joined[placed[set]].into = winner.chains[set];
        result.shares[placed[set]] = winner.shares[set];
    }
    for (const size_t member : placed) {
        const auto [rows, partners] = placedPartners(joined, member, all, [](size_t) { return true; });
        joined[member].back = ridgeRegression(partners, joined[member].vectorsOf(rows));
    }
    members = std::move(joined);
    return result;
}

std::pair<Indices, Matrix> placedPartners(const Members &members, size_t member, const std::vector<Correspondence> &all,
                                          const std::function<bool(size_t)> &test)
{
    PartnerMeans means;
    for (const Correspondence &some : all) {
        const auto [first, second] = some.couple;
        const size_t partner = first == member ? second : first;
        if ((first != member && second != member) || !test(partner))
            continue;
        const RowPairs pairs = first == member ? some.pairs : swapped(some.pairs);
        const Matrix rows = transformed(members[partner].vectorsOf(targetRows(pairs)), members[partner].into);
        for (Index place = 0; place < rows.rows(); ++place)
            means.add(pairs[place].source, rows.row(place));
    }
    return means.result();
}

} // namespace alignscope

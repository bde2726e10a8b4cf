#include "core/learn/field.h"

#include "core/compute/decompose.h"
#include "core/compute/k_means.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/triangular.h"

#include <algorithm>
#include <map>
#include <set>

namespace alignscope {
namespace {

/// Rows that one step draws. More make a step less noisy, at a cost that grows with their product.
constexpr Index ownRows = 600;
constexpr Index otherRows = 1200;
/// A part is summed up by this many rows, so that only applying its field grows with the data.
constexpr Index mostPartRows = 3000;
constexpr Index rowsPerCell = 30;

// Each displacement is held back as if that share of its rows asked to stay. Along a direction in which a kind is drawn
// out, a move cannot be told from other proportions within the kind, and the pull is so weak there that this wins.
constexpr float shiftRestraint = 0.04F;
constexpr float cellRestraint = 0.05F;
/// A row without a counterpart asks to stay with this weight, so that a few rows that match do not drag the rest along.
/// It waits for the first shift, which may bring it one.
constexpr float weightOfStaying = 0.25F;

/// Up to `count` rows at random, of which those with a group make up half if there are enough.
Indices drawRows(Index rows, const RowGroups &groups, Index count, Random &random)
{
    Indices order = random.sample(rows, groups.empty() ? count : rows);
    Index taken = 0;
    for (Index place = 0; !groups.empty() && place < rows && taken < count / 2; ++place) {
        if (groups[order[place]] != noGroup)
            std::swap(order[place], order[taken++]);
    }
    order.resize(std::min(count, rows));
    return order;
}

RowGroups groupsAt(const RowGroups &groups, const Indices &rows)
{
    RowGroups chosen(rows.size(), noGroup);
    for (size_t place = 0; !groups.empty() && place < rows.size(); ++place)
        chosen[place] = groups[rows[place]];
    return chosen;
}

/// Soft cells around k-means centres, in which rows move alike.
struct Cells
{
    Cells() = default;
    Cells(const Matrix &rows, Index count, Random &random) : origin(meanRow(rows))
    {
        // The softmax of −sharpness · ‖x − c‖², in which ‖x‖² cancels.
        const auto sharpness = static_cast<float>(2 / neighbourhoodSize(rows));
        const Matrix centres = kMeans(rows.rowwise() - origin, count, random).centres;
        terms.resize(centres.rows(), centres.cols() + 1);
        terms << 2 * sharpness * centres, -sharpness * centres.rowwise().squaredNorm();
    }

    /// A constant, and then each row's memberships.
    Matrix featuresOf(const Matrix &rows) const
    {
        Matrix features = Matrix::Ones(rows.rows(), 1 + terms.rows());
        if (terms.rows() > 0)
            features.rightCols(terms.rows()) = memberships(rows.rowwise() - origin, terms);
        return features;
    }

    /// The same cells for rows in all features, of which these cells saw the components.
    Cells inAllFeatures(const FieldSpace &space) const
    {
        if (terms.rows() == 0)
            return {};
        Cells all;
        all.origin = space.expanded(origin) + space.centre;
        all.terms.resize(terms.rows(), space.centre.size() + 1);
        all.terms << space.expanded(terms.leftCols(origin.size())), terms.rightCols(1);
        return all;
    }

    /// `moves` has a row for each feature.
    Chain chain(const Matrix &moves) const
    {
        const Index count = terms.rows();
        if (count == 0)
            return {Transform::shift(moves.row(0))};
        Matrix values(2 * count, terms.cols());
        values << terms, moves.bottomRows(count), Vector::Zero(count);
        return {Transform::shift(-origin),
                {Transform::Kind::Field, std::move(values)},
                Transform::shift(origin + moves.row(0))};
    }

    RowVector origin;
    Matrix terms;
};

Index cellsFor(Index rows, Index most)
{
    const Index cells = std::min(most, rows / rowsPerCell);
    return cells > 1 ? cells : 0;
}

/// Rows with their groups.
struct Draw
{
    Matrix rows;
    RowGroups groups;
};

/// One part while it trains. Places are in the FieldSpace.
struct MovingPart
{
    const FieldPart *given = nullptr;
    Draw sample;
    Cells cells;
    Matrix features;
    Matrix pairFeatures;
    Matrix pairOffsets; ///< From each paired row to its partner.
    RowVector start;
    Matrix moves; ///< Beyond the start.

    Matrix placesOf(const Indices &rows) const
    {
        return (gather(sample.rows, rows) + product(gather(features, rows), moves)).rowwise() + start;
    }

    Draw draw(const Indices &rows) const { return {placesOf(rows), groupsAt(sample.groups, rows)}; }

    Chain chain(const FieldSpace &space) const
    {
        Matrix all = moves;
        all.row(0) += start;
        return given->moves ? cells.inAllFeatures(space).chain(space.expanded(all)) : Chain();
    }
};

/// The mean offset from the part's groups to the same groups of the other parts, of which those that move come to meet
/// it. Zero if it shares none.
RowVector offsetOfGroups(const std::vector<MovingPart> &parts, const MovingPart &own)
{
    struct Sum
    {
        RowVector rows;
        float count = 0;
    };
    const bool anyFixed = std::ranges::any_of(parts, [](const MovingPart &part) { return !part.given->moves; });
    std::map<std::int32_t, Sum> ofOwn;
    std::map<std::int32_t, Sum> ofAll;
    for (const MovingPart &part : parts) {
        for (Index row = 0; row < std::ssize(part.sample.groups); ++row) {
            const auto addTo = [&](std::map<std::int32_t, Sum> &sums) {
                Sum &sum = sums[part.sample.groups[row]];
                sum.rows =
                    sum.count++ == 0 ? RowVector(part.sample.rows.row(row)) : sum.rows + part.sample.rows.row(row);
            };
            if (&part == &own)
                addTo(ofOwn);
            if (!anyFixed || !part.given->moves)
                addTo(ofAll);
        }
    }
    Sum offset{RowVector::Zero(own.sample.rows.cols())};
    for (const auto &[group, sum] : ofOwn) {
        const Sum &all = ofAll[group];
        if (const float weight = std::min(sum.count, all.count - (anyFixed ? 0 : sum.count));
            group != noGroup && weight > 0) {
            offset.rows += weight * (all.rows / all.count - sum.rows / sum.count);
            offset.count += weight;
        }
    }
    return offset.rows / std::max(offset.count, 1.0F);
}

std::vector<MovingPart> prepareParts(const std::vector<FieldPart> &given, const FieldSpace &space, Index cells,
                                     Random &random)
{
    std::vector<MovingPart> parts(given.size());
    for (size_t place = 0; place < given.size(); ++place) {
        const FieldPart &from = given[place];
        MovingPart &part = parts[place];
        const Indices chosen = drawRows(from.rows.rows(), from.groups, mostPartRows, random);
        const Matrix rows = space.placed(gather(from.rows, chosen));
        part.given = &from;
        part.sample = {rows, from.groups.empty() ? RowGroups() : groupsAt(from.groups, chosen)};
        if (const Index count = from.moves ? cellsFor(rows.rows(), cells) : 0; count > 0)
            part.cells = Cells(rows, count, random);
        part.features = part.cells.featuresOf(rows);
        part.moves = Matrix::Zero(part.features.cols(), rows.cols());
        if (from.pairedRows.rows() > 0) {
            const Matrix paired = space.placed(from.pairedRows);
            part.pairFeatures = part.cells.featuresOf(paired);
            part.pairOffsets = space.placed(from.partners) - paired;
        }
    }
    for (MovingPart &part : parts) {
        const FieldPart &from = *part.given;
        if (!from.moves)
            part.start = RowVector::Zero(part.sample.rows.cols());
        else if (from.start.size() > 0)
            part.start = space.placed(from.start + space.centre);
        else
            part.start = part.pairOffsets.rows() > 0 ? meanRow(part.pairOffsets) : offsetOfGroups(parts, part);
    }
    return parts;
}

/// Each part's share of the rows that `own` is compared with. Parts that stay have half, as the others must come to
/// them.
std::vector<double> sharesOfOthers(const std::vector<MovingPart> &parts, const MovingPart &own)
{
    std::array<double, 2> totals{};
    for (const MovingPart &part : parts)
        totals.at(part.given->moves ? 1 : 0) += &part == &own ? 0 : static_cast<double>(part.sample.rows.rows());
    const double kinds = totals[0] > 0 && totals[1] > 0 ? 2 : 1;
    std::vector<double> shares;
    shares.reserve(parts.size());
    for (const MovingPart &part : parts)
        shares.push_back(&part == &own ? 0
                                       : static_cast<double>(part.sample.rows.rows())
                                 / totals.at(part.given->moves ? 1 : 0) / kinds);
    return shares;
}

Draw drawOthers(const std::vector<MovingPart> &parts, const MovingPart &own, Random &random)
{
    const std::vector<double> shares = sharesOfOthers(parts, own);
    Draw all{Matrix(otherRows + std::ssize(parts), own.sample.rows.cols()), {}};
    for (size_t place = 0; place < parts.size(); ++place) {
        const Draw &sample = parts[place].sample;
        const auto count = static_cast<Index>(std::ceil(shares[place] * otherRows));
        if (count == 0)
            continue;
        const Draw some = parts[place].draw(drawRows(sample.rows.rows(), sample.groups, count, random));
        all.rows.middleRows(std::ssize(all.groups), some.rows.rows()) = some.rows;
        all.groups.insert(all.groups.end(), some.groups.begin(), some.groups.end());
    }
    all.rows.conservativeResize(std::ssize(all.groups), Eigen::NoChange);
    return all;
}

/// Where some rows ask to move, and how much each counts.
struct Requests
{
    Matrix moves;
    Eigen::ArrayXf weights;
    double imbalance = 0;
};

Requests requestsOf(const Draw &own, const Draw &others, double variance)
{
    const KernelMeans p = kernelMeans(own.rows, own.rows, variance, {true, own.groups, own.groups});
    const KernelMeans q = kernelMeans(own.rows, others.rows, variance, {false, own.groups, others.groups});
    const Eigen::ArrayXf ratio = (q.logDensity - p.logDensity).min(30).exp();
    // An isolated row's own kernel mean is that of one far neighbour.
    const Eigen::ArrayXf company = 1 / (1 + 0.1F * (medianOf(p.logDensity) - p.logDensity).min(30).exp());
    Requests requests{q.means - p.means, (ratio > leastCounterpart).select((3 * ratio).min(1), 0) * company,
                      ((1 - ratio) / (1 + ratio)).mean()};

    std::set<std::int32_t> shared(others.groups.begin(), others.groups.end());
    shared.erase(noGroup);
    const auto isShared = [&](std::int32_t group) { return shared.contains(group); };
    // However few they are, the rows whose group is known weigh half as much as all rows.
    const auto known = static_cast<float>(std::ranges::count_if(own.groups, isShared));
    for (Index row = 0; row < own.rows.rows(); ++row) {
        if (isShared(own.groups[row]))
            requests.weights[row] = company[row] * std::max(1.0F, static_cast<float>(own.rows.rows()) / 2 / known);
    }
    return requests;
}

/// The change of the part's moves that best meets the requests and its pairs, by weighted ridge regression.
Matrix bestChange(const MovingPart &part, const Matrix &features, const Requests &requests, float cellPrior,
                  float staying)
{
    const Matrix weighted = features.array().colwise() * requests.weights;
    Matrix gram = productAtB(weighted, features);
    Matrix wanted = productAtB(weighted, requests.moves);
    if (const Matrix &paired = part.pairFeatures; paired.rows() > 0) {
        const Matrix left = (part.pairOffsets - product(paired, part.moves)).rowwise() - part.start;
        gram += gramOfColumns(paired);
        wanted += productAtB(paired, left);
    }
    Vector restraint = (cellPrior + cellRestraint * features.colwise().sum().array()).transpose();
    restraint[0] = 1 + shiftRestraint * static_cast<float>(features.rows());
    restraint += staying * features.transpose() * (1 - requests.weights).max(0).matrix();
    gram.diagonal() += restraint;
    return solvePositive(gram, wanted - restraint.asDiagonal() * part.moves);
}

/// The share of the way that a part goes itself, since the others come to meet it.
float strideOf(const std::vector<MovingPart> &parts, const MovingPart &own)
{
    Index rows = 0;
    for (const MovingPart &part : parts) {
        if (!part.given->moves)
            return 1;
        rows += part.sample.rows.rows();
    }
    return 1 - static_cast<float>(own.sample.rows.rows()) / static_cast<float>(rows);
}

} // namespace

FieldSpace::FieldSpace(const std::vector<MatrixView> &parts)
{
    constexpr Index widestKept = 128;
    constexpr Index components = 64;
    const Index share = blockCount(mostPartRows, std::ssize(parts));
    std::vector<Matrix> samples(parts.size());
    std::ranges::transform(parts, samples.begin(),
                           [&](const MatrixView &part) { return gather(part, evenlySpaced(part.rows(), share)); });
    Matrix pooled = stacked(samples);
    centre = meanRow(pooled);
    if (pooled.cols() > widestKept)
        axes = principalAxes(centred(std::move(pooled)), components, 2).vectors;

    double rows = 0;
    for (const MatrixView &part : parts) {
        const auto weight = static_cast<double>(std::min(part.rows(), mostPartRows));
        variance += weight * neighbourhoodSize(placed(gather(part, evenlySpaced(part.rows(), ownRows))));
        rows += weight;
    }
    variance *= witnessVariance / rows;
}

Matrix FieldSpace::placed(const MatrixView &rows) const
{
    const Matrix offsets = rows.rowwise() - centre;
    return axes.size() > 0 ? product(offsets, axes) : offsets;
}

Matrix FieldSpace::expanded(const MatrixView &directions) const
{
    return axes.size() > 0 ? productABt(directions, axes) : Matrix(directions);
}

std::vector<Chain> trainFields(const std::vector<FieldPart> &given, const FieldSpace &space,
                               const FieldSettings &settings, Random &random, const FieldProgress &progress)
{
    std::vector<MovingPart> parts = prepareParts(given, space, settings.cells, random);
    const auto chains = [&] {
        std::vector<Chain> all(parts.size());
        std::ranges::transform(parts, all.begin(), [&](const MovingPart &part) { return part.chain(space); });
        return all;
    };

    for (Index step = 0; step < settings.steps; ++step) {
        const double along = static_cast<double>(step) / static_cast<double>(settings.steps);
        std::vector<Random> draws;
        std::generate_n(std::back_inserter(draws), parts.size(), [&] { return random.fork(); });
        std::vector<Matrix> changes(parts.size());
        Eigen::ArrayXd imbalances = Eigen::ArrayXd::Zero(std::ssize(parts));
        const auto ask = [&](Index place, int) {
            const MovingPart &part = parts[place];
            if (!part.given->moves)
                return;
            const Indices rows = drawRows(part.sample.rows.rows(), part.sample.groups, ownRows, draws[place]);
            const Requests requests =
                requestsOf(part.draw(rows), drawOthers(parts, part, draws[place]), space.variance);
            Matrix features = gather(part.features, rows);
            // What all cells have in common is found first, so that it reaches those without a counterpart too.
            if (along < shareForShift)
                features.rightCols(features.cols() - 1).setZero();
            changes[place] =
                bestChange(part, features, requests, settings.cellPrior, along < shareForShift ? 0 : weightOfStaying);
            imbalances[place] = requests.imbalance;
        };
        const auto moving = std::ranges::count_if(given, &FieldPart::moves);
        if (moving > 1)
            parallelFor(std::ssize(parts), ask);
        for (Index place = 0; moving == 1 && place < std::ssize(parts); ++place)
            ask(place, 0);
        // The last steps are shorter, which evens out the noise of the draws.
        const auto rate = static_cast<float>(std::min(1.0, 0.15 + 3 * (1 - along)));
        for (size_t place = 0; place < parts.size(); ++place) {
            if (parts[place].given->moves)
                parts[place].moves += rate * strideOf(parts, parts[place]) * changes[place];
        }
        if (progress)
            progress(static_cast<double>(step + 1) / static_cast<double>(settings.steps), chains(),
                     imbalances.sum() / static_cast<double>(moving));
    }
    return chains();
}

Chain inverseField(const MatrixView &rows, const Chain &field)
{
    if (field.size() <= 1)
        return field.empty() ? Chain() : Chain{Transform::shift(-field.front().values)};
    const Matrix before = gather(rows, evenlySpaced(rows.rows(), mostPartRows));
    const Matrix after = transformed(before, field);
    Cells cells;
    cells.origin = meanRow(after - before) - field[0].values;
    cells.terms = field[1].values.topRows(field[1].values.rows() / 2);
    const Matrix features = cells.featuresOf(after);
    Matrix gram = gramOfColumns(features);
    gram.diagonal().tail(cells.terms.rows()).array() += 0.1F;
    return cells.chain(solvePositive(gram, productAtB(features, before - after)));
}

} // namespace alignscope

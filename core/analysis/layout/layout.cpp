#include "core/analysis/layout/layout.h"

#include "core/analysis/layout/placing.h"
#include "core/analysis/layout/tsne.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"
#include "core/data/random.h"

namespace alignscope {
namespace {

/// The exaggeration is held at its first value, falls to its last, and stays there.
struct Schedule
{
    float first;
    float last;
    int holding;
    int falling;
    int settling;

    int steps() const { return holding + falling + settling; }
    float at(int step) const
    {
        const float fallen = std::clamp(static_cast<float>(step - holding) / static_cast<float>(falling), 0.0F, 1.0F);
        return first * std::pow(last / first, fallen);
    }
};

/// Shifted and scaled alike along both axes, so that they just fit within −1 and 1.
Matrix fittedToSquare(const Matrix &points)
{
    const RowVector low = points.colwise().minCoeff();
    const RowVector high = points.colwise().maxCoeff();
    return (points.rowwise() - (low + high) / 2) / std::max((high - low).maxCoeff() / 2, 1e-30F);
}

/// How many of the chosen rows are the set's first, without a gap.
Index unbrokenRows(const Indices &chosen)
{
    Index count = 0;
    while (count < std::ssize(chosen) && chosen[count] == count)
        ++count;
    return count;
}

/// Lays out `rows`: those of the source that are `chosen`, and then those of the target. It takes the progress to 90%.
Matrix descend(const Matrix &rows, const BySide<Indices> &chosen, Matrix start, const Schedule &schedule,
               const LayoutSettings &settings)
{
    constexpr int stepsBetweenLooks = 5;
    const auto goesOn = [&](const Matrix &points) {
        if (!settings.watch)
            return true;
        const Matrix fitted = fittedToSquare(points);
        return settings.watch({fitted.topRows(unbrokenRows(chosen.source)),
                               fitted.middleRows(std::ssize(chosen.source), unbrokenRows(chosen.target))});
    };
    // Equal rows would otherwise never part.
    start += 1e-3F * std::max(start.cwiseAbs().maxCoeff(), 1e-3F) * Random(settings.seed).normalMatrix(rows.rows(), 2);
    if (!goesOn(start) || rows.rows() < 2)
        return fittedToSquare(start);
    Tsne tsne(neighbourAffinities(rows), std::move(start));
    for (int step = 0; step < schedule.steps(); ++step) {
        tsne.step(schedule.at(step));
        WorkScope::current().report(0.2 + 0.7 * step / schedule.steps());
        if (step % stepsBetweenLooks == 0 && !goesOn(tsne.points()))
            break;
    }
    return fittedToSquare(tsne.points());
}

/// All rows of a side. The chosen ones are the anchors from `firstAnchor` on, and keep their points.
Matrix withFurtherRows(const MatrixView &all, const Indices &chosen, const Matrix &anchors, const Matrix &points,
                       Index firstAnchor)
{
    Matrix placed = all.rows() > std::ssize(chosen) ? placeAmong(all, anchors, points) : Matrix(all.rows(), 2);
    placed(chosen, Eigen::all) = points.middleRows(firstAnchor, std::ssize(chosen));
    return placed;
}

} // namespace

void requireFinite(const SpaceView &space)
{
    if (!space.sources.allFinite() || !space.targets.allFinite())
        throw Error("the map takes some rows to values that are not finite, so they cannot be laid out");
}

Chain intoOwnSpace(const MatrixView &vectors)
{
    const RowVector centre = meanRow(unitRows(gather(vectors, evenlySpaced(vectors.rows(), 5000))));
    return {Transform::unit(), Transform::shift(-centre), Transform::unit()};
}

Matrix layOutTarget(const MatrixView &vectors, const LayoutSettings &settings)
{
    const BySide<Indices> chosen{{}, representativeRows(vectors.rows(), settings.mostLaidOut)};
    const Chain own = intoOwnSpace(vectors);
    const Matrix rows = transformed(gather(vectors, chosen.target), own);
    // The principal components give the islands their rough places (Kobak and Berens 2019).
    const Matrix axes = principalAxes(centred(gather(rows, evenlySpaced(rows.rows(), 3000))), 2).vectors;
    Matrix start = Matrix::Zero(rows.rows(), 2);
    start.leftCols(axes.cols()) = 0.1F * product(rows, axes);
    // It ends exaggerated, as the flying points need islands to land on more than they need the finest detail.
    Matrix points =
        descend(rows, chosen, start, {.first = 8, .last = 2, .holding = 50, .falling = 50, .settling = 60}, settings);
    if (vectors.rows() == rows.rows())
        return points;
    const WorkScope &whole = WorkScope::current();
    const WorkScope rest(whole.stopToken(), [&](double fraction) { whole.report(0.9 + fraction / 10); });
    return withFurtherRows(transformed(vectors, own), chosen.target, rows, points, 0);
}

Layout layOutTogether(const SpaceView &space, const Matrix &targetAlone, const LayoutSettings &settings)
{
    requireFinite(space);
    const BySide<Indices> chosen{representativeRows(space.sources.rows(), settings.mostLaidOut),
                                 representativeRows(space.targets.rows(), settings.mostLaidOut)};
    const Index sources = std::ssize(chosen.source);
    const Index targets = std::ssize(chosen.target);
    Matrix rows(sources + targets, space.sources.cols());
    rows << gather(space.sources, chosen.source), gather(space.targets, chosen.target);

    const WorkScope &whole = WorkScope::current();
    Matrix start(rows.rows(), 2);
    start.bottomRows(targets) = gather(targetAlone, chosen.target);
    {
        const WorkScope unreported(whole.stopToken());
        start.topRows(sources) = placeAmong(rows.topRows(sources), rows.bottomRows(targets), start.bottomRows(targets));
    }
    // The exaggeration undoes that start wherever the source's true neighbours are elsewhere.
    const Schedule schedule{
        .first = 4, .last = 1.15F, .holding = 60, .falling = 60, .settling = rows.rows() > 10000 ? 130 : 400};
    const Matrix points = descend(rows, chosen, 10 * start, schedule, settings);

    Layout layout;
    for (const Side side : bothSides) {
        const bool isSource = side == Side::Source;
        const WorkScope rest(whole.stopToken(),
                             [&](double fraction) { whole.report((isSource ? 0.9 : 0.95) + fraction / 20); });
        layout[side] = withFurtherRows(isSource ? space.sources : space.targets, chosen[side], rows, points,
                                       isSource ? 0 : sources);
    }
    return layout;
}

} // namespace alignscope

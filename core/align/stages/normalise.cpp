#include "core/align/stages/normalise.h"

#include "core/align/outsized.h"
#include "core/align/run.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/estimate/features.h"

namespace alignscope::stage {
namespace {

WorkingSide normalised(WorkingSide side, Normalise::Steps steps)
{
    Matrix rows = *side.full;
    const auto training = rows.topRows(side.trainingRows);
    // Undoing a step puts back the mean, or the mean length. Undoing several comes to one factor and one offset.
    double factor = 1;
    RowVector offset = RowVector::Zero(rows.cols());
    const auto unit = [&] {
        WorkScope::current().checkpoint();
        factor *= meanLength(training);
        makeUnit(rows);
        side.normalisation.push_back(Transform::unit());
    };

    if (steps != Normalise::Steps::Centre)
        unit();
    if (steps != Normalise::Steps::Unit) {
        const RowVector mean = meanRow(training);
        offset = mean * static_cast<float>(factor);
        rows.rowwise() -= mean;
        side.normalisation.push_back(Transform::shift(-mean));
    }
    if (steps == Normalise::Steps::UnitCentreUnit) {
        unit();
        side.restoration->push_back(Transform::unit());
    }
    side.restoration->push_back(Transform::scale(factor));
    side.restoration->push_back(Transform::shift(offset));
    side.working = side.full = std::make_shared<const Matrix>(std::move(rows));
    return side;
}

WorkingSide lifted(WorkingSide side)
{
    const Chain steps = lifting(side.training());
    side.normalisation.insert(side.normalisation.end(), steps.begin(), steps.end());
    const Matrix &padding = steps[1].values;
    side.restoration = {Transform::linear(Matrix::Identity(padding.cols(), padding.rows()) / padding(0, 0)),
                        Transform::shift(-steps[0].values)};
    side.lifted = true;
    side.working = side.full = std::make_shared<const Matrix>(transformed(*side.full, steps));
    return side;
}

} // namespace

void Normalise::describe(OptionBinder &bind)
{
    bind.choice(
        steps, {"normalise", "Normalisation"}, {"unit-centre-unit", "unit-centre", "unit", "centre", "none", "lift"},
        "The steps, in order: unit scales each row to length 1, and centre subtracts the mean of the training "
        "rows. Lift centres a side, scales it as a whole, and adds a constant coordinate, so that cosines follow "
        "distances: it suits few dimensions.");
    bind.toggle(
        shrinksOutsized, {"tame", "Shrink outsized directions"},
        "First shrink any few directions along which a side spreads at least five times as far as along all others.");
}

double Normalise::cost(Shape &shape) const
{
    return 1000.0 * static_cast<double>(shape.rows * shape.width);
}

void Normalise::run(Run &run) const
{
    // A stop must leave both sides as they were.
    BySide<WorkingSide> sides{run.candidate.source, run.candidate.target};
    const BySide<Outsized> outsized = shrinksOutsized
        ? findOutsized({sides.source.top(sides.source.trainingRows), sides.target.top(sides.target.trainingRows)})
        : BySide<Outsized>();
    forBothSides([&](Side which) {
        WorkingSide &side = sides[which];
        if (outsized[which].hidesSignal) {
            side.normalisation = {outsized[which].scaling(-1)};
            side.working = side.full = std::make_shared<const Matrix>(transformed(*side.full, side.normalisation));
        }
        if (steps != Steps::None)
            side = steps == Steps::Lift ? lifted(side) : normalised(side, steps);
        if (outsized[which].hidesSignal)
            side.restoration->push_back(outsized[which].scaling(1));
    });
    for (const Side side : bothSides) {
        if (outsized[side].hidesSignal)
            run.warnings.push_back(concat(run.candidate.data->sides[side].set->name(), ": ",
                                          outsized[side].description(), ", so the fit scales that down first"));
    }
    run.candidate.source = std::move(sides.source);
    run.candidate.target = std::move(sides.target);
    run.candidate.setIdentity();
}

} // namespace alignscope::stage

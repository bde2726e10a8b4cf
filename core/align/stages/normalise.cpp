#include "core/align/stages/normalise.h"

#include "core/align/run.h"

#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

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
        side.restoration.push_back(Transform::unit());
    }
    side.restoration.push_back(Transform::scale(factor));
    side.restoration.push_back(Transform::shift(offset));
    side.working = side.full = std::make_shared<const Matrix>(std::move(rows));
    return side;
}

} // namespace

void Normalise::describe(OptionBinder &bind)
{
    bind.choice(steps, {"normalise", "Normalisation"}, {"unit-centre-unit", "unit-centre", "unit", "centre", "none"},
                "The steps, in order: unit scales each row to length 1, and centre subtracts the mean of the training "
                "rows.");
}

double Normalise::cost(Shape &shape) const
{
    return 1000.0 * static_cast<double>(shape.rows * shape.width);
}

void Normalise::run(Run &run) const
{
    if (steps == Steps::None)
        return;
    // A stop must leave both sides as they were.
    BySide<WorkingSide> sides;
    forBothSides([&](Side side) { sides[side] = normalised(run.state[side], steps); });
    run.state.source = std::move(sides.source);
    run.state.target = std::move(sides.target);
}

} // namespace alignscope::stage

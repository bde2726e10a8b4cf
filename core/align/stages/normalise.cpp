#include "core/align/stages/stage.h"

#include "core/compute/rows.h"

namespace alignscope {
namespace {

void normalise(WorkingSide &side, std::string_view steps)
{
    Matrix rows = *side.full;
    const auto training = rows.topRows(side.trainingRows);
    // Undoing a step puts back the mean, or the mean length. Undoing several comes to one factor and one offset.
    double factor = 1;
    RowVector offset = RowVector::Zero(rows.cols());
    const auto unit = [&] {
        factor *= meanLength(training);
        makeUnit(rows);
        side.normalisation.push_back(Transform::unit());
    };

    if (steps.starts_with("unit"))
        unit();
    if (steps.find("centre") != std::string_view::npos) {
        const RowVector mean = meanRow(training);
        offset = mean * static_cast<float>(factor);
        rows.rowwise() -= mean;
        side.normalisation.push_back(Transform::shift(-mean));
    }
    if (steps.ends_with("centre-unit")) {
        unit();
        side.restoration.push_back(Transform::unit());
    }
    side.restoration.push_back(Transform::scale(factor));
    side.restoration.push_back(Transform::shift(offset));
    side.working = side.full = std::make_shared<const Matrix>(std::move(rows));
}

} // namespace

StageType normaliseStage()
{
    StageType type;
    type.description = {
        "normalise",
        "Normalise",
        "Brings both sides to one scale and origin. It can only be the first stage.",
        {OptionSpec::choice("normalise", "Normalisation", {"unit-centre-unit", "unit-centre", "unit", "centre", "none"},
                            "The steps, in order: unit scales each row to length 1, and centre "
                            "subtracts the mean of the training rows.")}};
    type.cost = [](const Options &, const StageSpec &, Shape &shape) {
        return 1000.0 * static_cast<double>(shape.rows * shape.width);
    };
    type.run = [](Run &run, const Options &options, const StageSpec &) {
        if (const std::string &steps = options.choice("normalise"); steps != "none") {
            normalise(run.state.source, steps);
            normalise(run.state.target, steps);
        }
    };
    return type;
}

} // namespace alignscope

#pragma once

#include "core/align/stages/stage.h"

namespace alignscope::stage {

struct Normalise
{
    static constexpr StageInfo info{"normalise", "Normalise", StageRole::Normalises,
                                    "Brings both sides to one scale and origin. It can only be the first stage."};
    enum class Steps { UnitCentreUnit, UnitCentre, Unit, Centre, None, Lift };

    Steps steps = Steps::UnitCentreUnit;
    bool shrinksOutsized = false;

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

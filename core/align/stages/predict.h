#pragma once

#include "core/align/stages/stage.h"

namespace alignscope::stage {

struct Predict
{
    static constexpr StageInfo info{
        "predict", "Predict", StageRole::Finishes,
        "For sides that hold the same few items, as when a sample of an index was embedded again: kernel ridge "
        "regression with the kernel (cos + 2)², on the pairs and the mutual matches. The shared space becomes the "
        "target's own. It does nothing unless those cover most of the smaller side, and it predicts the ones that are "
        "set aside better than a rotation does."};

    double ridge = 0.1;

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

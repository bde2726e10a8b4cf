#pragma once

#include "core/align/stages/stage.h"

namespace alignscope::stage {

struct Resume
{
    static constexpr StageInfo info{
        "resume", "Resume", StageRole::Starts,
        "Goes on from an earlier map: the one that `fit --from` names, or the window's current one."};

    void describe(OptionBinder &) { }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

#pragma once

#include "core/align/stages/stage.h"

namespace alignscope::stage {

struct Resume
{
    static constexpr StageInfo info{
        "resume", "Resume", StageRole::Starts,
        "Goes on from an earlier map: the one that `fit --from` names, or the window's current one."};
    enum class From { Given, FirstCandidate };

    From from = From::Given;

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

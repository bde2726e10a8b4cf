#pragma once

#include "core/align/stages/stage.h"

namespace alignscope::stage {

struct Seed
{
    static constexpr StageInfo info{"seed", "Seed", StageRole::Starts, "Initialisation: makes a first orthogonal map."};
    enum class From { Auto, Structure, Clusters, Pairs, Random, Angle, Mmd };

    From from = From::Auto;
    Index rows = 2000;
    double angle = 0;
    bool mirrored = false;

    void describe(OptionBinder &bind);
    bool needsPairs() const { return from == From::Pairs; }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

#pragma once

#include "core/align/stages/stage.h"

/// The stages that narrow down what a candidate learns from.
namespace alignscope::stage {

struct WithoutPairs
{
    static constexpr StageInfo info{"without-pairs", "Without pairs", StageRole::Selects,
                                    "Sets the known pairs aside. They still judge the map."};

    void describe(OptionBinder &) { }
    double cost(Shape &) const { return 0; }
    void run(Run &run) const;
};

struct CommonKinds
{
    static constexpr StageInfo info{
        "common-kinds", "Common kinds", StageRole::Selects,
        "For sides that have only some kinds of row in common, or the same kinds in other shares. It finds clusters "
        "whose distances from each other agree on both sides, and trains on those alone, in equal shares. The stages "
        "after it then centre both sides on the same point. It is an error if there are no such clusters, or if the "
        "shares are equal already."};

    void describe(OptionBinder &) { }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

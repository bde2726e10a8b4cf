#pragma once

#include "core/align/stages/stage.h"

/// The stages for data on which self-learning finds nothing.
namespace alignscope::stage {

struct Fallback
{
    static constexpr StageInfo info{
        "fallback", "Fallback", StageRole::Chooses,
        "Does nothing if the current map is seen to match single rows. Otherwise it runs its branches from that map, "
        "until one's map does. If none does, the last branch's map is taken, unless the current one shows more "
        "promise."};

    std::vector<Stages> branches = {};

    void describe(OptionBinder &) { }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

struct CrossValidate
{
    static constexpr StageInfo info{
        "cross-validate", "Cross-validate", StageRole::Chooses,
        "Runs each of its branches several times, each time without another part of the pairs, and scores it by how "
        "near it puts their partners. The first branch wins unless another is clearly better, and runs on all pairs."};

    Index folds = 5;
    std::vector<Stages> branches = {};

    void describe(OptionBinder &bind);
    bool needsPairs() const { return true; }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

#pragma once

#include "core/align/stages/stage.h"

/// The stages that choose among branches.
namespace alignscope::stage {

struct Race
{
    static constexpr StageInfo info{
        "race", "Race", StageRole::Chooses,
        "Restarts: runs each of its branches from the same candidate, and keeps the map with the best agreement, which "
        "needs no labels. MMD and the pairs choose among different maps that agree about as well. It ends early when "
        "another try reaches the best map and that has no rival. Branches should end at the same width."};

    Index effort = 1;
    std::vector<Stages> branches = {};

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

struct Validate
{
    static constexpr StageInfo info{
        "validate", "Validate", StageRole::Chooses,
        "Hold-out validation: sets some of the pairs aside, runs each of its branches on the others, and keeps the one "
        "with the best mean reciprocal rank on those set aside. Within it, `patience` too goes by those pairs."};

    double share = 0.1;
    bool refit = false;
    std::vector<Stages> branches = {};

    void describe(OptionBinder &bind);
    bool needsPairs() const { return true; }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

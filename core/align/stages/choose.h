#pragma once

#include "core/align/stages/stage.h"

/// The stages that put their branches before the judge.
namespace alignscope::stage {

struct Choosing
{
    Index folds = 5;
    std::vector<Stages> branches = {};

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
};

struct Choose : Choosing
{
    static constexpr StageInfo info{
        "choose", "Choose", StageRole::Chooses,
        "Tries its branches in turn, each as a candidate that is named by the label of its first stage, and keeps the "
        "first that is as good as the best. They are scored on pairs or rows that were left out, and against chance. "
        "Once a candidate cannot be bettered, the rest are skipped."};

    void run(Run &run) const;
};

struct CrossValidate : Choose
{
    static constexpr StageInfo info{"cross-validate", "Cross-validate", StageRole::Chooses,
                                    "The same as choose, but it insists on known pairs."};

    bool needsPairs() const { return true; }
};

struct Fallback : Choosing
{
    static constexpr StageInfo info{"fallback", "Fallback", StageRole::Chooses,
                                    "The same as choose, with the current map as the first candidate."};

    void run(Run &run) const;
};

} // namespace alignscope::stage

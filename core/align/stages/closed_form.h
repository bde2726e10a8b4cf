#pragma once

#include "core/align/stages/stage.h"
#include "core/learn/kernel_settings.h"

/// The stages that fit the user's pairs without gradient steps.
namespace alignscope::stage {

struct LeastSquares
{
    static constexpr StageInfo info{"least-squares", "Least squares", StageRole::Starts,
                                    "The linear map W that minimises ‖X·W − Y‖² on the pairs (Mikolov et al. 2013)."};
    enum class Direction { SourceToTarget, TargetToSource };

    double ridge = 0;
    Direction direction = Direction::SourceToTarget;
    std::optional<Index> sourceComponents = {};
    std::optional<Index> targetComponents = {};

    void describe(OptionBinder &bind);
    bool needsPairs() const { return true; }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

struct Procrustes
{
    static constexpr StageInfo info{"procrustes", "Procrustes", StageRole::Starts,
                                    "The orthogonal map W that minimises ‖X·W − Y‖² on the pairs."};

    bool translates = false;

    void describe(OptionBinder &bind);
    bool needsPairs() const { return true; }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

struct KernelRidge
{
    static constexpr StageInfo info{"kernel-ridge", "Kernel ridge", StageRole::Starts,
                                    "Kernel ridge regression on the first 6,000 pairs. The kernel's scale is their "
                                    "median distance or, for a polynomial, their mean length."};

    KernelFamily kernel = {};
    double ridge = 0;

    void describe(OptionBinder &bind);
    bool needsPairs() const { return true; }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

struct RandomForest
{
    static constexpr StageInfo info{"random-forest", "Random forest", StageRole::Starts,
                                    "Regression trees on the pairs, fully grown, each on a bootstrap sample."};

    Index trees = 200;
    std::optional<Index> splitColumns = {};

    void describe(OptionBinder &bind);
    bool needsPairs() const { return true; }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

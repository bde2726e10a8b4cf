#pragma once

#include "core/align/stages/stage.h"

/// Canonical correlation analysis, and the descriptions of the rows that it works on.
namespace alignscope::stage {

struct Components
{
    static constexpr StageInfo info{
        "components", "Components", StageRole::Normalises,
        "Describes each side by its principal components, in place of normalise. Rows keep their lengths."};
    enum class Of { Columns, Standardised, Kernel, KernelOfSource };

    Of of = Of::Columns;
    Index count = 300;
    Index clusters = 0;

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

struct Cca
{
    static constexpr StageInfo info{
        "cca", "CCA", StageRole::Starts,
        "Regularised canonical correlation analysis (CCA): moves both sides into the directions along which the pairs "
        "correlate most, about the pairs' own centres. It can go on to lower MMD between all rows."};

    double ridge = 0.2;
    Index mmdRounds = 0;

    void describe(OptionBinder &bind);
    bool needsPairs() const { return true; }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

/// So many follow the kinds of row closely, and a round of Cca on them still takes a millisecond.
constexpr Index clustersForMmd = 160;

} // namespace alignscope::stage

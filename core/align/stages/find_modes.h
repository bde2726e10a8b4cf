#pragma once

#include "core/align/stages/stage.h"

namespace alignscope::stage {

struct FindModes
{
    static constexpr StageInfo info{
        "modes", "Modes", StageRole::Improves,
        "Lowers MMD over the rotations from many starts, on k-means centres of up to 32 principal components, and "
        "keeps the clearly different maps that fit about equally well. Known pairs choose among them. It suits data "
        "whose groups correspond, but not their single rows."};

    Index starts = 512;

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

/// The best map of that search alone, between the working rows.
Matrix mapOfLeastMmd(Run &run);

} // namespace alignscope::stage

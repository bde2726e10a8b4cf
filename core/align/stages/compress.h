#pragma once

#include "core/align/stages/stage.h"

/// Into each side's principal subspace, and back out of it.
namespace alignscope::stage {

struct Compress
{
    static constexpr StageInfo info{
        "compress", "Compress", StageRole::ChangesWidth,
        "Principal component analysis (PCA): keeps each side's leading components, and scales each row to length 1. "
        "MMD needs batches that grow with the number of dimensions, so it is both quicker and surer there."};

    Index width = 50;
    Index rows = 5000;

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

struct Lift
{
    static constexpr StageInfo info{"lift", "Lift", StageRole::ChangesWidth,
                                    "Takes in more principal components, or all. The new map is the orthogonal one "
                                    "that fits the matches of the compressed map."};

    std::optional<Index> width = {};
    Index rows = 4000;

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

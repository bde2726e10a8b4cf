#pragma once

#include "core/align/stages/moments.h"
#include "core/align/stages/stage.h"

/// The stages that train on the map's own matches.
namespace alignscope::stage {

struct Refine
{
    static constexpr StageInfo info{
        "refine", "Refine", StageRole::Improves,
        "Self-learning: matches the two sides by cross-domain similarity local scaling (CSLS), fits the map to those "
        "matches and the known pairs, and repeats. A known pair that the map does not bear out loses its weight."};
    enum class Matches { Mutual, All };

    Index rounds = 10;
    Index firstRows = 4000;
    Index rows = 10000;
    double keep = 1;
    std::optional<double> firstKeep = {};
    double memory = 0;
    Matches matches = Matches::Mutual;
    double trim = 0;
    Fit fit = Fit::Orthogonal;

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

struct Finish
{
    static constexpr StageInfo info{"finish", "Finish", StageRole::Finishes,
                                    "Re-weighting, a form of canonical correlation analysis: moves both sides into a "
                                    "shared space that stresses the directions along which their matches correlate."};

    Index rows = 20000;
    double stress = 1.25;
    double whitening = 0.7;

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

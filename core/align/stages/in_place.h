#pragma once

#include "core/align/stages/stage.h"

/// The stages for sides that have the same features. Their maps stay in those features, and in their units.
namespace alignscope::stage {

struct Identity
{
    static constexpr StageInfo info{"identity", "Nothing", StageRole::MovesInPlace, "Leaves every row where it is."};

    void describe(OptionBinder &) { }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

struct ResidualRidge
{
    static constexpr StageInfo info{"residual-ridge", "Ridge toward the identity", StageRole::MovesInPlace,
                                    "Adds to each row a ridge regression of the pairs' differences."};

    std::optional<double> ridge = {};

    void describe(OptionBinder &bind);
    bool needsPairs() const { return true; }
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

struct Displace
{
    static constexpr StageInfo info{
        "field", "Field", StageRole::MovesInPlace,
        "Trains a smooth displacement field along the slope of MMD's witness function, relative to the density. Rows "
        "near which the target has none ask for no move. Known pairs and groups steer it."};

    Index cells = 20;
    Index steps = 16;

    void describe(OptionBinder &bind);
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage

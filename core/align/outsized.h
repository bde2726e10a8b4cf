#pragma once

#include "core/data/side.h"
#include "core/model/chain.h"

/// A few directions whose variance dwarfs that of all others, as from columns in another unit or a language model's
/// rogue dimensions. Every cosine then depends on them alone.
namespace alignscope {

struct Outsized
{
    Matrix axes; ///< Of length 1, one a column. There may be none.
    Vector excess; ///< How many times as far the rows spread along each, against a usual direction.
    /// Whether the other directions look like signal. If not, these may be all that there is.
    bool hidesSignal = false;

    Index count() const { return axes.cols(); }
    /// "the rows spread 50 times as far along 2 dimensions as along the others".
    std::string description() const;
    /// Scales each of them by its excess to that power: −1 brings it to the usual size, and 1 undoes that.
    Transform scaling(float power) const;
};

BySide<Outsized> findOutsized(const BySide<MatrixView> &rows);

} // namespace alignscope

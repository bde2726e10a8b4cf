#pragma once

#include "core/judge/modes.h"

namespace alignscope {

/// A fit's modes side by side: the same sample of rows under each, along the same axes of the target.
struct ModeSurvey
{
    /// Two modes differ on a row if disagreement() is above this.
    static constexpr float clearDisagreement = 0.2F;

    struct Picture
    {
        BySide<Matrix> points; ///< `rows` × 2.
        /// For each source row of the sample, with the first mode. In the first picture, the largest of any rival.
        Vector disagreement;
        double agreement = 0; ///< These two are the FoundMode's.
        double mmd = 0;

        double shareThatDiffers() const;
    };

    BySide<Indices> rows; ///< The sample, rising. It holds each question's row and all its answers.
    std::vector<Picture> pictures; ///< One for each mode.
    std::vector<Question> questions;

    /// Where a row of the sample is in `points`.
    Index placeOf(Side side, Index row) const;
};

/// There must be at least one mode. No question is about a row that has one of the problem's pairs.
ModeSurvey surveyModes(const FoundModes &modes, const Problem &problem);

} // namespace alignscope

#pragma once

#include "core/analysis/diagnostics.h"
#include "core/retrieve/translations.h"
#include "core/workflow/scoring.h"
#include "widgets/plots/legend.h"

#include <memory>

namespace alignscope {

/// A colour for every point of both clouds: a level along a ramp.
struct Colouring
{
    static constexpr std::uint8_t highest = 254;
    static constexpr std::uint8_t unknown = 255; ///< Drawn faint, behind the others.

    std::vector<QColor> ramp;
    BySide<std::vector<std::uint8_t>> levels = {}; ///< Of each side's first rows.
    BySide<std::uint8_t> beyond{unknown, unknown}; ///< Of its other rows.
    Legend legend = {};

    std::uint8_t levelOf(Side side, Index row) const
    {
        return row < std::ssize(levels[side]) ? levels[side][row] : beyond[side];
    }
};
using ColouringPtr = std::shared_ptr<const Colouring>;

Colouring colourBySide(const Problem &problem);
Colouring colourByFrequency(const Problem &problem);
Colouring colourByCorrectness(const Lexicon &test, const Scores &scores);
Colouring colourByConfidence(const std::vector<std::vector<Translation>> &lists);
Colouring colourByHubness(const Hubness &hubness);
/// No colours yet, and a legend that says why.
Colouring withoutColours(const QString &reason);

} // namespace alignscope

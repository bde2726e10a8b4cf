#pragma once

#include "core/analysis/diagnostics.h"
#include "core/retrieve/translations.h"
#include "core/workflow/scoring.h"
#include "widgets/plots/legend.h"

#include <memory>
#include <optional>

namespace alignscope {

/// A colour for every point of both clouds, as a level: a place along a ramp, or the number of a category.
struct Colouring
{
    static constexpr std::uint8_t highest = 254;
    static constexpr std::uint8_t unknown = 255; ///< Drawn faint, behind the others.
    static constexpr int mostCategories = 20;

    /// A legend entry. If it has a side or a level it stands for those points, which it can then hide and select.
    struct Entry
    {
        LegendEntry look;
        std::optional<Side> side = {};
        std::optional<std::uint8_t> level = {};

        bool hasPoints() const { return side || level; }
    };

    std::vector<QColor> ramp; ///< Its stops, or with `categorical` the colour of each level.
    BySide<std::vector<std::uint8_t>> levels = {}; ///< Of each side's first rows.
    BySide<std::uint8_t> beyond{unknown, unknown}; ///< Of its other rows.
    std::vector<Entry> entries = {};
    bool categorical = false; ///< The colours then do not tell the sides apart, so the target is drawn as rings.

    std::uint8_t levelOf(Side side, Index row) const
    {
        return row < std::ssize(levels[side]) ? levels[side][row] : beyond[side];
    }
    QColor colourOf(std::uint8_t level) const;
};
using ColouringPtr = std::shared_ptr<const Colouring>;

Colouring colourBySide(const Problem &problem);
Colouring colourByFrequency(const Problem &problem);
Colouring colourByCorrectness(const Lexicon &test, const Scores &scores);
Colouring colourByConfidence(const std::vector<std::vector<Translation>> &lists, const Terms &terms);
Colouring colourByHubness(const Hubness &hubness);
/// A value has one colour on both sides, and numbers are cut into ranges. One of the columns may be null. It looks at
/// every value, so call it in a job.
Colouring colourByColumn(const BySide<const Column *> &columns);
/// The source by groups that no map has a say in, over a grey target. Call it in a job.
Colouring colourByOwnRegions(const EmbeddingSet &source);
/// No colours yet, and a legend that says why.
Colouring withoutColours(const QString &reason);

} // namespace alignscope

#include "widgets/scene/colouring.h"

#include "core/analysis/layout/regions.h"
#include "core/data/text.h"
#include "widgets/common/selection.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace alignscope {
namespace {

using Mark = LegendEntry::Mark;

std::uint8_t level(double fraction)
{
    return std::lround(Colouring::highest * std::clamp(fraction, 0.0, 1.0));
}

/// It rises in lightness, and all of it stands out from both themes' paper.
Colouring sequential(const std::string &meaning)
{
    Colouring colouring{{QColor(0x6a4fc4), QColor(0x1f8fb8), QColor(0x4cb963), QColor(0xf2b705)}};
    colouring.entries = {{{QString::fromStdString(meaning), {}, Mark::Ramp, colouring.ramp}}};
    return colouring;
}

/// The values of both columns in one, the source's first.
Column joinedValues(const BySide<const Column *> &columns)
{
    RawColumn joined;
    for (const Side side : bothSides) {
        for (Index row = 0; columns[side] != nullptr && row < columns[side]->rows(); ++row)
            joined.cells.push_back({columns[side]->text(row), Cell::Type::Text});
    }
    return Column(std::move(joined));
}

} // namespace

QColor Colouring::colourOf(std::uint8_t level) const
{
    if (level == unknown || (categorical && level >= ramp.size()))
        return theme::grey;
    return categorical ? ramp[level] : theme::along(ramp, static_cast<double>(level) / highest);
}

Colouring colourBySide(const Problem &problem)
{
    const QColor both(0x8f86a8);
    Colouring colouring{{theme::source, both, theme::target}, {}, {0, Colouring::highest}};
    const DatasetFiles files{.source = problem.source->name(),
                             .target = problem.target->name(),
                             .choices = {{.vectorColumn = problem.source->vectorColumn()},
                                         {.vectorColumn = problem.target->vectorColumn()}}};
    for (const Side side : bothSides) {
        const QString name = plainText(files.shortNames()[side]);
        colouring.entries.push_back(
            {{QString(sideTitle(side)) + ": " + name, side == Side::Source ? theme::source : theme::target, Mark::Dot},
             side});
    }
    // Only a density mixes the two.
    if (problem.source->rows() + problem.target->rows() > 20000)
        colouring.entries.push_back({{"Both", both, Mark::Dot}});
    return colouring;
}

Colouring colourByFrequency(const Problem &problem)
{
    const Index most = std::max(problem.source->rows(), problem.target->rows());
    Colouring colouring =
        sequential(problem.source->holdsWords() ? "Rare to frequent, by the order of the rows" : "Last row to first");
    for (const Side side : bothSides) {
        std::vector<std::uint8_t> &levels = colouring.levels[side];
        levels.resize(most);
        for (Index row = 0; row < most; ++row)
            levels[row] = level(1 - std::sqrt(static_cast<double>(row) / static_cast<double>(most)));
    }
    return colouring;
}

Colouring colourByCorrectness(const Lexicon &test, const Scores &scores)
{
    Colouring colouring{{theme::vermilion, theme::green}};
    const std::set<RowPair> right(test.pairs.begin(), test.pairs.end());
    Index count = 0;
    for (const RowPair &answer : scores.answers) {
        colouring.levels.source.resize(answer.source + 1, Colouring::unknown);
        colouring.levels.source.back() = right.contains(answer) ? Colouring::highest : 0;
        count += right.contains(answer) ? 1 : 0;
    }
    colouring.entries = {
        {{QString("Right: %1").arg(count), theme::green, Mark::Dot}, {}, Colouring::highest},
        {{QString("Wrong: %1").arg(std::ssize(scores.answers) - count), theme::vermilion, Mark::Dot}, {}, 0},
        {{"Not in the test", theme::grey, Mark::Dot}, {}, Colouring::unknown}};
    return colouring;
}

Colouring colourByConfidence(const std::vector<std::vector<Translation>> &lists, const Terms &terms)
{
    Colouring colouring = sequential(concat("Confidence of the best ", terms.match, ": 0% to 100%"));
    for (const std::vector<Translation> &list : lists)
        colouring.levels.source.push_back(level(list.front().confidence));
    colouring.entries.push_back({{"Not rated", theme::grey, Mark::Dot}, {}, Colouring::unknown});
    return colouring;
}

Colouring colourByHubness(const Hubness &hubness)
{
    constexpr double hub = 40;
    Colouring colouring = sequential(concat("Times among the other side's 10 nearest: 0 to ", hub, " or more"));
    for (const Side side : bothSides) {
        for (const int times : hubness[side])
            colouring.levels[side].push_back(level(times / hub));
    }
    return colouring;
}

Colouring colourByColumn(const BySide<const Column *> &columns)
{
    const Column values = joinedValues(columns);
    const Grouping groups = values.grouped(std::ssize(theme::categories));
    Colouring colouring;
    colouring.categorical = true;
    bool anyMissing = columns.source == nullptr || columns.target == nullptr;
    size_t named = 0;
    Index place = 0;
    for (const Side side : bothSides) {
        for (Index row = 0; columns[side] != nullptr && row < columns[side]->rows(); ++row, ++place) {
            const bool missing = values.text(place).empty();
            anyMissing = anyMissing || missing;
            named = missing ? named : std::max<size_t>(named, groups.groupOfRow[place] + 1);
            colouring.levels[side].push_back(missing ? Colouring::unknown : groups.groupOfRow[place]);
        }
    }

    const std::vector<QColor> lowToHigh = sequential({}).ramp;
    for (size_t group = 0; group < named; ++group) {
        const QColor colour = values.kind() == Column::Kind::Number
            ? theme::along(lowToHigh, static_cast<double>(group) / static_cast<double>(std::max<size_t>(named - 1, 1)))
            : QColor(theme::categories.at(group));
        colouring.ramp.push_back(colour);
        colouring.entries.push_back(
            {{cellText(groups.names[group]), colour, Mark::Dot}, {}, static_cast<std::uint8_t>(group)});
    }
    if (anyMissing)
        colouring.entries.push_back({{"(missing)", theme::grey, Mark::Dot}, {}, Colouring::unknown});
    for (const Side side : bothSides)
        colouring.entries.push_back(
            {{sideTitle(side), QColor(0x7c8796), side == Side::Source ? Mark::Dot : Mark::Ring}, side});
    return colouring;
}

Colouring colourByOwnRegions(const EmbeddingSet &source)
{
    constexpr Index count = 12;
    Colouring colouring;
    colouring.categorical = true;
    colouring.ramp.assign(theme::categories.begin(), theme::categories.begin() + count);
    for (const std::int32_t region : ownRegions(source.vectors(), count))
        colouring.levels.source.push_back(static_cast<std::uint8_t>(region));
    colouring.entries = {{{"Source, by its own regions", {}, Mark::Ramp, colouring.ramp}, Side::Source},
                         {{"Target", theme::grey, Mark::Dot}, Side::Target}};
    return colouring;
}

Colouring withoutColours(const QString &reason)
{
    return {{theme::grey, theme::grey}, {}, {0, 0}, {{{reason, theme::grey, Mark::Dot}}}};
}

} // namespace alignscope

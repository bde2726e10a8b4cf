#include "widgets/clouds/colouring.h"

#include "core/data/text.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

#include <QFileInfo>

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
    colouring.legend = {{QString::fromStdString(meaning), {}, Mark::Ramp, colouring.ramp}};
    return colouring;
}

QString shortName(const EmbeddingSet &set)
{
    return QFileInfo(plainText(set.name())).fileName();
}

} // namespace

Colouring colourBySide(const Problem &problem)
{
    const QColor both(0x8f86a8);
    Colouring colouring{{theme::source, both, theme::target},
                        {},
                        {0, Colouring::highest},
                        {{"Source: " + shortName(*problem.source), theme::source, Mark::Dot},
                         {"Target: " + shortName(*problem.target), theme::target, Mark::Dot}}};
    // Only a density mixes the two.
    if (problem.source->rows() + problem.target->rows() > 20000)
        colouring.legend.append({"Both", both, Mark::Dot});
    return colouring;
}

Colouring colourByFrequency(const Problem &problem)
{
    const Index most = std::max(problem.source->rows(), problem.target->rows());
    Colouring colouring = sequential("Rare to frequent, by the order of the rows");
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
    colouring.legend = {{QString("Right: %1").arg(count), theme::green, Mark::Dot},
                        {QString("Wrong: %1").arg(std::ssize(scores.answers) - count), theme::vermilion, Mark::Dot},
                        {"No test word", theme::grey, Mark::Dot}};
    return colouring;
}

Colouring colourByConfidence(const std::vector<std::vector<Translation>> &lists)
{
    Colouring colouring = sequential("Confidence of the best translation: 0% to 100%");
    for (const std::vector<Translation> &list : lists)
        colouring.levels.source.push_back(level(list.front().confidence));
    colouring.legend.append({"Not rated", theme::grey, Mark::Dot});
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

Colouring withoutColours(const QString &reason)
{
    return {{theme::grey, theme::grey}, {}, {0, 0}, {{reason, theme::grey, Mark::Dot}}};
}

} // namespace alignscope

#include "core/judge/verdict.h"

#include "core/data/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <map>

namespace alignscope {
namespace {

constexpr std::array<std::string_view, 5> measureNames{"foscttm", "error", "imbalance", "misfit", "gain"};

} // namespace

std::string CandidateScore::phrase() const
{
    static const std::map<std::string, std::string> phrases{{"nothing", "doing nothing"},
                                                            {"shift", "a shift"},
                                                            {"residual-ridge", "a ridge toward the identity"},
                                                            {"field", "a smooth field"},
                                                            {"regression", "a regression"},
                                                            {"ridge", "ridge regression"},
                                                            {"common-kinds", "self-learning on the common kinds"},
                                                            {"rotation", "a rotation and a shift"},
                                                            {"mmd-rotation", "a rotation by MMD"},
                                                            {"mmd-linear", "a linear map by MMD"},
                                                            {"cca", "CCA"},
                                                            {"cca-mmd", "CCA with MMD"},
                                                            {"standardised-cca", "standardised CCA"},
                                                            {"standardised-cca-mmd", "standardised CCA with MMD"},
                                                            {"kernel-cca", "kernel CCA"},
                                                            {"kernel-cca-mmd", "kernel CCA with MMD"},
                                                            {"kernel-ridge", "kernel ridge"}};
    const auto found = phrases.find(name);
    return found != phrases.end() ? found->second : name;
}

std::string CandidateScore::title() const
{
    std::string text = phrase();
    if (text.starts_with("a "))
        text.erase(0, 2);
    if (!text.empty())
        text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
    return text;
}

std::string CandidateScore::measureName() const
{
    return std::string(measureNames.at(static_cast<size_t>(measure)));
}

CandidateScore::Measure CandidateScore::measureNamed(std::string_view name)
{
    return static_cast<Measure>(std::find(measureNames.begin(), measureNames.end() - 1, name) - measureNames.begin());
}

std::string choiceText(const std::vector<CandidateScore> &scores)
{
    if (scores.size() < 2)
        return {};
    const CandidateScore &winner = *std::ranges::find_if(scores, &CandidateScore::chosen);
    const auto isPeer = [&](const CandidateScore &one) { return !one.chosen && one.measure == winner.measure; };
    const auto peer = std::ranges::find_if(scores, isPeer);
    if (peer == scores.end() || winner.measure == CandidateScore::Measure::Gain)
        return concat("Chose ", winner.phrase(), " over ", scores[scores.front().chosen ? 1 : 0].phrase(), ". ");
    const double ratio = peer->score / std::max(winner.score, 1e-30);
    const std::string how = ratio < 1.05 ? "no better"
        : ratio < 2                      ? concat(std::lround(100 * (ratio - 1)), "% worse")
        : ratio < 100                    ? concat(std::fixed, std::setprecision(1), ratio, " times worse")
                                         : "far worse";
    return concat("Chose ", winner.phrase(), "; ", peer->phrase(), " was ", how, ". ");
}

std::string candidatesText(const std::vector<CandidateScore> &scores, size_t fewest)
{
    constexpr std::array<std::string_view, 5> titles{"FOSCTTM of known pairs", "Error on pairs left out",
                                                     "Imbalance of rows left out", "Misfit of the shapes",
                                                     "Gain over chance"};
    std::vector<std::string> lines;
    for (size_t measure = 0; measure < titles.size() && scores.size() >= fewest; ++measure) {
        std::vector<std::string> entries;
        for (const CandidateScore &one : scores) {
            if (static_cast<size_t>(one.measure) == measure)
                entries.push_back(concat(displayText(one.title()), ' ', std::setprecision(one.score < 1 ? 2 : 3),
                                         one.score, one.chosen ? " (chosen)" : ""));
        }
        if (!entries.empty())
            lines.push_back(concat(titles.at(measure), ": ", join(entries, ", ")));
    }
    return join(lines, "\n");
}

std::string Verdict::name() const
{
    return outcome == Outcome::Aligned ? "aligned" : outcome == Outcome::Failed ? "failed" : "uncertain";
}

Verdict::Outcome Verdict::outcomeNamed(std::string_view name)
{
    return name == "aligned" ? Outcome::Aligned : name == "failed" ? Outcome::Failed : Outcome::Uncertain;
}

std::string Verdict::grainName() const
{
    return grain == Grain::Rows ? "rows" : grain == Grain::Groups ? "groups" : "";
}

Verdict::Grain Verdict::grainNamed(std::string_view name)
{
    return name == "rows" ? Grain::Rows : name == "groups" ? Grain::Groups : Grain::Unknown;
}

double Verdict::trustInKinds() const
{
    return outcome == Outcome::Aligned ? 1 : outcome == Outcome::Failed ? 0 : 0.5;
}

double Verdict::trust() const
{
    // Within a group the best match is a matter of chance, however much it stands out.
    return (grain == Grain::Groups ? 0.05 : 1) * trustInKinds();
}

} // namespace alignscope

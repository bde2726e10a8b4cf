#pragma once

#include "core/data/matrix.h"

#include <optional>
#include <string>
#include <string_view>

namespace alignscope {

/// How one of the maps that a fit tried did.
struct CandidateScore
{
    /// Lower is better, but for the gain. docs/methods.md has their formulas.
    enum class Measure { Foscttm, Error, Imbalance, Misfit, Gain };

    std::string name;
    Measure measure = Measure::Gain;
    double score = 0;
    bool chosen = false;

    /// The name as a sentence would have it: "a shift", "doing nothing".
    std::string phrase() const;
    /// The same for a list: "Shift", "Doing nothing".
    std::string title() const;
    /// "foscttm", "error" and so on.
    std::string measureName() const;
    static Measure measureNamed(std::string_view name);

    bool operator==(const CandidateScore &) const = default;
};

/// What won, and over the simplest other that was measured alike: "Chose a shift; doing nothing was 2.7 times worse. "
/// Empty if there was no choice.
std::string choiceText(const std::vector<CandidateScore> &scores);
/// "FOSCTTM of known pairs: Rotation 0.21, CCA 0.094 (chosen)", a line for each measure. Empty for fewer than `fewest`.
std::string candidatesText(const std::vector<CandidateScore> &scores, size_t fewest = 2);

/// How a fit went, judged without test pairs.
struct Verdict
{
    enum class Outcome { Aligned, Uncertain, Failed };
    /// How finely the sides correspond.
    enum class Grain {
        Unknown, ///< Or not at all.
        Rows,
        Groups, ///< A row's match is of its kind or region, but no likelier to be its partner than the others there.
    };

    Outcome outcome = Outcome::Uncertain;
    std::string reason = {}; ///< In plain words.
    std::string advice = {}; ///< What to try next; empty if nothing is needed.
    double evidence = 0; ///< Evidence::gain.
    Grain grain = Grain::Unknown;
    Index modes = 1; ///< The clearly different maps that fit about as well as the chosen one, itself included.
    std::vector<std::string> questions = {}; ///< Source labels whose partners would tell those apart, best first.
    /// The share of the target's variance that the forward map predicts, for pairs that it was not fitted on.
    std::optional<double> explained = {};
    bool sameFeatures = false; ///< The map stays in the features that both sides have, and in their units.
    std::vector<CandidateScore> candidates = {}; ///< In the order in which they were tried.

    /// "aligned", "uncertain" or "failed".
    std::string name() const;
    /// Uncertain for any other name.
    static Outcome outcomeNamed(std::string_view name);
    /// "rows", "groups", or empty.
    std::string grainName() const;
    static Grain grainNamed(std::string_view name);

    /// "same" or "different".
    std::string featuresName() const { return sameFeatures ? "same" : "different"; }

    /// The factor on the confidence of what is carried across the map, such as a class.
    double trustInKinds() const;
    /// The same for its single matches.
    double trust() const;

    bool operator==(const Verdict &) const = default;
};

} // namespace alignscope

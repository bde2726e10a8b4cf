#pragma once

#include "core/data/matrix.h"

#include <optional>
#include <string>
#include <string_view>

namespace alignscope {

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

    /// "aligned", "uncertain" or "failed".
    std::string name() const;
    /// Uncertain for any other name.
    static Outcome outcomeNamed(std::string_view name);
    /// "rows", "groups", or empty.
    std::string grainName() const;
    static Grain grainNamed(std::string_view name);

    /// The factor on the confidence of the map's matches.
    double trust() const;

    bool operator==(const Verdict &) const = default;
};

} // namespace alignscope

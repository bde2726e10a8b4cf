#pragma once

#include "core/align/state.h"
#include "core/data/random.h"

namespace alignscope {

/// How a fit went, judged without test pairs.
struct Verdict
{
    enum class Outcome { Aligned, Uncertain, Failed };

    Outcome outcome = Outcome::Uncertain;
    std::string reason; ///< In plain words.
    std::string advice; ///< What to try next; empty if nothing is needed.
    double evidence = 0; ///< The statistic behind the outcome.

    /// "aligned", "uncertain" or "failed".
    std::string name() const;
    /// Uncertain for any other name.
    static Outcome outcomeNamed(std::string_view name);
};

/// The factor on the confidence of a map's matches.
double trustAfter(Verdict::Outcome outcome);

Verdict judge(const State &state, Random &random);

} // namespace alignscope

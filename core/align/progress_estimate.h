#pragma once

#include <algorithm>
#include <cmath>

namespace alignscope {

/// A run's progress from 0 to 1. Steps say where it is; between them it moves on at the pace so far. It never falls.
class ProgressEstimate
{
public:
    /// `expectedSeconds` is a guess for the whole run, which soon gives way to the pace that is measured.
    explicit ProgressEstimate(double expectedSeconds = 1) : m_guessedPace(1 / expectedSeconds) { }

    /// A step reached `fraction`, after that many seconds of work since the step before.
    double reach(double fraction, double seconds)
    {
        m_reached = fraction;
        m_seconds += seconds;
        return m_shown = std::max(m_shown, fraction);
    }

    /// So many seconds after the last step, in work that ends at `limit`. The estimate slows down as it nears that.
    double after(double seconds, double limit)
    {
        const double pace = (m_reached + m_guessedPace) / (m_seconds + 1);
        const double room = std::max(limit - m_reached, 1e-9);
        const double covered = pace * seconds / room;
        return m_shown = std::max(m_shown, m_reached + room * covered / std::cbrt(1 + covered * covered * covered));
    }

private:
    double m_guessedPace;
    double m_reached = 0;
    double m_seconds = 0;
    double m_shown = 0;
};

} // namespace alignscope

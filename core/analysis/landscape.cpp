#include "core/analysis/landscape.h"

#include "core/data/synthetic.h"

#include <algorithm>

namespace alignscope {
namespace {

/// A ripple of noise is a sinusoid of random amplitude, and is this many standard deviations deep twice in a thousand.
constexpr double leastDepth = 7;

double around(const Curve &curve, Index index)
{
    return curve[(index % curve.size() + curve.size()) % curve.size()];
}

/// The highest value passed on the way from a minimum to lower ground, or all the way round.
double ridgeToward(const Curve &curve, Index minimum, Index direction)
{
    double ridge = curve[minimum];
    for (Index step = 1; step < curve.size(); ++step) {
        const Index index = minimum + direction * step;
        const double value = around(curve, index);
        // Of two equal minima, the earlier counts as the deeper.
        if (value < curve[minimum] || (value == curve[minimum] && (index + curve.size()) % curve.size() < minimum))
            break;
        ridge = std::max(ridge, value);
    }
    return ridge;
}

/// The bottom of the parabola through a minimum and its neighbours.
double refinedAngle(const Curve &curve, Index index)
{
    const double before = around(curve, index - 1);
    const double after = around(curve, index + 1);
    const double bend = before - 2 * curve[index] + after;
    return wrapDegrees(angleAt(curve, index) + (bend > 0 ? (before - after) / (2 * bend) * angleAt(curve, 1) : 0));
}

} // namespace

double angleAt(const Curve &curve, Index index)
{
    return 360 * static_cast<double>(index) / static_cast<double>(curve.size());
}

double valueAt(const Curve &curve, double degrees)
{
    const double place = wrapDegrees(degrees) / angleAt(curve, 1);
    const auto before = static_cast<Index>(place);
    return std::lerp(around(curve, before), around(curve, before + 1), place - std::floor(place));
}

bool Mode::basinHolds(double degrees) const
{
    return basinFrom == basinTo || wrapDegrees(degrees - basinFrom) < wrapDegrees(basinTo - basinFrom);
}

std::vector<Mode> findModes(const Curve &curve, double noise)
{
    std::vector<Mode> modes;
    Indices places;
    for (Index i = 0; i < curve.size(); ++i) {
        const double depth = std::min(ridgeToward(curve, i, -1), ridgeToward(curve, i, 1)) - curve[i];
        if (depth > leastDepth * noise) {
            modes.push_back({refinedAngle(curve, i), depth});
            places.push_back(i);
        }
    }
    for (size_t i = 0; i < modes.size(); ++i) {
        const size_t next = (i + 1) % modes.size();
        Index ridge = places[i];
        for (Index index = ridge; index < places[next] + (next <= i ? curve.size() : 0); ++index)
            ridge = around(curve, index) > around(curve, ridge) ? index : ridge;
        modes[i].basinTo = modes[next].basinFrom = wrapDegrees(angleAt(curve, ridge));
    }
    std::sort(modes.begin(), modes.end(), [](const Mode &a, const Mode &b) { return a.angle < b.angle; });
    return modes;
}

Table Landscape::table(double alpha) const
{
    Table result{{"angle"}, std::vector<std::vector<Table::Cell>>(turned.mmd.size())};
    for (Index i = 0; i < turned.mmd.size(); ++i)
        result.rows[i].emplace_back(angleAt(turned.mmd, i));
    const auto addColumn = [&](const std::string &name, const Curve &curve) {
        result.header.push_back(name);
        for (Index i = 0; i < curve.size(); ++i)
            result.rows[i].emplace_back(curve[i]);
    };
    for (const bool mirror : {false, true}) {
        const std::string prefix = mirror ? "mirrored_" : "";
        if (branch(mirror).mmd.size() == 0)
            continue;
        addColumn(prefix + "mmd", branch(mirror).mmd);
        if (hasPairs) {
            addColumn(prefix + "paired", branch(mirror).paired);
            addColumn(prefix + "blend", branch(mirror).blend(alpha));
        }
    }
    return result;
}

Curve stretched(const Curve &curve)
{
    const double low = curve.minCoeff();
    return (curve - low) / std::max(curve.maxCoeff() - low, 1e-300);
}

LossGrid LossGrid::stretched() const
{
    LossGrid grid = *this;
    for (Curve &row : grid.rows)
        row = alignscope::stretched(row);
    return grid;
}

Table LossGrid::table() const
{
    Table result{{setting, "angle", "loss"}};
    for (size_t row = 0; row < rows.size(); ++row) {
        for (Index i = 0; i < rows[row].size(); ++i)
            result.rows.push_back({settings[row], angleAt(rows[row], i), rows[row][i]});
    }
    return result;
}

LossGrid alphaGrid(const Branch &branch)
{
    LossGrid grid{"α", {}, {}};
    for (int eighths = -40; eighths <= 0; ++eighths) {
        grid.settings.push_back(std::pow(10.0, eighths / 8.0));
        grid.rows.push_back(branch.blend(grid.settings.back()));
    }
    return grid;
}

} // namespace alignscope

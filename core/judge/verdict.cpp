#include "core/judge/verdict.h"

namespace alignscope {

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

double Verdict::trust() const
{
    // Within a group the best match is a matter of chance, however much it stands out.
    const double ofGrain = grain == Grain::Groups ? 0.05 : 1;
    return ofGrain * (outcome == Outcome::Aligned ? 1 : outcome == Outcome::Failed ? 0 : 0.5);
}

} // namespace alignscope

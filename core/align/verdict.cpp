#include "core/align/verdict.h"

namespace alignscope {

std::string Verdict::name() const
{
    return outcome == Outcome::Aligned ? "aligned" : outcome == Outcome::Failed ? "failed" : "uncertain";
}

Verdict judge(const State &state, Random &)
{
    Verdict verdict;
    verdict.evidence = state.matching(4000).agreement();
    return verdict;
}

} // namespace alignscope

#include "core/analysis/map_study.h"

#include "core/compute/scheduler.h"
#include "core/retrieve/spaces.h"

#include <chrono>

namespace alignscope {

template <typename Value>
const Value &MapStudy::Part<Value>::get(const std::function<Value()> &make)
{
    // One who waits for another's work can still be stopped.
    std::unique_lock lock(mutex, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(20)))
        WorkScope::current().checkpoint();
    if (!value)
        value = make();
    return *value;
}

SpaceView MapStudy::space() const
{
    return m_space.get([this] { return searchSpace(*m_mapping, *problem().source, *problem().target); });
}

const std::vector<std::vector<Translation>> &MapStudy::candidates() const
{
    return m_candidates.get([this] { return candidateLists(space().first(studiedRows), m_trust); });
}

const Hubness &MapStudy::hubness() const
{
    return m_hubness.get([this] { return hubnessOf(space().first(studiedRows)); });
}

} // namespace alignscope

#include "core/analysis/map_study.h"

#include "core/compute/scheduler.h"
#include "core/retrieve/spaces.h"

namespace alignscope {

template <typename Value>
const Value &MapStudy::Lazy<Value>::get(const std::function<Value()> &make)
{
    std::unique_lock lock(mutex);
    if (!finished.wait(lock, WorkScope::current().stopToken(), [this] { return !computing; }))
        throw Cancelled();
    if (value)
        return *value;
    computing = true;
    lock.unlock();
    std::exception_ptr failure;
    try {
        value = make();
    } catch (...) {
        // The next thread to ask tries again.
        failure = std::current_exception();
    }
    lock.lock();
    computing = false;
    finished.notify_all();
    if (failure)
        std::rethrow_exception(failure);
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

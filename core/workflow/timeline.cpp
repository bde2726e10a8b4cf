#include "core/workflow/timeline.h"

namespace alignscope {

void Timeline::offer(Moment moment, const MappingPtr &mapping)
{
    constexpr size_t mostSnapshots = 400;
    if (!m_snapshots.empty() && moment.seconds < m_snapshots.back().moment.seconds + m_interval)
        return;
    m_snapshots.push_back({moment, mapping});
    while (bytes() > m_budget || m_snapshots.size() > mostSnapshots) {
        const size_t kept = m_snapshots.size() / 2;
        for (size_t i = 0; i < kept; ++i)
            m_snapshots[i] = m_snapshots[2 * i];
        m_snapshots.resize(kept);
        m_interval = moment.seconds / static_cast<double>(kept + 1);
    }
}

size_t Timeline::bytes() const
{
    size_t sum = 0;
    for (const Snapshot &snapshot : m_snapshots) {
        for (const Chain *chain : {&snapshot.mapping->source, &snapshot.mapping->target}) {
            for (const Transform &step : *chain)
                sum += step.values.size() * sizeof(float);
        }
    }
    return sum;
}

} // namespace alignscope

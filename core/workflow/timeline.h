#pragma once

#include "core/align/run_record.h"

namespace alignscope {

/// Snapshots of a run for replaying it, evenly spread over its time and within a fixed budget.
class Timeline
{
public:
    struct Snapshot
    {
        Moment moment;
        MappingPtr mapping;
    };

    explicit Timeline(size_t budgetBytes) : m_budget(budgetBytes) { }

    /// Keeps it if it is due. Whenever the budget is spent, every other snapshot goes and later ones come half as
    /// often.
    void offer(Moment moment, const MappingPtr &mapping);

    const std::vector<Snapshot> &snapshots() const { return m_snapshots; }
    size_t bytes() const;

private:
    size_t m_budget;
    double m_interval = 0;
    std::vector<Snapshot> m_snapshots;
};

} // namespace alignscope

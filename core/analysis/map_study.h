#pragma once

#include "core/analysis/diagnostics.h"
#include "core/workflow/corrected_dictionary.h"
#include "core/workflow/dataset.h"

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace alignscope {

/// What several views need to know of one map, each part worked out once, by whichever thread asks first.
class MapStudy
{
public:
    /// `trust` is the chance that the map is sound.
    MapStudy(DatasetPtr data, MappingPtr mapping, double trust)
        : m_data(std::move(data)), m_mapping(std::move(mapping)), m_trust(trust)
    {
    }

    const Problem &problem() const { return m_data->problem; }
    const Mapping &mapping() const { return *m_mapping; }
    double trust() const { return m_trust; }

    /// All rows.
    SpaceView space() const;
    /// These two are of the first studiedRows rows.
    const std::vector<std::vector<Translation>> &candidates() const;
    const Hubness &hubness() const;

private:
    template <typename Value>
    struct Part
    {
        std::timed_mutex mutex;
        std::optional<Value> value;

        const Value &get(const std::function<Value()> &make);
    };

    DatasetPtr m_data;
    MappingPtr m_mapping;
    double m_trust;
    mutable Part<SearchSpace> m_space;
    mutable Part<std::vector<std::vector<Translation>>> m_candidates;
    mutable Part<Hubness> m_hubness;
};
using StudyPtr = std::shared_ptr<const MapStudy>;

} // namespace alignscope

#pragma once

#include "core/analysis/diagnostics.h"
#include "core/workflow/corrected_dictionary.h"
#include "core/workflow/dataset.h"

#include <condition_variable>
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

    /// Both sides in the shared space, with all their rows at length 1. Valid as long as the study is.
    SpaceView space() const;
    /// For each of the first studiedRows source rows, its best matches by CSLS among the first studiedRows target rows.
    const std::vector<std::vector<Translation>> &candidates() const;
    /// One count for each of the first studiedRows rows of each side.
    const Hubness &hubness() const;

private:
    /// A value that the first thread to ask for it computes, while any others wait.
    template <typename Value>
    struct Lazy
    {
        std::mutex mutex;
        std::condition_variable_any finished;
        bool computing = false;
        std::optional<Value> value;

        const Value &get(const std::function<Value()> &make);
    };

    DatasetPtr m_data;
    MappingPtr m_mapping;
    double m_trust;
    mutable Lazy<SearchSpace> m_space;
    mutable Lazy<std::vector<std::vector<Translation>>> m_candidates;
    mutable Lazy<Hubness> m_hubness;
};
using StudyPtr = std::shared_ptr<const MapStudy>;

} // namespace alignscope

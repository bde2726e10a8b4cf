#pragma once

#include "core/io/streams/json.h"
#include "core/io/streams/table.h"
#include "core/sweep/sweep_file.h"
#include "core/workflow/dataset.h"

#include <array>

namespace alignscope {

class Observer;

/// A spec's runs on its data, and their results in a folder.
///
/// Each result is a file of its own, written atomically and named by a hash of the data and the run's settings. So a
/// killed sweep loses only the run that it was in, shards need no locks, and no result of other settings is ever
/// reused.
class Sweep
{
public:
    /// Loads the data. Throws Error.
    Sweep(SweepSpec spec, Path folder);

    size_t size() const { return m_spec.runs.size(); }
    const std::vector<std::string> &warnings() const { return m_data->warnings; }
    bool isFinished(size_t run) const;

    /// A run that fails has that as its result. A stop throws Cancelled, and leaves none.
    void execute(size_t run, Observer &observer) const;
    /// Copies the results that it lacks from another sweep's folder.
    void takeFrom(const Path &folder) const;

    /// Of the finished runs, the best first. Test scores play no part in the order.
    Table results() const;

private:
    Path fileOf(size_t run, const Path &folder) const;
    Json outcome(const RunSpec &spec, Observer &observer) const;

    SweepSpec m_spec;
    Path m_folder;
    DatasetPtr m_data; ///< Without the validation pairs.
    RowPairs m_validation;
    std::uint64_t m_dataHash = 0;
};

/// The columns of results() around the options that vary: these come before them, and the next after.
constexpr std::array<std::string_view, 2> sweepKeyColumns{"rank", "run"};
constexpr std::array<std::string_view, 6> sweepScoreColumns{"validation_mrr", "agreement", "p_at_1",
                                                            "p_at_10",        "verdict",   "error"};

} // namespace alignscope

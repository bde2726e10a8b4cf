#pragma once

#include "core/analysis/chart.h"
#include "core/io/lists/score_file.h"
#include "core/retrieve/precision.h"
#include "core/workflow/dataset.h"

#include <functional>
#include <optional>

namespace alignscope {

class WorkScope;

/// Where one of the papers' experiments runs: its data, the figure so far, and whoever watches.
class Lab
{
public:
    struct Settings
    {
        DatasetFiles files; ///< With pairs and a test, for the experiments on words.
        bool isSample =
            false; ///< Its few pairs are made up with three quarters of its test words, which leave the test.
        Path scores = {};
        bool full = false; ///< The paper's sizes, in place of the short form.
        std::uint64_t seed = 0;
    };
    struct Watcher
    {
        std::function<void(const std::vector<Chart> &)> show; ///< After each result.
        std::function<void(const std::vector<std::string> &)> warn;
    };

    Lab(Settings settings, Watcher watcher);

    const Settings &settings() const { return m_settings; }
    /// Loaded when it is first asked for. Throws Error without pairs or a test.
    const Dataset &words();

    std::vector<Chart> charts;

    /// Says how many calls of show() are to come, for the progress that they report to the WorkScope.
    void expect(size_t results) { m_expected = results; }
    void show();

    /// One fit's mapping, in the shared space only. A stop throws Cancelled.
    Mapping train(const Problem &problem, const Recipe &recipe) const;
    /// That method's on the first pairs of the word data.
    Mapping train(const std::string &method, Index pairs, const OptionValues &options = {});
    Evaluation score(const Mapping &mapping, Retrieval rule = Retrieval::Nearest);

private:
    Settings m_settings;
    Watcher m_watcher;
    const WorkScope &m_scope;
    std::optional<Dataset> m_words;
    size_t m_expected = 1;
    size_t m_shown = 0;
};

/// "0–5k".
std::string binName(Index from, Index to);

} // namespace alignscope

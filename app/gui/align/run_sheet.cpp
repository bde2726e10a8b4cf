#include "app/gui/align/run_sheet.h"

#include "core/analysis/comparison.h"
#include "core/data/text.h"

#include <algorithm>
#include <limits>

namespace alignscope {

Sheet runSheet(const RunHistory &history, const RunPtr &current)
{
    using Format = Sheet::Format;
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const std::vector<RunPtr> &runs = history.runs();
    const Differences differing = differences(runs);
    const bool byError = std::any_of(runs.begin(), runs.end(), [&](const RunPtr &run) {
        return history.scoresOf(run->number) != nullptr && history.scoresOf(run->number)->error;
    });

    Sheet sheet{{{"Run", byError ? "Error" : "P@1", "Verdict", "Time, s"}},
                {Format::Whole, byError ? Format::Decimal : Format::ExactPercent, Format::Text, Format::Tenths}};
    for (const std::string &name : differing.names) {
        sheet.table.header.push_back(displayText(name));
        sheet.formats.push_back(name == "pairs" || name == "seed" ? Format::Whole : Format::Text);
    }
    const bool ranked = std::any_of(runs.begin(), runs.end(),
                                    [&](const RunPtr &run) { return history.ranksOf(run->number) != nullptr; });
    if (ranked) {
        sheet.table.header.insert(sheet.table.header.end(), {"MRR", "FOSCTTM"});
        sheet.formats.insert(sheet.formats.end(), 2, Format::Thousandths);
    }
    constexpr int alwaysShown = 4;
    for (int column = static_cast<int>(sheet.formats.size()) - 1; column >= alwaysShown; --column)
        sheet.foldable.push_back(column);
    for (size_t i = 0; i < runs.size(); ++i) {
        const RunRecord &run = *runs[i];
        const Scores *scores = history.scoresOf(run.number);
        const double score = scores == nullptr ? none
            : scores->precision                ? scores->precision->overall.at1
                                               : scores->error.value_or(none);
        auto &cells = sheet.table.rows.emplace_back(
            std::vector<Table::Cell>{static_cast<double>(run.number), score, run.result.verdict.name(),
                                     run.spec().mapFile.empty() ? run.log.end.seconds : none});
        for (const std::string &value : differing.values[i])
            cells.push_back(sheet.formats[cells.size()] == Format::Whole && !value.empty()
                                ? Table::Cell(std::stod(value))
                                : displayText(value));
        if (const RankedEvaluation *ranks = history.ranksOf(run.number))
            cells.insert(cells.end(), {ranks->meanReciprocalRank, ranks->foscttm});
        cells.resize(sheet.formats.size(), none);
        sheet.keys.push_back({{run.number, -1}, 0, {}, runs[i] == current});
    }
    return sheet;
}

} // namespace alignscope

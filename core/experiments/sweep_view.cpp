#include "core/experiments/sweep_view.h"

#include "core/data/text.h"
#include "core/experiments/sweep.h"
#include "core/io/list_rows.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <set>

namespace alignscope {
namespace {

/// The places of an option's values along one side of the map.
struct Axis
{
    std::vector<std::string> names;
    std::map<std::string, size_t> placeOf;
};

Axis axisOf(const SweepResults &results, const std::string &option)
{
    std::set<std::pair<float, std::string>> sorted;
    for (const auto &run : results.runs) {
        const std::string text = option.empty() ? "" : run.at(option);
        const float number = listedNumber(text).value_or(INFINITY);
        sorted.emplace(std::isnan(number) ? INFINITY : number, text);
    }
    const std::vector values(sorted.begin(), sorted.end());
    const size_t places = values.size() > 10 && std::isfinite(values.back().first) ? 6 : values.size();
    Axis axis;
    for (size_t place = 0; place < places; ++place) {
        const size_t first = place * values.size() / places;
        const size_t end = (place + 1) * values.size() / places;
        axis.names.push_back(end - first > 1
                                 ? concat(std::setprecision(2), values[first].first, " to ", values[end - 1].first)
                                 : values[first].second.empty() ? "any"
                                                                : values[first].second);
        for (size_t i = first; i < end; ++i)
            axis.placeOf[values[i].second] = place;
    }
    return axis;
}

} // namespace

SweepResults readSweepResults(const Path &path)
{
    const Path file = std::filesystem::is_directory(path) ? path / "results.csv" : path;
    const ListRows rows = readListRows(
        file, {}, [](ListRows all) { return all; }, [](const ListRow &row) { return row.cells.size() > 3; });
    const size_t fixed = sweepKeyColumns.size() + sweepScoreColumns.size();
    if (rows.size() < 2 || rows[0].cells.size() <= fixed || rows[0].cells[0] != sweepKeyColumns[0])
        throw fileError(file, "holds no results of a sweep");
    const std::vector<std::string> &header = rows[0].cells;
    SweepResults results{{header.begin() + sweepKeyColumns.size(), header.end() - sweepScoreColumns.size()}, {}, {}};
    for (size_t row = 1; row < rows.size(); ++row) {
        auto &run = results.runs.emplace_back();
        for (size_t i = 0; i < header.size(); ++i)
            run[header[i]] = i < rows[row].cells.size() ? rows[row].cells[i] : "";
    }
    std::copy_if(header.end() - sweepScoreColumns.size(), header.end(), std::back_inserter(results.scores),
                 [&](const std::string &name) {
                     return std::any_of(results.runs.begin(), results.runs.end(),
                                        [&](const auto &run) { return listedNumber(run.at(name)); });
                 });
    if (results.scores.empty())
        throw fileError(file, "has no scores: every run failed");
    return results;
}

Chart heatMap(const SweepResults &results, const std::string &across, const std::string &down, const std::string &score)
{
    const Axis columns = axisOf(results, across);
    const Axis rows = axisOf(results, down);
    Eigen::ArrayXXd sums = Eigen::ArrayXXd::Zero(std::ssize(rows.names), std::ssize(columns.names));
    Eigen::ArrayXXd counts = sums;
    for (const auto &run : results.runs) {
        const auto row = static_cast<Index>(rows.placeOf.at(down.empty() ? "" : run.at(down)));
        const auto column = static_cast<Index>(columns.placeOf.at(run.at(across)));
        if (const auto value = listedNumber(run.at(score))) {
            sums(row, column) += *value;
            ++counts(row, column);
        }
    }
    Chart chart{"Mean over all else",
                across,
                score,
                Chart::Scale::Linear,
                score.starts_with("p_at") ? Chart::Scale::Percent : Chart::Scale::Linear,
                {},
                columns.names,
                true};
    for (Index row = 0; row < sums.rows(); ++row) {
        Chart::Series &series =
            chart.series.emplace_back(Chart::Series{down.empty() ? "All runs" : concat(down, ' ', rows.names[row])});
        for (Index column = 0; column < sums.cols(); ++column) {
            if (counts(row, column) > 0)
                series.points.push_back({static_cast<double>(column), sums(row, column) / counts(row, column)});
        }
    }
    return chart;
}

} // namespace alignscope

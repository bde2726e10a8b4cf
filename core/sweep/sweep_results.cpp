#include "core/sweep/sweep_results.h"

#include "core/data/text.h"
#include "core/io/lists/list_rows.h"
#include "core/io/streams/limits.h"
#include "core/sweep/sweep.h"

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

std::optional<float> finiteNumber(const std::string &cell)
{
    const std::optional<float> number = listedNumber(cell);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

/// An option's distinct values, in order.
struct Values
{
    std::vector<std::pair<float, std::string>> numbers;
    std::set<std::string> texts;
};

Values valuesOf(const SweepResults &results, const std::string &option)
{
    std::set<std::pair<float, std::string>> numbers;
    std::set<std::string> texts;
    for (const auto &run : results.runs) {
        const std::string text = option.empty() ? "" : run.at(option);
        if (const auto number = finiteNumber(text))
            numbers.emplace(*number, text);
        else
            texts.insert(text);
    }
    return {{numbers.begin(), numbers.end()}, std::move(texts)};
}

Axis axisOf(const SweepResults &results, const std::string &option)
{
    const auto [numbers, texts] = valuesOf(results, option);
    const size_t places = numbers.size() > 10 ? 6 : numbers.size();
    Axis axis;
    for (size_t place = 0; place < places; ++place) {
        const size_t first = place * numbers.size() / places;
        const size_t end = (place + 1) * numbers.size() / places;
        axis.names.push_back(end - first > 1
                                 ? concat(std::setprecision(2), numbers[first].first, " to ", numbers[end - 1].first)
                                 : numbers[first].second);
        for (size_t i = first; i < end; ++i)
            axis.placeOf[numbers[i].second] = place;
    }
    for (const std::string &text : texts) {
        axis.placeOf[text] = axis.names.size();
        axis.names.push_back(text.empty() ? "any" : text);
    }
    return axis;
}

bool isOneOf(const auto &names, std::string_view name)
{
    return std::find(names.begin(), names.end(), name) != names.end();
}

/// The options stand between the run's number and the first score. A spreadsheet may have added columns around them.
std::vector<std::string> optionsIn(const std::vector<std::string> &header)
{
    const auto first = std::find(header.begin(), header.end(), sweepKeyColumns.back());
    const auto end = std::find_first_of(first, header.end(), sweepScoreColumns.begin(), sweepScoreColumns.end());
    std::vector<std::string> options;
    std::copy_if(first, end, std::back_inserter(options),
                 [](const std::string &name) { return !name.empty() && !isOneOf(sweepKeyColumns, name); });
    return options;
}

} // namespace

SweepResults readSweepResults(const Path &path)
{
    const Path file = std::filesystem::is_directory(path) ? path / "results.csv" : path;
    const ListRows rows = readListRows(
        file, {}, [](ListRows all) { return all; }, [](const ListRow &row) { return row.cells.size() > 3; });
    const auto header =
        std::find_if(rows.begin(), rows.end(), [](const ListRow &row) { return !optionsIn(row.cells).empty(); });
    if (header == rows.end())
        throw fileError(file, "holds no results of a sweep");
    std::map<std::string, size_t> columnOf;
    for (size_t column = 0; column < header->cells.size(); ++column) {
        if (const std::string &name = header->cells[column]; !name.empty() && !columnOf.emplace(name, column).second)
            throw lineError(file, header->line, concat("two columns are named ", inQuotes(name)));
    }

    SweepResults results{optionsIn(header->cells), {}, {}};
    for (auto row = header + 1; row != rows.end(); ++row) {
        std::map<std::string, std::string> run;
        for (const auto &[name, column] : columnOf)
            run[name] = column < row->cells.size() ? row->cells[column] : "";
        // A row of totals or of notes has no run's number.
        if (finiteNumber(run.at(std::string(sweepKeyColumns.back()))))
            results.runs.push_back(std::move(run));
    }
    std::copy_if(header->cells.begin(), header->cells.end(), std::back_inserter(results.scores),
                 [&](const std::string &name) {
                     return isOneOf(sweepScoreColumns, name)
                         && std::any_of(results.runs.begin(), results.runs.end(),
                                        [&](const auto &run) { return finiteNumber(run.at(name)); });
                 });
    if (results.scores.empty())
        throw fileError(file, "has no run with a score");
    for (const std::string &option : results.options) {
        if (valuesOf(results, option).texts.size() > limits::sweepTexts)
            throw fileError(
                file,
                concat("has more than ", counted(limits::sweepTexts, "different text"), " under ", inQuotes(option)));
    }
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
        if (const auto value = finiteNumber(run.at(score))) {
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

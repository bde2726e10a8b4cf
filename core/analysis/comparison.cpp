#include "core/analysis/comparison.h"

#include "core/align/recipes.h"
#include "core/data/text.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

namespace alignscope {
namespace {

using Settings = std::map<std::string, std::string>;

Settings settingsOf(const RunRecord &run)
{
    const RunSpec &spec = run.spec();
    Settings settings;
    for (const auto &[name, value] : spec.options)
        settings[name] = optionText(value);
    settings.erase("first-pairs");
    settings["method"] = run.result.recipe.name;
    settings["seed"] = std::to_string(run.result.seed);
    settings["pairs"] = spec.mapFile.empty() ? std::to_string(run.result.pairsUsed) : "";
    settings["rejected"] = std::to_string(spec.corrections.rejected.size());
    settings["continued"] = std::to_string(run.lineage.size() - 1);
    settings["pair file"] = spec.pairsFile.filename();
    settings["map file"] = spec.mapFile.filename();
    settings["stopped"] = run.result.stopped ? "yes" : "no";
    return settings;
}

const RunLog::Series *curveOf(const RunRecord &run, const std::string &name)
{
    for (const auto *all : {&run.log.scores, &run.log.training}) {
        for (const RunLog::Series &series : *all) {
            if (series.name == name)
                return &series;
        }
    }
    return nullptr;
}

double valueAt(const std::vector<RunLog::Sample> &samples, double seconds)
{
    const auto after = std::partition_point(
        samples.begin(), samples.end(), [&](const RunLog::Sample &sample) { return sample.moment.seconds <= seconds; });
    if (after == samples.begin() || after == samples.end())
        return (after == samples.begin() ? samples.front() : samples.back()).value;
    const RunLog::Sample &before = after[-1];
    return std::lerp(before.value, after->value,
                     (seconds - before.moment.seconds) / (after->moment.seconds - before.moment.seconds));
}

std::vector<Chart::Point> band(const std::vector<const RunLog::Series *> &curves)
{
    constexpr int points = 160;
    double from = std::numeric_limits<double>::infinity();
    double to = 0;
    for (const RunLog::Series *curve : curves) {
        from = std::min(from, curve->samples.front().moment.seconds);
        to = std::max(to, curve->samples.back().moment.seconds);
    }
    std::vector<Chart::Point> line;
    Eigen::ArrayXd values(curves.size());
    for (int i = to > from ? 0 : points; i <= points; ++i) {
        const double seconds = std::lerp(from, to, static_cast<double>(i) / points);
        for (Index run = 0; run < values.size(); ++run)
            values[run] = valueAt(curves[run]->samples, seconds);
        line.push_back(curves.size() > 1 ? Chart::Point{seconds, values.mean(), values.minCoeff(), values.maxCoeff()}
                                         : Chart::Point{seconds, values[0]});
    }
    return line;
}

constexpr std::string_view byPairsSuffix = " by number of pairs";

/// The method and the settings that set a run apart, other than its seed and `ignored`.
std::string seriesName(const RunRecord &run, const Differences &differing, size_t place, std::string_view ignored = {})
{
    std::vector<std::string> parts{run.result.recipe.name};
    for (size_t j = 0; j < differing.names.size(); ++j) {
        const std::string &name = differing.names[j];
        const std::string &value = differing.values[place][j];
        if (name != "seed" && name != "method" && name != ignored && !value.empty() && value != "default"
            && value != "no" && (value != "0" || name == "pairs" || run.spec().options.contains(name)))
            parts.push_back(concat(name, ' ', value));
    }
    return join(parts, ", ");
}

Chart::Scale scaleOfCurve(const std::string &curve)
{
    return curve.starts_with("P@") ? Chart::Scale::Percent : Chart::Scale::Linear;
}

/// The numbers of pairs of the runs that have that curve.
std::set<Index> pairCounts(const std::vector<RunPtr> &runs, const std::string &curve)
{
    std::set<Index> counts;
    for (const RunPtr &run : runs) {
        if (curveOf(*run, curve) != nullptr)
            counts.insert(run->result.pairsUsed);
    }
    return counts;
}

Chart lastValuesByPairs(const std::vector<RunPtr> &runs, const std::string &curve)
{
    const Differences differing = differences(runs);
    const std::set<Index> counts = pairCounts(runs, curve);
    Chart chart{"", "Known pairs", curve, Chart::Scale::Linear, scaleOfCurve(curve)};
    // 0, 5 and 5,000 fit neither a linear axis nor a logarithmic one.
    for (const Index count : counts)
        chart.categories.push_back(std::to_string(count));
    std::map<std::pair<std::string, Index>, std::vector<double>> values;
    for (size_t i = 0; i < runs.size(); ++i) {
        if (const RunLog::Series *series = curveOf(*runs[i], curve)) {
            const std::string name =
                chart.named(seriesName(*runs[i], differing, i, "pairs"), Chart::Style::Marked).name;
            values[{name, std::distance(counts.begin(), counts.find(runs[i]->result.pairsUsed))}].push_back(
                series->samples.back().value);
        }
    }
    for (const auto &[key, seeds] : values) {
        const Eigen::Map<const Eigen::ArrayXd> all(seeds.data(), std::ssize(seeds));
        chart.named(key.first).points.push_back(
            {static_cast<double>(key.second), all.mean(), all.minCoeff(), all.maxCoeff()});
    }
    return chart;
}

} // namespace

Differences differences(const std::vector<RunPtr> &runs)
{
    std::vector<Settings> all;
    std::set<std::string> names;
    for (const RunPtr &run : runs) {
        for (const auto &setting : all.emplace_back(settingsOf(*run)))
            names.insert(setting.first);
    }
    std::vector<std::string> ordered(names.begin(), names.end());
    std::stable_partition(ordered.begin(), ordered.end(), [](const std::string &name) { return name == "method"; });

    Differences found{{}, std::vector<std::vector<std::string>>(runs.size())};
    for (const std::string &name : ordered) {
        for (Settings &settings : all)
            settings.emplace(name, "default");
        if (std::all_of(all.begin(), all.end(),
                        [&](const Settings &one) { return one.at(name) == all.front().at(name); }))
            continue;
        found.names.push_back(name);
        for (size_t i = 0; i < runs.size(); ++i)
            found.values[i].push_back(all[i].at(name));
    }
    return found;
}

std::vector<std::string> curveNames(const std::vector<RunPtr> &runs)
{
    std::vector<std::string> names;
    for (const char *score : {"P@1", "Squared error"}) {
        if (pairCounts(runs, score).size() > 1)
            names.push_back(concat(score, byPairsSuffix));
    }
    for (const auto kind : {&RunLog::scores, &RunLog::training}) {
        for (const RunPtr &run : runs) {
            for (const RunLog::Series &series : run->log.*kind) {
                if (std::find(names.begin(), names.end(), series.name) == names.end())
                    names.push_back(series.name);
            }
        }
    }
    return names;
}

Chart overlay(const std::vector<RunPtr> &runs, const std::string &curve)
{
    if (curve.ends_with(byPairsSuffix))
        return lastValuesByPairs(runs, curve.substr(0, curve.size() - byPairsSuffix.size()));
    const Differences differing = differences(runs);
    std::vector<std::string> order;
    std::map<std::string, std::vector<const RunLog::Series *>> groups;
    for (size_t i = 0; i < runs.size(); ++i) {
        if (const RunLog::Series *series = curveOf(*runs[i], curve)) {
            const std::string name = seriesName(*runs[i], differing, i);
            auto &group = groups[name];
            if (group.empty())
                order.push_back(name);
            group.push_back(series);
        }
    }

    Chart chart{"", "Seconds", curve, Chart::Scale::Linear, scaleOfCurve(curve)};
    for (const std::string &name : order) {
        const auto &group = groups[name];
        chart.named(group.size() > 1 ? concat(name, " (", group.size(), " runs)") : name).points = band(group);
    }
    return chart;
}

} // namespace alignscope

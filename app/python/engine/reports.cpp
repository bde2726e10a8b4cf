#include "app/python/engine/inputs.h"
#include "app/python/engine/module.h"
#include "app/python/engine/report_order.h"
#include "core/analysis/compare/findings.h"
#include "core/analysis/compare/sample_files.h"
#include "core/io/vectors/vector_files.h"
#include "core/report/comparison_report.h"
#include "core/report/run_report.h"
#include "core/workflow/joining.h"
#include "core/workflow/search.h"

#include <nanobind/stl/vector.h>

namespace alignscope::python {
namespace {

void orderReport(ReportOrder *order, nb::handle path, bool withLabels, nb::handle command, const nb::list &inputs)
{
    std::vector<Path> protectedFiles;
    for (const nb::handle input : inputs)
        std::ranges::copy(withCompanions(bytesOf(input)), std::back_inserter(protectedFiles));
    checkOutput(bytesOf(path), protectedFiles);
    new (order) ReportOrder{bytesOf(path), withLabels, bytesOf(command)};
}

/// Without `partNames`, the samples are the parts of the `space` that have their names.
/// Returns the command line's JSON and text, and for each difference each side's rows, scores and regions' rows.
nb::tuple compareSets(Call &call, const std::vector<Rows *> &sets, nb::handle byColumn, nb::handle referenceName,
                      const FitResult *map, const JoinResult *space, const nb::list &partNames,
                      const ReportOrder *report, const Keywords &keywords)
{
    const auto settings = settingsWith<CompareSettings>(keywords);
    const std::string by = bytesOf(byColumn);
    const std::string reference = bytesOf(referenceName);
    std::vector<std::string> parts;
    for (const nb::handle name : partNames)
        parts.push_back(bytesOf(name));
    SampleComparison comparison;
    call.run("Comparing", [&] {
        std::vector<Sample> samples;
        std::vector<std::string> warnings;
        for (Rows *rows : sets) {
            const EmbeddingSetPtr set = rows->takeSet(call, samples.empty() ? Side::Source : Side::Target);
            if (by.empty())
                samples.push_back(Sample::whole(set->name(), set));
            else
                samples = samplesByColumn(set, by, warnings);
        }
        call.warn(warnings);
        if (!reference.empty())
            putFirst(samples, reference);
        if (map != nullptr) {
            call.warn(warningsAboutMap("map", map->verdict));
            call.warn(mapSamples(samples, map->mapping, map->fittedOn, map->verdict.sameFeatures));
        }
        if (space != nullptr) {
            if (parts.empty())
                std::ranges::transform(samples, std::back_inserter(parts), &Sample::name);
            call.warn(mapAsParts(samples, *space, parts));
        }
        comparison = compareSamples(std::move(samples), settings);
        if (report != nullptr)
            report->write(comparisonReport(comparison, report->withLabels));
    });
    nb::list differences;
    for (size_t i = 0; i < comparison.differences.size(); ++i) {
        nb::list sides;
        for (const Side side : bothSides) {
            const Sample &sample = *comparison.sides(i)[side];
            Indices rows = sample.rows;
            std::ranges::transform(rows, rows.begin(), [&](Index row) { return sample.set->rowInFile(row); });
            nb::list regions;
            for (const ChangedRegion &region : comparison.differences[i].regions)
                regions.append(arrayOf(region.places[side]));
            sides.append(nb::make_tuple(arrayOf(std::move(rows)),
                                        arrayOf(comparison.differences[i].scores[side], {sample.size()}), regions));
        }
        differences.append(sides);
    }
    return nb::make_tuple(objectOf(comparisonJson(comparison)), textOf(comparisonText(comparison)),
                          comparison.clearest(), differences);
}

/// Each of the `curves` is a list of steps with their values.
void reportFit(Call &call, const FitResult &map, Rows &source, Rows &target, const Pairs &test,
               const std::map<std::string, std::vector<std::vector<double>>> &curves, const ReportOrder &report)
{
    RunLog log;
    for (const auto &[name, samples] : curves) {
        for (const std::vector<double> &sample : samples)
            log.addScore(name, {static_cast<Index>(sample.at(0))}, sample.at(1));
    }
    call.run("Making the report", [&] {
        const Problem problem{source.takeSet(call, Side::Source), target.takeSet(call, Side::Target), {}};
        report.write(runReport({problem.source->name(), problem.target->name()}, problem, map, log,
                               test.lookUpIn(call, *problem.source, *problem.target), report.withLabels));
    });
}

} // namespace

void bindReports(nb::module_ &module)
{
    using namespace nb::literals;
    nb::class_<ReportOrder>(module, "ReportOrder").def("__init__", orderReport);
    module.def("compare", compareSets, "call"_a, "sets"_a, "by"_a, "reference"_a, "map"_a.none(), "space"_a.none(),
               "parts"_a, "report"_a.none(), "keywords"_a);
    module.def("report_fit", reportFit);
}

} // namespace alignscope::python

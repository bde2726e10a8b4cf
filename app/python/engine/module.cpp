#include "app/python/engine/module.h"

#include "app/common/version.h"
#include "app/python/engine/call.h"
#include "app/python/engine/values.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/align/run_spec.h"
#include "core/analysis/compare/compare.h"
#include "core/analysis/transfer.h"
#include "core/data/text.h"
#include "core/workflow/search.h"
#include "core/workflow/two_sample.h"

namespace alignscope::python {
namespace {

Json describedAs(const OptionSpec &spec, const OptionValue &fallback)
{
    const Json value = std::visit(
        [](const auto &one) {
            if constexpr (std::is_same_v<decltype(one), const Auto &>)
                return Json();
            else
                return Json(one);
        },
        fallback);
    return {{"default", value}, {"allowed", spec.allowedText()}, {"help", spec.help}};
}

/// Each function's options, by their flags' names.
Json keywordsOfFunctions()
{
    Json all;
    const auto add = [&](const char *function, const OptionSpecs &specs) {
        for (const OptionSpec &spec : specs)
            all[function][spec.name] = describedAs(spec, spec.fallback);
    };
    add("fit", runSpecOptions());
    // The defaults of the stages differ from method to method.
    for (const Description *description : allDescriptions()) {
        for (const OptionSpec &spec : description->options) {
            if (!all["fit"].contains(spec.name))
                all["fit"][spec.name] = describedAs(spec, Auto());
        }
    }
    add("compare", describeOptions<CompareSettings>());
    add("evaluate", describeOptions<SearchSettings>());
    add("matches", matchOptions());
    add("transfer", describeOptions<TransferSettings>());
    add("transfer", describeOptions(SearchSettings{TransferSettings().rule}));
    add("layout", layoutOptions());
    add("mmd", describeOptions<MmdSettings>());
    all["mmd_loss"] = all["mmd"];
    all["mmd_loss"].erase("permutations");
    all["mmd_loss"].erase("seed");
    return all;
}

Json methodSummaries()
{
    Json all;
    for (const Method &method : methods())
        all[method.name] = method.summary;
    return all;
}

void raiseInPython(const std::exception_ptr &thrown, void *)
{
    try {
        std::rethrow_exception(thrown);
    } catch (const Error &error) {
        PyErr_SetString(PyExc_ValueError, displayText(error.what()).c_str());
    }
}

} // namespace
} // namespace alignscope::python

NB_MODULE(_engine, module)
{
    using namespace alignscope::python;
    using namespace nb::literals;
    // What a daemon thread still holds at the exit is no leak.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(raiseInPython);
    prepareForForkAndExit();

    module.attr("version") = ALIGNSCOPE_VERSION;
    module.attr("keywords") = objectOf(keywordsOfFunctions());
    module.attr("methods") = objectOf(methodSummaries());
    nb::class_<Call>(module, "Call")
        .def(nb::init<const std::string &, nb::object, nb::object>(), "threads"_a, "warn"_a, "progress"_a.none());
    bindInputs(module);
    bindTables(module);
    bindMaps(module);
    bindJoins(module);
    bindStudies(module);
    bindMmd(module);
    bindReports(module);
}

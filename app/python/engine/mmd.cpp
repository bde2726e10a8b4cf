#include "app/python/engine/inputs.h"
#include "app/python/engine/module.h"
#include "app/python/engine/openmp_team.h"
#include "core/workflow/two_sample.h"

namespace alignscope::python {
namespace {

nb::object compareSamples(Call &call, Rows &a, Rows &b, bool withGradient, const Keywords &keywords)
{
    const auto settings = settingsWith<MmdSettings>(keywords);
    MmdResult result;
    Json report;
    call.run("MMD", [&] {
        const PointSample first(viewOf(a.vectors), a.labels(), a.table.name);
        call.warn(first.warnings);
        const PointSample second(viewOf(b.vectors), b.labels(), b.table.name);
        call.warn(second.warnings);
        const TwoSampleTest test(first, second, settings);
        result = test.measure(withGradient ? MmdGradient::Full : MmdGradient::None);
        report = test.report(result.value);
    });
    nb::object object = objectOf(report);
    if (withGradient)
        object["gradient"] = arrayOf(std::move(result.gradient));
    return object;
}

/// Returns MMD², and its gradients with respect to the first `gradients` of the two sets.
nb::tuple lossAndGradients(Call &call, const FloatRows &a, const FloatRows &b, size_t gradients,
                           const Keywords &keywords, int threadsOfPyTorch)
{
    const auto settings = settingsWith<MmdSettings>(keywords);
    const MmdGradient wanted = std::array{MmdGradient::None, MmdGradient::Full, MmdGradient::BothSets}.at(gradients);
    const auto x = viewOf(a);
    const auto y = viewOf(b);
    checkMmdInput(x, y, settings.estimator());
    const double pairs = std::pow(static_cast<double>(x.rows() + y.rows()), 2) / 2;
    const auto perPair = static_cast<double>(6 * x.cols() + 20 * settings.kernel.gaussians);
    MmdResult result;
    whileOpenMpSleeps(threadsOfPyTorch, [&] {
        call.run("MMD", pairs * perPair, [&] { result = settings.measure(x, y, settings.scaleFor(x, y), wanted); });
    });
    return nb::make_tuple(result.value, arrayOf(std::move(result.gradient)), arrayOf(std::move(result.gradientOfY)));
}

} // namespace

void bindMmd(nb::module_ &module)
{
    module.def("mmd", compareSamples);
    module.def("mmd_loss", lossAndGradients);
}

} // namespace alignscope::python

#include "core/compute/mmd.h"

#include "app/cli/inputs.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/io/vectors/npy.h"
#include "core/learn/kernel_settings.h"

#include <iomanip>

namespace alignscope::cli {
namespace {

/// The vectors as they are: for a sample of points, a zero row or a repeated label is a point like any other.
struct Sample
{
    Matrix points;
    Indices rows; ///< Where the points are in the file. Only rows that are not finite are left out.
    Index rowsInFile = 0;
};

Sample loadSample(const Invocation &call, const std::string &name, Side side)
{
    const VectorTable table = readTable(call, name, side);
    Sample sample{{}, {}, table.vectors.rows()};
    std::vector<std::string> skipped;
    for (Index row = 0; row < table.vectors.rows(); ++row) {
        if (table.vectors.row(row).allFinite())
            sample.rows.push_back(row);
        else
            skipped.push_back(concat(inQuotes(table.labels[row]), " (row ", row + 1, ")"));
    }
    if (sample.rows.empty())
        throw fileError(table.name, "no usable vectors: every row holds NaN or infinity");
    if (!skipped.empty()) {
        call.console.warn({concat(table.name, ": ", counted(std::ssize(skipped), "row"),
                                  " left out for holding NaN or infinity, first ", skipped.front())});
    }
    sample.points = gather(table.vectors, sample.rows);
    return sample;
}

Report runMmd(const Invocation &call)
{
    const bool withGradient = call.has("--gradient");
    if (withGradient)
        checkOutput(call.text("--gradient"), inputPaths(call));
    const Sample a = loadSample(call, "A", Side::Source);
    const Sample b = loadSample(call, "B", Side::Target);
    if (a.points.cols() != b.points.cols()) {
        throw Error(concat(call.text("A"), " has ", counted(a.points.cols(), "dimension"), " and ", call.text("B"),
                           " has ", b.points.cols(), ", but MMD compares sets in one space"));
    }

    const auto settings = settingsFrom<KernelSettings>(call.options);
    const double scale = call.options.realOr("scale",
                                             settings.family.isPolynomial()
                                                 ? std::max(meanLength(a.points) + meanLength(b.points), 1e-30) / 2
                                                 : medianDistance(a.points, b.points));
    const AnyKernel kernel = settings.atScale(scale);
    const Estimator estimator = call.options.isOn("biased") ? Estimator::Biased : Estimator::Unbiased;
    const Index repeats = call.options.integer("repeat");
    const auto start = std::chrono::steady_clock::now();
    MmdResult result;
    call.console.startClock();
    for (Index done = 0; done < repeats; ++done) {
        const WorkScope scope(WorkScope::current().stopToken(), [&](double fraction) {
            call.console.progress("MMD", (static_cast<double>(done) + fraction) / static_cast<double>(repeats));
        });
        result = std::visit(
            [&](const auto &one) {
                return mmd(a.points, b.points, one, estimator, withGradient ? MmdGradient::Full : MmdGradient::None);
            },
            kernel);
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (!std::isfinite(result.value) || !result.gradient.allFinite())
        throw Error(concat("the values are too far apart for a kernel of scale ", scale, ": give a larger --scale"));

    if (withGradient) {
        Matrix gradient = Matrix::Zero(a.rowsInFile, a.points.cols());
        for (Index i = 0; i < result.gradient.rows(); ++i)
            gradient.row(a.rows[i]) = result.gradient.row(i);
        OutputFile file(call.text("--gradient"));
        writeNpy(file, gradient);
        file.commit();
    }
    const char *name = estimator == Estimator::Biased ? "biased" : "unbiased";
    Report report{{{"mmd2", result.value},
                   {"scale", scale},
                   {"estimator", name},
                   {"seconds", elapsed.count()},
                   {"repeat", repeats}},
                  concat("MMD² = ", std::setprecision(7), result.value, " (", name, ", kernel scale ", scale, ")\n")};
    if (const Index permutations = call.options.integer("permutations"); permutations > 0) {
        Random random(call.options.integer("seed"));
        const double p = call.console.track(
            "Testing", [&] { return permutationTest(a.points, b.points, kernel, estimator, permutations, random); });
        report.json["permutations"] = permutations;
        report.json["p_value"] = p;
        report.text += concat("p = ", std::setprecision(3), p, " from ", counted(permutations, "permutation"),
                              ": the chance of so large an MMD² if both sets came from one distribution\n");
    }
    return report;
}

} // namespace

Command mmdCommand()
{
    Command command{
        "mmd",
        "Measure the squared maximum mean discrepancy (MMD²) between two sets of vectors as they are. By default the "
        "kernel is a sum of Gaussians.",
        {},
        {OptionSpec::real("scale", {}, {}, 1e-30, 1e30,
                          "The middle Gaussian's σ. By default the median distance between the two sets, "
                          "or for a polynomial their mean length."),
         OptionSpec::integer(
             "permutations", {}, 0, 0, 1e7,
             "Test whether both sets come from one distribution, by this many random splits of their rows."),
         OptionSpec::integer("seed", {}, 0, 0, 4294967295.0, "The seed of those random splits."),
         OptionSpec::toggle("biased", {}, false,
                            "Use the biased estimator, which includes each row's kernel with itself."),
         OptionSpec::integer("repeat", {}, 1, 1, 1e9, "Do the whole computation this many times, for timing.")},
        runMmd};
    const OptionSpecs ofKernel = describeOptions<KernelSettings>();
    command.options.insert(command.options.begin() + 1, ofKernel.begin(), ofKernel.end());
    command.arguments = {{"A", "One set.", Argument::Need::Required}, {"B", "The other.", Argument::Need::Required}};
    addChoicesOfSides(command, {"A", "B"});
    command.arguments.push_back({"--gradient", "Write the gradient with respect to A here, as .npy."});
    return command;
}

} // namespace alignscope::cli

#include "core/compute/mmd.h"

#include "app/cli/inputs.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/io/npy.h"
#include "core/learn/channel.h"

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

Sample loadSample(const Invocation &call, const std::string &name, const std::string &labelsFlag)
{
    const VectorTable table = readTable(call, name, labelsFlag);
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

Report run(const Invocation &call)
{
    const bool withGradient = call.has("--gradient");
    if (withGradient)
        checkOutput(call.text("--gradient"), inputPaths(call));
    const Sample a = loadSample(call, "A", "--source-labels");
    const Sample b = loadSample(call, "B", "--target-labels");
    if (a.points.cols() != b.points.cols()) {
        throw Error(concat(call.text("A"), " has ", counted(a.points.cols(), "dimension"), " and ", call.text("B"),
                           " has ", b.points.cols(), ", but MMD compares sets in one space"));
    }

    const double scale = call.options.realOr("scale", medianDistance(a.points, b.points));
    const auto kernel = GaussianKernel::multiScale(scale, call.options.real("kernel-width"),
                                                   static_cast<int>(call.options.integer("kernel-count")));
    const bool biased = call.options.isOn("biased");
    const Index repeats = call.options.integer("repeat");
    const auto start = std::chrono::steady_clock::now();
    MmdResult result;
    call.console.startClock();
    for (Index done = 0; done < repeats; ++done) {
        const WorkScope scope(WorkScope::current().stopToken(), Priority::Foreground, [&](double fraction) {
            call.console.progress("MMD", (static_cast<double>(done) + fraction) / static_cast<double>(repeats));
        });
        result = mmd(a.points, b.points, kernel, biased ? Estimator::Biased : Estimator::Unbiased,
                     withGradient ? MmdGradient::Full : MmdGradient::None);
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
    const char *estimator = biased ? "biased" : "unbiased";
    return {{{"mmd2", result.value},
             {"scale", scale},
             {"estimator", estimator},
             {"seconds", elapsed.count()},
             {"repeat", repeats}},
            concat("MMD² = ", std::setprecision(7), result.value, " (", estimator, ", kernel scale ", scale, ")\n")};
}

} // namespace

Command mmdCommand()
{
    const OptionSpecs channel = mmdChannelType().description.options;
    Command command{
        "mmd",
        "Measure MMD² between two sets of vectors as they are, with Hamilton's kernel.",
        {},
        {OptionSpec::real("scale", {}, {}, 1e-30, 1e30,
                          "The middle Gaussian's σ. By default the median distance between the two sets."),
         *findOption(channel, "kernel-width"), *findOption(channel, "kernel-count"),
         OptionSpec::toggle("biased", {}, false, "Keep each row's kernel with itself, as Yang's paper does."),
         OptionSpec::integer("repeat", {}, 1, 1, 1e9, "Do the whole computation this many times, for timing.")},
        run};
    addVectorFile(command, "A", "One set.", "--source-labels");
    addVectorFile(command, "B", "The other.", "--target-labels");
    command.arguments.push_back({"--gradient", "Write the gradient with respect to A here, as .npy."});
    return command;
}

} // namespace alignscope::cli

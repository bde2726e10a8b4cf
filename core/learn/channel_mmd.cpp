#include "core/learn/channel.h"

#include "core/compute/mmd.h"
#include "core/compute/rows.h"
#include "core/learn/compressor.h"
#include "core/learn/kernel_options.h"

namespace alignscope {
namespace {

class MmdChannel : public UnpairedChannel
{
public:
    MmdChannel(const Options &options, const TrainingData &data, Random &random)
        : UnpairedChannel(data, options.integerOr("mmd-rows", std::max(data.source.rows(), data.target.rows())),
                          options.integer("batch")),
          m_estimator(options.choice("estimator") == "biased" ? Estimator::Biased : Estimator::Unbiased)
    {
        if (!options.isAuto("compressor-width"))
            m_compressor = trainCompressor(targetPool(), options.integer("compressor-width"), random);
        const Matrix compressed = m_compressor ? m_compressor->forward(targetPool()) : Matrix();
        const MatrixView seen = m_compressor ? MatrixView(compressed) : targetPool();
        const double natural = isPolynomial(options) ? meanLength(seen) : neighbourhoodScale(seen);
        m_kernel = kernelOf(options, options.realOr("scale", options.real("scale-factor") * natural));
        m_gradient = data.isometric && !m_compressor ? MmdGradient::CrossTerm : MmdGradient::Full;
    }

    Loss loss(const Matrix &outputs) override
    {
        if (!m_compressor)
            return between(outputs, targets());
        const Matrix compressedTargets = m_compressor->forward(targets());
        const Loss compressed = between(m_compressor->forward(outputs), compressedTargets);
        return {compressed.value, m_compressor->backward(outputs, compressed.gradient, Pass::Wanted::Inputs)};
    }

private:
    Loss between(const Matrix &x, const Matrix &y) const
    {
        MmdResult result =
            std::visit([&](const auto &kernel) { return mmd(x, y, kernel, m_estimator, m_gradient); }, m_kernel);
        return {result.value, std::move(result.gradient)};
    }

    Estimator m_estimator;
    std::optional<Network> m_compressor;
    AnyKernel m_kernel;
    MmdGradient m_gradient = MmdGradient::Full;
};

} // namespace

ChannelType mmdChannelType()
{
    ChannelType type;
    type.description = {
        "mmd",
        "MMD²",
        "The squared Maximum Mean Discrepancy between independent batches of mapped source rows and target rows.",
        {OptionSpec::real("scale", "Kernel scale", {}, 1e-9, 1e9,
                          "The middle Gaussian's σ. By default 0.26 of the median distance between target rows, "
                          "or for a polynomial their mean length.")
             .basic(),
         OptionSpec::real("scale-factor", "Factor on that scale", 1, 1e-6, 1e6,
                          "A factor on the scale that is chosen from the data."),
         OptionSpec::real("kernel-width", "Kernel width", 4, 0, 8,
                          "The powers of ten between the narrowest Gaussian and the widest."),
         OptionSpec::integer("kernel-count", "Gaussians", 11, 1, 64, "The number of Gaussians in the kernel."),
         kernelOptions()[0], kernelOptions()[1],
         OptionSpec::integer(
             "compressor-width", "Compressing network", {}, 1, 1e5,
             "Compare both sides after one network that compresses them to this width. By default there is none."),
         OptionSpec::choice("estimator", "Estimator", {"unbiased", "biased"},
                            "The unbiased estimator leaves out each row's kernel with itself, and can be negative."),
         OptionSpec::integer("batch", "Batch", 768, 2, 1e6,
                             "The rows drawn from each side for one step. Time grows with its square."),
         OptionSpec::integer("mmd-rows", "Rows to draw from", {}, 2, 1e9,
                             "Draw batches from this many of the first rows. By default from all training rows.")}};
    type.cost = [](const Options &options, Index rows, Index width) {
        const auto batch = static_cast<double>(std::min(rows, options.integer("batch")));
        const auto d = static_cast<double>(width);
        return batch * batch * (7 * d + 150) + 4 * batch * d * d;
    };
    type.create = [](const Options &options, const TrainingData &data, Random &random) {
        return std::make_unique<MmdChannel>(options, data, random);
    };
    return type;
}

} // namespace alignscope

#include "core/learn/channel.h"

#include "core/compute/mmd.h"
#include "core/compute/rows.h"

namespace alignscope {
namespace {

class MmdChannel : public Channel
{
public:
    MmdChannel(const Options &options, const TrainingData &data)
        : m_source(leading(data.source, options.integerOr("mmd-rows", data.source.rows()))),
          m_target(leading(data.target, options.integerOr("mmd-rows", data.target.rows()))),
          m_batch(options.integer("batch")),
          m_kernel(GaussianKernel::multiScale(
              options.realOr("scale", options.real("scale-factor") * neighbourhoodScale(m_target)),
              options.real("kernel-width"), static_cast<int>(options.integer("kernel-count")))),
          m_estimator(options.choice("estimator") == "biased" ? Estimator::Biased : Estimator::Unbiased),
          m_gradient(data.isometric ? MmdGradient::CrossTerm : MmdGradient::Full)
    {
    }

    const Matrix &draw(Random &random) override
    {
        m_inputs = gather(m_source, random.sample(m_source.rows(), m_batch));
        m_targets = gather(m_target, random.sample(m_target.rows(), m_batch));
        return m_inputs;
    }

    Loss loss(const Matrix &outputs) override
    {
        MmdResult result = mmd(outputs, m_targets, m_kernel, m_estimator, m_gradient);
        return {result.value, std::move(result.gradient)};
    }

    double stepsPerEpoch() const override
    {
        return static_cast<double>(m_source.rows()) / static_cast<double>(m_batch);
    }

private:
    MatrixView m_source;
    MatrixView m_target;
    Index m_batch;
    GaussianKernel m_kernel;
    Estimator m_estimator;
    MmdGradient m_gradient;
    Matrix m_inputs;
    Matrix m_targets;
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
                          "The middle Gaussian's σ. By default 0.26 of the median distance between target rows.")
             .basic(),
         OptionSpec::real("scale-factor", "Factor on that scale", 1, 1e-6, 1e6,
                          "A factor on the scale that is chosen from the data."),
         OptionSpec::real("kernel-width", "Kernel width", 4, 0, 8,
                          "The powers of ten between the narrowest Gaussian and the widest."),
         OptionSpec::integer("kernel-count", "Gaussians", 11, 1, 64, "The number of Gaussians in the kernel."),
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
    type.create = [](const Options &options, const TrainingData &data) {
        return std::make_unique<MmdChannel>(options, data);
    };
    return type;
}

} // namespace alignscope

#include "core/learn/channel_types.h"

#include "core/compute/mmd.h"
#include "core/compute/rows.h"
#include "core/learn/compressor.h"

namespace alignscope {
namespace {

class MmdChannel : public UnpairedChannel
{
public:
    MmdChannel(const channel::Mmd &settings, const TrainingData &data, Random &random)
        : UnpairedChannel(data, settings.rows.value_or(std::max(data.source.rows(), data.target.rows())),
                          settings.batch),
          m_estimator(settings.estimator)
    {
        if (settings.compressorWidth)
            m_compressor = trainCompressor(targetPool(), *settings.compressorWidth, random);
        const Matrix compressed = m_compressor ? m_compressor->forward(targetPool()) : Matrix();
        const MatrixView seen = m_compressor ? MatrixView(compressed) : targetPool();
        const double natural = settings.kernel.family.isPolynomial() ? meanLength(seen) : neighbourhoodScale(seen);
        m_kernel = settings.kernel.atScale(settings.scale.value_or(settings.scaleFactor * natural));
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

void channel::Mmd::describe(OptionBinder &bind)
{
    bind.number(scale, {"scale", "Kernel scale"}, {1e-9, 1e9},
                "The bandwidth σ of the middle Gaussian. By default 0.26 of the median distance between target rows, "
                "or for a polynomial their mean length.")
        .basic();
    bind.number(scaleFactor, {"scale-factor", "Factor on that scale"}, {1e-6, 1e6},
                "A factor on the scale that is chosen from the data.");
    kernel.describe(bind);
    bind.number(compressorWidth, {"compressor-width", "Compressing network"}, {1, 1e5},
                "Compare both sides after an autoencoder's encoder, which compresses them to this many dimensions. By "
                "default there is none.");
    bind.choice(estimator, {"estimator", "Estimator"}, {"unbiased", "biased"},
                "The unbiased estimator leaves out each row's kernel with itself, and can be negative.");
    bind.number(batch, {"batch", "Batch"}, {2, 1e6},
                "The rows drawn from each side for one step. Time grows with its square.");
    bind.number(rows, {"mmd-rows", "Rows to draw from"}, {2, 1e9},
                "Draw batches from this many of the first rows. By default from all training rows.");
}

double channel::Mmd::cost(Index allRows, Index width) const
{
    const auto n = static_cast<double>(std::min(allRows, batch));
    const auto d = static_cast<double>(width);
    return n * n * (7 * d + 150) + 4 * n * d * d;
}

std::unique_ptr<Channel> channel::Mmd::create(const TrainingData &data, Random &random) const
{
    return std::make_unique<MmdChannel>(*this, data, random);
}

} // namespace alignscope

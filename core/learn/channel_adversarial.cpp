#include "core/compute/rows.h"
#include "core/learn/channel_types.h"
#include "core/learn/network.h"

#include <algorithm>
#include <memory>

namespace alignscope {

// The channels in which a network learns to tell the two sides apart, and the map learns to stop it.
namespace {

/// A loss and its slope, for each of a network's outputs.
struct RowLosses
{
    Eigen::ArrayXf values;
    Eigen::ArrayXf slopes;
};

class DiscriminatorChannel : public UnpairedChannel
{
public:
    DiscriminatorChannel(const channel::Discriminator &settings, const TrainingData &data, Random &random, bool bounded)
        : UnpairedChannel(data, settings.rows, settings.batch), m_bounded(bounded), m_rate(settings.rate),
          m_noise(static_cast<float>(settings.noise)),
          m_unit(static_cast<float>(1 / std::max(meanLength(targetPool()), 1e-30))), m_random(random.fork()),
          m_discriminator(widths(settings, data.target.cols()), random)
    {
    }

    void learn(const Matrix &outputs) override
    {
        Matrix rows(outputs.rows() + targets().rows(), outputs.cols());
        rows << outputs, targets();
        rows.array() *= m_unit * noise(rows.rows(), rows.cols());
        const Vector scores = m_discriminator.forward(rows);
        Vector slopes(scores.size());
        slopes << lossOf(scores.head(outputs.rows()), false).slopes / outputs.rows(),
            lossOf(scores.tail(targets().rows()), true).slopes / targets().rows();
        m_discriminator.backward(rows, Matrix(slopes), Pass::Wanted::Parameters);
        m_discriminator.update(m_optimiser, m_rate);
        if (m_bounded)
            m_discriminator.bound(1);
    }

    Loss loss(const Matrix &outputs) override
    {
        // With the targets' mean, the critic's loss is the discrepancy that it has found.
        const double offset = m_bounded ? m_discriminator.forward(targets() * m_unit).mean() : 0;
        const Matrix rows = outputs * m_unit;
        const RowLosses passing = lossOf(m_discriminator.forward(rows), true);
        return {
            offset + passing.values.cast<double>().mean(),
            m_unit
                * m_discriminator.backward(rows, Matrix(passing.slopes.matrix() / rows.rows()), Pass::Wanted::Inputs)};
    }

private:
    static Indices widths(const channel::Discriminator &settings, Index inputs)
    {
        Indices all(settings.layers + 2, settings.units);
        all.front() = inputs;
        all.back() = 1;
        return all;
    }

    /// Factors around 1. Fresh ones would take longer than the step, so they come from a random place in a pool.
    Eigen::Map<const Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>> noise(Index rows,
                                                                                                 Index columns)
    {
        if (m_pool.size() < 8 * rows * columns)
            m_pool = 1 + m_noise * m_random.normalMatrix(8 * rows, columns).array();
        return {m_pool.data() + m_random.below(7 * rows * columns), rows, columns};
    }

    /// Of calling rows with these scores targets, or of calling them mapped rows.
    RowLosses lossOf(const Vector &scores, bool asTargets) const
    {
        const float sign = asTargets ? -1 : 1;
        if (m_bounded)
            return {sign * scores.array(), Eigen::ArrayXf::Constant(scores.size(), sign)};
        // Cross-entropy with labels smoothed by a tenth, as Conneau et al. have it.
        const float label = asTargets ? 0.9F : 0.1F;
        const Eigen::ArrayXf z = scores;
        return {z.max(0) + (-z.abs()).exp().log1p() - label * z, 1 / (1 + (-z).exp()) - label};
    }

    bool m_bounded;
    double m_rate;
    float m_noise;
    float m_unit; ///< Brings the targets to a mean length of 1.
    Random m_random;
    Matrix m_pool;
    Network m_discriminator;
    Optimiser m_optimiser{Optimiser::Kind::Adam};
};

} // namespace

void channel::Discriminator::describe(OptionBinder &bind)
{
    bind.number(units, {"judge-width", "Hidden units"}, {1, 1e4},
                "The units in each hidden layer of the discriminator or the critic.");
    bind.number(layers, {"judge-layers", "Hidden layers"}, {1, 8},
                "The hidden layers of the discriminator or the critic.");
    bind.number(rate, {"judge-rate", "Its learning rate"}, {0, 10},
                "The learning rate of its Adam steps, one for each of the map's.");
    bind.number(
        noise, {"judge-noise", "Its input noise"}, {0, 10},
        "The standard deviation of the multiplicative noise on its inputs, which keeps it from memorising rows.");
    bind.number(batch, {"judge-batch", "Its batch"}, {2, 1e6}, "The rows drawn from each side for one step.");
    bind.number(rows, {"judge-rows", "Rows that it sees"}, {2, 1e9},
                "Draw its batches from this many of the first rows.");
}

double channel::Discriminator::cost(Index /*allRows*/, Index width) const
{
    return 40.0 * static_cast<double>(batch * units * (width + units * (layers - 1)));
}

std::unique_ptr<Channel> channel::Adversarial::create(const TrainingData &data, Random &random) const
{
    return std::make_unique<DiscriminatorChannel>(*this, data, random, false);
}

std::unique_ptr<Channel> channel::Critic::create(const TrainingData &data, Random &random) const
{
    return std::make_unique<DiscriminatorChannel>(*this, data, random, true);
}

} // namespace alignscope

#include "core/compute/rows.h"
#include "core/learn/channel.h"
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

class JudgedChannel : public UnpairedChannel
{
public:
    JudgedChannel(const Options &options, const TrainingData &data, Random &random, bool bounded)
        : UnpairedChannel(data, options.integer("judge-rows"), options.integer("judge-batch")), m_bounded(bounded),
          m_rate(options.real("judge-rate")), m_noise(static_cast<float>(options.real("judge-noise"))),
          m_unit(static_cast<float>(1 / std::max(meanLength(targetPool()), 1e-30))), m_random(random.fork()),
          m_judge(widths(options, data.target.cols()), random)
    {
    }

    void learn(const Matrix &outputs) override
    {
        Matrix rows(outputs.rows() + targets().rows(), outputs.cols());
        rows << outputs, targets();
        rows.array() *= m_unit * noise(rows.rows(), rows.cols());
        const Vector scores = m_judge.forward(rows);
        Vector slopes(scores.size());
        slopes << lossOf(scores.head(outputs.rows()), false).slopes / outputs.rows(),
            lossOf(scores.tail(targets().rows()), true).slopes / targets().rows();
        m_judge.backward(rows, Matrix(slopes), Pass::Wanted::Parameters);
        m_judge.update(m_optimiser, m_rate);
        if (m_bounded)
            m_judge.bound(1);
    }

    Loss loss(const Matrix &outputs) override
    {
        // With the targets' mean, the critic's loss is the discrepancy that it has found.
        const double offset = m_bounded ? m_judge.forward(targets() * m_unit).mean() : 0;
        const Matrix rows = outputs * m_unit;
        const RowLosses passing = lossOf(m_judge.forward(rows), true);
        return {offset + passing.values.cast<double>().mean(),
                m_unit * m_judge.backward(rows, Matrix(passing.slopes.matrix() / rows.rows()), Pass::Wanted::Inputs)};
    }

private:
    static Indices widths(const Options &options, Index inputs)
    {
        Indices all(options.integer("judge-layers") + 2, options.integer("judge-width"));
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
    Network m_judge;
    Optimiser m_optimiser{Optimiser::Kind::Adam};
};

ChannelType judgedType(Description description, bool bounded)
{
    description.options = {
        OptionSpec::integer("judge-width", "Hidden units", 256, 1, 1e4,
                            "In each hidden layer of the discriminator or the critic."),
        OptionSpec::integer("judge-layers", "Hidden layers", 1, 1, 8, "Of the discriminator or the critic."),
        OptionSpec::real("judge-rate", "Its learning rate", 0.003, 0, 10,
                         "Of its Adam steps, one for each of the map's."),
        OptionSpec::real(
            "judge-noise", "Its input noise", 0.3, 0, 10,
            "The deviation of the random factors on its inputs, which keep it from learning rows by heart."),
        OptionSpec::integer("judge-batch", "Its batch", 128, 2, 1e6, "The rows drawn from each side for one step."),
        OptionSpec::integer("judge-rows", "Rows that it sees", 4000, 2, 1e9,
                            "Draw its batches from this many of the first rows.")};
    ChannelType type;
    type.description = std::move(description);
    type.cost = [](const Options &options, Index, Index width) {
        const Index units = options.integer("judge-width");
        return 40.0
            * static_cast<double>(options.integer("judge-batch") * units
                                  * (width + units * (options.integer("judge-layers") - 1)));
    };
    type.create = [bounded](const Options &options, const TrainingData &data, Random &random) {
        return std::make_unique<JudgedChannel>(options, data, random, bounded);
    };
    return type;
}

} // namespace

ChannelType adversarialChannelType()
{
    return judgedType(
        {"adversarial",
         "GAN",
         "How well a discriminator tells mapped rows from target rows (Zhang et al. 2017, Conneau et al. 2017).",
         {}},
        false);
}

ChannelType criticChannelType()
{
    return judgedType({"critic",
                       "Critic",
                       "MMD with a network in place of the kernel: the difference of its means over the two sides. The "
                       "weights into each of its units have a length of at most 1.",
                       {}},
                      true);
}

} // namespace alignscope

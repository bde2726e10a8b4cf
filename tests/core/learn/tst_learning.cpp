#include "core/compute/decompose.h"
#include "core/learn/channel_types.h"
#include "core/learn/network.h"
#include "core/learn/training.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

std::unique_ptr<Channel> channelNamed(const std::string &name, const OptionValues &options, const TrainingData &data)
{
    Random random(7);
    return channelType(name).create(optionsOf(ChannelSpec{name, options}), data, random);
}

TrainingEnd trainOnPairs(TrainableMap &map, const Matrix &source, const Matrix &target,
                         const TrainingSettings &settings)
{
    const TrainingData data{source, target, source, target};
    std::vector<WeightedChannel> channels;
    channels.push_back({channelNamed("paired", {}, data), {&map}});
    Random random(0);
    return train({&map}, channels, settings, random, [](Index, const std::vector<double> &) { return true; });
}

/// The worst of the map's parameters, against finite differences of the channel's loss on one and the same batch.
double gradientError(TrainableMap &map, WeightedChannel entry, double step)
{
    std::vector<WeightedChannel> channels;
    channels.push_back(std::move(entry));
    const auto loss = [&] {
        Random batches(2);
        return accumulateGradients(channels, 0, batches).front();
    };
    for (Parameter &parameter : map.parameters())
        parameter.gradient.setZero();
    loss();
    const std::vector<Parameter> analytic = map.parameters();
    double worst = 0;
    for (size_t i = 0; i < analytic.size(); ++i) {
        const auto lossAt = [&](const MatrixD &value) {
            map.parameters()[i].value = value.cast<float>();
            return loss();
        };
        worst = std::max(
            worst,
            relativeError(analytic[i].gradient, numericalGradient(analytic[i].value.cast<double>(), lossAt, step)));
        map.parameters()[i].value = analytic[i].value;
    }
    return worst;
}

} // namespace

class TestLearning : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void channelGradientsMatchFiniteDifferences()
    {
        Random random(1);
        const Matrix source = random.normalMatrix(40, 3);
        const Matrix target = random.normalMatrix(50, 4);
        const TrainingData data{source, target, source.topRows(6), target.topRows(6)};
        LinearMap map(random.normalMatrix(3, 4));
        const std::vector<std::pair<std::string, OptionValues>> smooth{
            {"paired", {}},
            {"paired", {{"pair-loss", "summed-norm"}}},
            {"mmd", {{"batch", 30}, {"kernel-width", 1}, {"scale", 2}}},
            {"mmd", {{"kernel", "polynomial"}}},
            {"mmd", {{"kernel", "polynomial"}, {"degree", 2}, {"estimator", "biased"}}},
            {"sinkhorn", {{"blur", 0.5}, {"sinkhorn-rounds", 300}}}};
        for (const auto &[name, options] : smooth)
            VERIFY_BELOW(gradientError(map, {channelNamed(name, options, data), {&map}}, 1e-2), 2e-3);
        // Differences across a ReLU's kink are a little off. A judge that does not learn holds still.
        const std::vector<std::pair<std::string, OptionValues>> kinked{
            {"adversarial", {{"judge-rate", 0}}},
            {"critic", {{"judge-rate", 0}, {"judge-layers", 2}}},
            {"mmd", {{"compressor-width", 2}, {"kernel-width", 1}}}};
        for (const auto &[name, options] : kinked)
            VERIFY_BELOW(gradientError(map, {channelNamed(name, options, data), {&map}}, 3e-3), 2e-2);
    }

    void routeGradientsMatchFiniteDifferences()
    {
        Random random(2);
        const Matrix rows = random.normalMatrix(20, 3);
        const TrainingData data{rows, rows, rows, random.normalMatrix(20, 3)};
        Network network({3, 5, 4, 3}, random);
        LinearMap linear(Matrix::Identity(3, 3) + 0.2F * random.normalMatrix(3, 3));
        InverseMap inverse(linear);
        for (Parameter &parameter : network.parameters())
            parameter.value.array() += 0.1F;
        VERIFY_BELOW(gradientError(network, {channelNamed("paired", {}, data), {&network}}, 1e-3), 1e-2);
        VERIFY_BELOW(gradientError(linear, {channelNamed("paired", {}, data), {&inverse}}, 1e-2), 2e-3);
        VERIFY_BELOW(gradientError(linear, {channelNamed("reconstruction", {}, data), {&linear, &network}}, 1e-3),
                     1e-2);
        VERIFY_BELOW(gradientError(network, {channelNamed("reconstruction", {}, data), {&network, &inverse}}, 1e-3),
                     1e-2);
    }

    void aNetworkBeginsAsItsLinearStart()
    {
        Random random(3);
        const Matrix rows = random.normalMatrix(9, 4);
        const Matrix start = random.normalMatrix(4, 3);
        Network network(start, 3, 5, random);
        VERIFY_BELOW(relativeError(network.forward(rows), Matrix(rows * start)), 1e-6);
        VERIFY_BELOW(relativeError(transformed(rows, network.chain()), Matrix(rows * start)), 1e-6);
    }

    void bothOptimisersFindALinearMap()
    {
        Random random(3);
        const Matrix source = random.normalMatrix(50, 4);
        const Matrix truth = random.normalMatrix(4, 3);
        const Matrix target = source * truth;
        for (const Optimiser::Kind kind : {Optimiser::Kind::Adam, Optimiser::Kind::RmsProp}) {
            LinearMap map(Matrix::Zero(4, 3));
            QCOMPARE(trainOnPairs(map, source, target, {.steps = 400, .rate = 0.05, .optimiser = kind}),
                     TrainingEnd::StepsDone);
            VERIFY_BELOW(relativeError(map.chain()[0].values, truth), 1e-2);
        }
    }

    void anOrthogonalMapStaysOrthogonal()
    {
        for (const Index width : {3, 5, 8}) {
            Random random(4);
            const Matrix source = random.normalMatrix(60, 5);
            const Matrix target = 2 * source * random.normalMatrix(5, width);
            OrthogonalMap map(random.normalMatrix(5, width), 0.5, true);
            trainOnPairs(map, source, target, {.steps = 200, .rate = 0.05});
            const Vector stretches = svd(map.chain()[0].values).values;
            VERIFY_BELOW((stretches.array() - 1).abs().maxCoeff(), 1e-3);
        }
    }

    void divergenceIsReported()
    {
        const Matrix rows = Random(5).normalMatrix(10, 2);
        LinearMap map(Matrix::Zero(2, 2));
        QCOMPARE(trainOnPairs(map, rows, rows, {.steps = 10, .rate = 1e30}), TrainingEnd::Diverged);
    }
};

QTEST_APPLESS_MAIN(TestLearning)
#include "tst_learning.moc"

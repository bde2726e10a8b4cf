#include "core/compute/decompose.h"
#include "core/learn/training.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

std::unique_ptr<Channel> channel(const std::string &name, const OptionValues &options, const TrainingData &data)
{
    const auto type = std::find_if(channelTypes().begin(), channelTypes().end(),
                                   [&](const ChannelType &one) { return one.description.name == name; });
    return type->create(Options(type->description.options, options, name), data);
}

TrainingEnd trainOnPairs(TrainableMap &map, const Matrix &source, const Matrix &target,
                         const TrainingSettings &settings)
{
    const TrainingData data{source, target, source, target};
    std::vector<WeightedChannel> channels;
    channels.push_back({channel("paired", {}, data)});
    Random random(0);
    return train(map, channels, settings, random, [](Index, const std::vector<double> &) { return true; });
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
        const Matrix start = random.normalMatrix(3, 4);
        for (const char *pairLoss : {"mean-squared", "summed-norm"}) {
            std::vector<WeightedChannel> channels;
            channels.push_back({channel("paired", {{"pair-loss", pairLoss}}, data), 0.01});
            channels.push_back({channel("mmd", {{"batch", 30}, {"kernel-width", 1}, {"scale", 2}}, data), 0.99});
            // The same batches every time.
            const auto lossOf = [&](LinearMap &map) {
                Random batches(2);
                const std::vector<double> losses = accumulateGradients(map, channels, batches);
                return 0.01 * losses[0] + 0.99 * losses[1];
            };
            const auto lossAt = [&](const MatrixD &weights) {
                LinearMap map(weights.cast<float>());
                return lossOf(map);
            };
            LinearMap map(start);
            lossOf(map);
            const MatrixD gradient = map.parameters()[0].gradient.cast<double>();
            VERIFY_BELOW(relativeError(gradient, numericalGradient(start.cast<double>(), lossAt, 1e-2)), 2e-3);
        }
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

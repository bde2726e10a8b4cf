#include "app/gui/toy/toy_lab.h"

namespace alignscope {

ToyLab::ToyLab(JobPool &pool, QObject *parent)
    : QObject(parent), m_computing(pool, Lane::Analysis), m_training(pool, Lane::Run)
{
    connect(&m_computing, &JobQueue::failed, this, &ToyLab::failed);
    connect(&m_training, &JobQueue::failed, this, &ToyLab::failed);
}

void ToyLab::setUp(const OptionValues &settings, const Path &shapeFile)
{
    stopTraining();
    if (shapeFile.empty())
        m_shape = {};
    m_computing.restart([=, this, known = m_shape](const JobQueue::Reply &reply) {
        const Shape shape = known.file == shapeFile ? known : Shape{shapeFile, readToyPoints(shapeFile)};
        const auto toy = std::make_shared<const Toy>(makeToy(settings, shape.points));
        reply([=, this] {
            m_shape = shape;
            Q_EMIT toyReady(toy);
        });
        for (const Detail detail : {Detail::Coarse, Detail::Full}) {
            reply([this, landscape = toyLandscape(*toy, detail)] { Q_EMIT landscapeReady(landscape); });
            const Index nodes = detail == Detail::Coarse ? 48 : 256;
            reply([this, witness = std::make_shared<const Witness>(*toy, nodes)] { Q_EMIT witnessReady(witness); });
        }
        reply([this, grids = scaleGrids(*toy)] { Q_EMIT scaleGridsReady(grids); });
    });
}

void ToyLab::train(const OptionValues &settings, const ToyStarts &starts)
{
    m_training.restart([=, this, shape = m_shape](const JobQueue::Reply &reply) {
        using namespace std::chrono_literals;
        auto due = std::chrono::steady_clock::now();
        int steps = 0;
        const auto watch = [&](const std::vector<double> &angles) {
            std::this_thread::sleep_until(due += 14ms);
            if (++steps % 3 == 0)
                reply([=, this] { Q_EMIT trained(angles, false); });
        };
        reply([this, angles = trainToy(makeToy(settings, shape.points), starts, watch)] {
            Q_EMIT trained(angles, true);
        });
    });
}

} // namespace alignscope

#include "core/toy/toy_training.h"

#include "core/align/fit.h"
#include "core/align/recipes.h"
#include "core/align/stages/stages.h"
#include "core/compute/scheduler.h"
#include "core/data/synthetic.h"

#include <barrier>
#include <future>
#include <mutex>

namespace alignscope {
namespace {

Recipe toyRecipe(const Toy &toy, const ToyStarts &starts, double angle)
{
    constexpr auto orthogonal = stage::Match::Map::Orthogonal;
    const ChannelSpec paired = channelSpec(channel::Paired{});
    Stages stages = inOrder(
        stage::Seed{.from = stage::Seed::From::Angle, .angle = wrapDegrees(angle), .mirrored = starts.mirrored});
    if (starts.supervised && toy.pairs > 0) {
        stages.push_back(stageSpec(stage::Match{.steps = 100,
                                                .map = orthogonal,
                                                .optimiser = Optimiser::Kind::RmsProp,
                                                .rate = 0.12,
                                                .channels = {paired}}));
    }
    // Many starts share the time of one, so they make do with smaller batches.
    const channel::Mmd mmd{.scale = toy.settings.scale,
                           .kernel = {.decades = toy.settings.kernelDecades},
                           .estimator = toy.estimator(),
                           .batch = starts.angles.size() > 1 ? 512 : 2048};
    stages.push_back(stageSpec(stage::Match{
        .steps = 150, .alpha = toy.alpha(), .map = orthogonal, .rate = 0.03, .channels = {paired, channelSpec(mmd)}}));
    return {"toy", stages, optionValuesOf(RowSelection{.trainingRows = toy.source.rows()})};
}

/// Hands each step's angle on, and then does what the caller wants between steps.
class AngleObserver : public Observer
{
public:
    AngleObserver(double &angle, std::function<void()> betweenSteps)
        : m_angle(angle), m_betweenSteps(std::move(betweenSteps))
    {
    }

    bool wantsSnapshot() override { return true; }
    void snapshotTaken(Index, const MappingPtr &mapping) override
    {
        m_angle = turnAngle(mapping->source.back().values);
    }
    void stepped(const StepReport &) override { m_betweenSteps(); }

private:
    double &m_angle;
    std::function<void()> m_betweenSteps;
};

} // namespace

std::vector<double> trainToy(const Toy &toy, const ToyStarts &starts, const AnglesHandler &onStep)
{
    // Labelled sets leave out a row that is exactly zero, which would renumber the pairs.
    const auto asSet = [](const char *name, const Matrix &points) {
        return generatedSet(name, points.array() + 1e-20F);
    };
    const Problem problem{asSet("source", toy.source), asSet("target", toy.target), leadingPairs(toy.pairs)};
    const WorkScope &outer = WorkScope::current();
    std::vector<double> angles = starts.angles;

    // A run keeps its place in its own thread's stack, so each has a thread. Only one a core is ever at work.
    std::vector<std::mutex> cores(threadCount());
    std::barrier together(std::ssize(angles), [&]() noexcept {
        if (onStep)
            onStep(angles);
    });
    const auto run = [&](size_t index) {
        const WorkScope scope(angles.size() > 1 ? nullptr : outer.executor(), outer.stopToken());
        std::mutex &core = cores[index % cores.size()];
        core.lock();
        const auto leave = [&](void *) {
            core.unlock();
            together.arrive_and_drop();
        };
        const std::unique_ptr<void, decltype(leave)> leaveOnExit(&cores, leave);
        AngleObserver observer(angles[index], [&] {
            core.unlock();
            together.arrive_and_wait();
            core.lock();
        });
        runStages(problem, toyRecipe(toy, starts, starts.angles[index]), toy.settings.seed, observer);
    };

    std::vector<std::future<void>> runs;
    runs.reserve(angles.size());
    for (size_t index = 0; index < angles.size(); ++index)
        runs.push_back(std::async(std::launch::async, run, index));
    for (std::future<void> &finished : runs)
        finished.get();
    return angles;
}

} // namespace alignscope

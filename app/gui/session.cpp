#include "app/gui/session.h"

#include "core/align/methods.h"

namespace alignscope {
namespace {

/// Test words enough for about 10⁹ operations, so that a large vocabulary still gets a live curve.
Index liveQueries(const Problem &problem)
{
    return std::max<Index>(200, 500'000'000 / problem.target->vectors().size());
}

} // namespace

Session::Session(QObject *parent) : QObject(parent)
{
    m_newsTimer.setInterval(100);
    connect(&m_newsTimer, &QTimer::timeout, this, &Session::collectNews);
    connect(&m_loading, &Worker::progressed, this, &Session::loadProgressed);
    connect(&m_loading, &Worker::failed, this, [this](const QString &message) {
        setState(restingState());
        Q_EMIT loadFailed(message);
    });
    connect(&m_training, &Worker::failed, this, [this](const QString &message) {
        reset();
        Q_EMIT runFailed(message);
    });
    connect(&m_projecting, &Worker::failed, this, &Session::runFailed);
    connect(&m_scoring, &Worker::failed, this, &Session::runFailed);
}

Session::~Session()
{
    m_stopRun.request_stop();
}

bool Session::isBusy() const
{
    return m_loading.isBusy() || m_training.isBusy() || m_projecting.isBusy() || m_scoring.isBusy();
}

void Session::setState(RunState state)
{
    Q_EMIT stateChanged(m_state = state);
}

RunState Session::restingState() const
{
    return m_feed ? RunState::Stopping : m_result ? RunState::Finished : m_data ? RunState::Ready : RunState::NoData;
}

void Session::load(std::function<Dataset()> loader)
{
    m_stopRun.request_stop();
    setState(RunState::Loading);
    m_loading.replace([this, loader = std::move(loader)](const Worker::Reply &reply) {
        const auto data = std::make_shared<const Dataset>(loader());
        const Recipe recipe = planRecipe("procrustes", data->problem.size());
        const auto untrained = std::make_shared<const Mapping>(
            untrainedMapping(data->problem, data->heldOut ? forGeneratedData(recipe) : recipe));
        const auto plane = std::make_shared<SharedPlane>(data->problem, *untrained);
        reply([=, this, frame = plane->project(*untrained)] {
            m_data = data;
            m_untrained = untrained;
            m_plane = plane;
            m_scorer = std::make_shared<Scorer>(data);
            reset();
            Q_EMIT loaded(plane->points(), frame);
        });
        const WorkScope beside(WorkScope::current().stopToken(), Priority::Background);
        reply([this, scores = baselineScores(data)] { Q_EMIT baselineScored(scores); });
    });
}

void Session::start(const Recipe &recipe, std::uint64_t seed, bool held)
{
    checkRunnable(m_data->problem, recipe);
    reset();
    show(m_untrained, Moment(), false);
    m_stopRun = {};
    m_feed = std::make_shared<RunFeed>();
    m_feed->allowSteps(held ? std::optional<Index>(1) : std::nullopt);
    m_training.replace(
        [=, this, data = m_data, feed = m_feed, stop = m_stopRun.get_token()](const Worker::Reply &reply) {
            // A token of the run's own, because a stopped run still has a result to deliver.
            const WorkScope scope(stop);
            reply([this, result = std::make_shared<const FitResult>(fit(data->problem, recipe, seed, *feed))] {
                finish(result);
            });
        });
    m_newsTimer.start();
    setState(held ? RunState::Paused : RunState::Running);
}

void Session::pause()
{
    m_feed->allowSteps(0);
    setState(RunState::Paused);
}

void Session::resume()
{
    m_feed->allowSteps({});
    setState(RunState::Running);
}

void Session::step()
{
    m_feed->allowSteps(1);
}

void Session::stop()
{
    if (m_state == RunState::Loading)
        m_loading.cancel();
    m_stopRun.request_stop();
    setState(restingState());
}

void Session::reset()
{
    m_stopRun.request_stop();
    for (Worker *worker : {&m_training, &m_projecting, &m_scoring})
        worker->cancel();
    m_newsTimer.stop();
    m_feed.reset();
    m_result.reset();
    Q_EMIT cleared();
    show(m_untrained, {}, true);
    setState(RunState::Ready);
}

void Session::collectNews()
{
    const RunNews news = m_feed->takeNews();
    if (!news.steps.empty())
        Q_EMIT stepped(news.steps);
    if (news.snapshot)
        show(news.snapshot, news.snapshotMoment, m_state == RunState::Paused);
}

void Session::show(const MappingPtr &mapping, std::optional<Moment> moment, bool isFinal)
{
    m_mapping = mapping;
    m_projecting.offer([=, this, plane = m_plane](const Worker::Reply &reply) {
        reply([this, frame = plane->project(*mapping)] { Q_EMIT projected(frame); });
    });
    if (moment) {
        const Index queries = isFinal ? std::numeric_limits<Index>::max() : liveQueries(m_data->problem);
        m_scoring.offer([=, this, scorer = m_scorer](const Worker::Reply &reply) {
            reply([=, this, scores = scorer->score(*mapping, queries)] { Q_EMIT scored(scores, *moment); });
        });
    }
    if (isFinal) {
        m_projecting.hurry();
        m_scoring.hurry();
    }
    Q_EMIT mappingChanged();
}

void Session::finish(const FitResultPtr &result)
{
    m_newsTimer.stop();
    collectNews();
    m_result = result;
    m_end = std::exchange(m_feed, nullptr)->moment();
    show(MappingPtr(result, &result->mapping), m_end, true);
    if (m_state != RunState::Loading)
        setState(RunState::Finished);
    Q_EMIT finished();
}

} // namespace alignscope

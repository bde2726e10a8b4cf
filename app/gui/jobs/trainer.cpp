#include "app/gui/jobs/trainer.h"

#include "core/compute/scheduler.h"

#include <algorithm>
#include <limits>

namespace alignscope {

Trainer::Trainer(JobPool &pool, QObject *parent)
    : QObject(parent), m_pool(pool), m_training(pool, Lane::Run),
      m_scoring(pool, Lane::Analysis, JobQueue::Pace::Throttled)
{
    m_updateTimer.setInterval(200);
    connect(&m_updateTimer, &QTimer::timeout, this, &Trainer::collectUpdates);
    // A snapshot that cannot be scored only leaves a gap in a curve.
    connect(&m_training, &JobQueue::failed, this, [this](const QString &message) {
        cancel();
        Q_EMIT failed(message);
    });
}

Trainer::~Trainer()
{
    stop();
}

void Trainer::start(const DatasetPtr &data, const MappingPtr &untrained, const Order &order, bool stepOnce)
{
    cancel();
    m_stopRun = {};
    m_observer = std::make_shared<RunObserver>();
    allowSteps(stepOnce ? std::optional<Index>(1) : std::nullopt);
    m_scorer = m_pool.makeDeletedInBackground<Scorer>(data);
    // Test rows enough for about 10⁹ operations, so that a large vocabulary still gets a live curve.
    m_liveQueries = std::max<Index>(200, 500'000'000 / data->problem.target->vectors().size());
    const MappingPtr from = order.from ? MappingPtr(order.from, &order.from->result.mapping) : nullptr;
    m_timeline = std::make_shared<Timeline>(timelineBytes);
    m_timeline->offer({}, from ? std::make_shared<const Mapping>(*from) : untrained);
    score(from ? from : untrained, {});

    m_training.restart([=, this, observer = m_observer, stop = m_stopRun.get_token()](const JobQueue::Reply &reply) {
        const Problem problem = problemFor(order.spec, data->problem, from, data->test.pairs);
        const auto record = std::make_shared<RunRecord>();
        if (order.from)
            record->lineage = order.from->lineage;
        record->lineage.push_back(order.spec);
        SpaceRecords fittedOn = recordSpaces(*data->problem.source, *data->problem.target);
        {
            // A token of the run's own, because a stopped run still has a result to deliver.
            const WorkScope scope(stop);
            const bool asInPaper = data->heldOut && (order.spec.recipe || order.spec.method != "auto");
            record->result = asInPaper
                ? fit(problem, recipeFor(order.spec, problem.size(), true), order.spec.seed(), *observer)
                : fit(problem, order.spec, *observer);
        }
        record->result.fittedOn = std::move(fittedOn);
        record->log.end = observer->moment();
        Scores scores;
        try {
            scores = Scorer(data).score(record->result.mapping);
        } catch (const Cancelled &) {
            throw;
        } catch (const std::exception &error) {
            record->result.warnings.push_back(std::string("the map could not be scored on the test pairs: ")
                                              + error.what());
        }
        reply([this, record, scores] { finish(record, scores); });
    });
    m_updateTimer.start();
}

void Trainer::allowSteps(std::optional<Index> steps)
{
    m_paused = steps.has_value();
    m_observer->allowSteps(steps);
}

void Trainer::cancel()
{
    stop();
    m_training.cancel();
    m_scoring.cancel();
    m_updateTimer.stop();
    m_observer.reset();
    m_scorer.reset();
    m_log = {};
}

void Trainer::collectUpdates()
{
    const RunUpdates updates = m_observer->takeUpdates();
    for (const auto &[report, seconds] : updates.steps)
        m_log.addStep(report, seconds);
    if (!updates.steps.empty())
        Q_EMIT stepped(updates.steps.back().report);
    if (!updates.snapshot)
        return;
    m_timeline->offer(updates.snapshotMoment, updates.snapshot);
    score(updates.snapshot, updates.snapshotMoment);
    Q_EMIT snapshotTaken(updates.snapshot, m_paused);
}

void Trainer::score(const MappingPtr &mapping, Moment moment)
{
    m_scoring.enqueueLatest(
        [=, this, scorer = m_scorer,
         queries = m_paused ? std::numeric_limits<Index>::max() : m_liveQueries](const JobQueue::Reply &reply) {
            reply([=, this, scores = scorer->score(*mapping, queries)] {
                scores.addTo(m_log, moment);
                Q_EMIT scored(scores);
            });
        });
    if (m_paused || moment.step == 0)
        m_scoring.skipRest();
}

void Trainer::finish(const std::shared_ptr<RunRecord> &record, const Scores &scores)
{
    collectUpdates();
    m_log.end = record->log.end;
    scores.addTo(m_log, m_log.end);
    record->log = std::move(m_log);
    cancel();
    Q_EMIT finished(record, scores);
}

} // namespace alignscope

#include "app/gui/jobs/trainer.h"

#include "core/compute/scheduler.h"

#include <algorithm>
#include <limits>

namespace alignscope {

Trainer::Trainer(QObject *parent) : QObject(parent)
{
    m_newsTimer.setInterval(200);
    connect(&m_newsTimer, &QTimer::timeout, this, &Trainer::collectNews);
    for (Worker *worker : {&m_training, &m_scoring}) {
        connect(worker, &Worker::failed, this, [this](const QString &message) {
            cancel();
            Q_EMIT failed(message);
        });
    }
}

Trainer::~Trainer()
{
    stop();
}

void Trainer::start(const DatasetPtr &data, const MappingPtr &untrained, const Order &order, bool held)
{
    cancel();
    m_stopRun = {};
    m_feed = std::make_shared<RunFeed>();
    allowSteps(held ? std::optional<Index>(1) : std::nullopt);
    m_scorer = makeBulky<Scorer>(data);
    // Test words enough for about 10⁹ operations, so that a large vocabulary still gets a live curve.
    m_liveQueries = std::max<Index>(200, 500'000'000 / data->problem.target->vectors().size());
    const MappingPtr from = order.from ? MappingPtr(order.from, &order.from->result.mapping) : nullptr;
    m_timeline = std::make_shared<Timeline>(timelineBytes);
    m_timeline->offer({}, from ? std::make_shared<const Mapping>(*from) : untrained);
    score(from ? from : untrained, {});

    m_training.replace([=, this, feed = m_feed, stop = m_stopRun.get_token()](const Worker::Reply &reply) {
        const Problem problem = problemFor(order.spec, data->problem, from);
        const auto record = std::make_shared<RunRecord>();
        if (order.from)
            record->lineage = order.from->lineage;
        record->lineage.push_back(order.spec);
        {
            // A token of the run's own, because a stopped run still has a result to deliver.
            const WorkScope scope(stop);
            record->result = fit(problem, recipeFor(order.spec, problem.size(), data->heldOut.has_value()),
                                 order.spec.seed(), *feed);
        }
        record->log.end = feed->moment();
        reply([this, record, scores = Scorer(data).score(record->result.mapping)] { finish(record, scores); });
    });
    m_newsTimer.start();
}

void Trainer::allowSteps(std::optional<Index> steps)
{
    m_held = steps.has_value();
    m_feed->allowSteps(steps);
}

void Trainer::cancel()
{
    stop();
    m_training.cancel();
    m_scoring.cancel();
    m_newsTimer.stop();
    m_feed.reset();
    m_scorer.reset();
    m_log = {};
}

void Trainer::collectNews()
{
    const RunNews news = m_feed->takeNews();
    for (const auto &[report, seconds] : news.steps)
        m_log.addStep(report, seconds);
    if (!news.steps.empty())
        Q_EMIT stepped(news.steps.back().report);
    if (!news.snapshot)
        return;
    m_timeline->offer(news.snapshotMoment, news.snapshot);
    score(news.snapshot, news.snapshotMoment);
    Q_EMIT snapshotTaken(news.snapshot, m_held);
}

void Trainer::score(const MappingPtr &mapping, Moment moment)
{
    m_scoring.offer([=, this, scorer = m_scorer,
                     queries = m_held ? std::numeric_limits<Index>::max() : m_liveQueries](const Worker::Reply &reply) {
        reply([=, this, scores = scorer->score(*mapping, queries)] {
            scores.addTo(m_log, moment);
            Q_EMIT scored(scores);
        });
    });
    if (m_held || moment.step == 0)
        m_scoring.hurry();
}

void Trainer::finish(const std::shared_ptr<RunRecord> &record, const Scores &scores)
{
    collectNews();
    m_log.end = record->log.end;
    scores.addTo(m_log, m_log.end);
    record->log = std::move(m_log);
    cancel();
    Q_EMIT finished(record, scores);
}

} // namespace alignscope

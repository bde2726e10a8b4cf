#include "app/gui/session/session.h"

#include "app/gui/workspace/content_hash.h"
#include "core/align/methods.h"
#include "core/compute/scheduler.h"
#include "core/io/stored/map_file.h"
#include "core/retrieve/spaces.h"

#include <optional>
#include <utility>

namespace alignscope {
namespace {

bool areSame(const EmbeddingSet &a, const EmbeddingSet &b)
{
    return a.dimensions() == b.dimensions() && a.labels() == b.labels() && a.vectors() == b.vectors();
}

MappingPtr untrainedOn(const Dataset &data)
{
    const Recipe recipe = recipeFor({"procrustes"}, data.problem.size(), data.heldOut.has_value());
    return std::make_shared<const Mapping>(untrainedMapping(data.problem, recipe));
}

} // namespace

Session::Session(QObject *parent) : QObject(parent)
{
    connect(&m_loading, &Worker::progressed, this, &Session::loadProgressed);
    connect(&m_loading, &Worker::failed, this, [this](const QString &message) {
        if (m_state == RunState::Loading)
            setState(restingState());
        Q_EMIT loadFailed(message);
    });
    connect(&m_trainer, &Trainer::snapshotTaken, this, &Session::show);
    connect(&m_trainer, &Trainer::failed, this, [this](const QString &message) {
        setCurrent(m_shelf.runs().empty() ? nullptr : m_shelf.runs().back());
        startNext(false);
        Q_EMIT runFailed(message);
    });
    connect(
        &m_trainer, &Trainer::finished, this, [this](const std::shared_ptr<RunRecord> &record, const Scores &scores) {
            const bool sameTest = std::exchange(m_trainedOn, nullptr) == m_data;
            setCurrent(m_shelf.add(record, m_trainer.takeTimeline(), sameTest ? std::optional(scores) : std::nullopt));
            startNext(false);
        });
}

void Session::setState(RunState state)
{
    Q_EMIT stateChanged(m_state = state);
}

RunState Session::restingState() const
{
    return m_trainer.isRunning() ? RunState::Stopping
        : m_current              ? RunState::Finished
        : m_data                 ? RunState::Ready
                                 : RunState::NoData;
}

void Session::load(const Inputs &inputs, const std::shared_ptr<const Workspace> &saved)
{
    stop();
    setState(RunState::Loading);
    m_loading.replace([=, this, earlier = m_whole](const Worker::Reply &reply) {
        const DatasetPtr data = makeBulky<const Dataset>(
            inputs.generated ? generateDataset({syntheticOptions(), *inputs.generated, "generated data"})
                             : loadDataset(inputs.files));
        const Problem &problem = data->problem;
        for (size_t i = 0; saved && i < saved->runs.size(); ++i)
            requireWidths(saved->runs[i]->result.mapping, *problem.source, *problem.target);
        const bool same = earlier && areSame(*earlier->problem.source, *problem.source)
            && areSame(*earlier->problem.target, *problem.target);
        reply([=, this, untrained = untrainedOn(*data)] {
            m_inputs = inputs;
            adopt(data, untrained,
                  saved      ? Origin::Restored
                      : same ? Origin::SameVectors
                             : Origin::Fresh,
                  saved ? *saved : Workspace());
        });

        auto hashes = inputs.hashes;
        for (size_t i = 0; i < hashes.size(); ++i)
            hashes[i] = hashes[i].empty() ? contentHash(inputs.files.*fileRoles[i].second) : hashes[i];
        if (hashes != inputs.hashes)
            reply([this, hashes] {
                m_inputs.hashes = hashes;
                Q_EMIT hashed();
            });
    });
}

void Session::adopt(const DatasetPtr &data, const MappingPtr &untrained, Origin origin, const Workspace &saved)
{
    m_queue.clear();
    m_trainer.cancel();
    m_trainedOn.reset();
    m_whole = data;
    m_untrained = untrained;
    if (origin != Origin::SameVectors) {
        m_shelf.setRuns(saved.runs);
        m_corrections = saved.corrections;
        m_selection.reset();
        m_current = m_shelf.find(saved.current);
    }
    m_data.reset();
    narrowTest();
    m_state = restingState();
    setCurrent(m_current);
    Q_EMIT loaded(origin);
}

void Session::narrowTest()
{
    Lexicon test = withoutAccepted(m_whole->test, m_corrections, m_whole->problem);
    if (m_data && test.pairs == m_data->test.pairs)
        return;
    m_data = makeBulky<const Dataset>(Dataset{m_whole->problem, std::move(test), m_whole->heldOut, m_whole->warnings});
    m_shelf.scoreOn(m_data);
}

void Session::openMap(const Path &path)
{
    m_loading.enqueue([=, this, data = m_whole](const Worker::Reply &reply) {
        SavedMap saved = readMap(path);
        requireWidths(saved.mapping, *data->problem.source, *data->problem.target);
        const auto record = std::make_shared<RunRecord>();
        record->lineage.emplace_back().mapFile = path;
        record->result.mapping = std::move(saved.mapping);
        record->result.recipe = saved.recipe;
        record->result.seed = saved.seed;
        record->result.verdict = {Verdict::outcomeNamed(saved.verdict),
                                  "This is the verdict on the fit that made this map, not on these files.",
                                  {}};
        reply([=, this] {
            if (data == m_whole)
                makeCurrent(m_shelf.add(record, {}, {})->number);
        });
    });
}

void Session::enqueue(Trainer::Order order, bool held)
{
    order.spec.corrections = m_corrections;
    order.spec.pairsFile = m_inputs.files.pairs;
    m_queue.push_back(std::move(order));
    if (!m_trainer.isRunning())
        startNext(held);
}

void Session::startNext(bool held)
{
    if (m_queue.empty() || m_state == RunState::Loading)
        return;
    const Trainer::Order order = std::move(m_queue.front());
    m_queue.pop_front();
    m_trainer.start(m_trainedOn = m_data, m_untrained, order, held);
    m_current.reset();
    m_currentStudy.reset();
    Q_EMIT currentChanged();
    show(order.from ? MappingPtr(order.from, &order.from->result.mapping) : m_untrained, false);
    setState(held ? RunState::Paused : RunState::Running);
}

void Session::pause()
{
    m_trainer.allowSteps(0);
    setState(RunState::Paused);
}

void Session::resume()
{
    m_trainer.allowSteps({});
    setState(RunState::Running);
}

void Session::stop()
{
    if (m_state == RunState::Loading)
        m_loading.cancel();
    m_queue.clear();
    m_trainer.stop();
    setState(restingState());
}

void Session::reset()
{
    m_queue.clear();
    m_trainer.cancel();
    setCurrent({});
}

void Session::makeCurrent(int number)
{
    if (!m_trainer.isRunning())
        setCurrent(m_shelf.find(number));
}

void Session::remove(int number)
{
    if (m_current && m_current->number == number)
        setCurrent({});
    m_shelf.remove(number);
}

void Session::setCurrent(RunPtr run)
{
    m_current = std::move(run);
    m_mapping = m_current ? MappingPtr(m_current, &m_current->result.mapping) : m_untrained;
    m_currentStudy = m_current
        ? makeBulky<const MapStudy>(m_whole, m_mapping, trustAfter(m_current->result.verdict.outcome))
        : nullptr;
    show(m_mapping, true);
    Q_EMIT currentChanged();
    if (m_state != RunState::Loading)
        setState(restingState());
}

void Session::show(const MappingPtr &mapping, bool awaited)
{
    m_mapping = mapping;
    // Until there is a verdict, a map is uncertain.
    m_study = m_current && mapping.get() == &m_current->result.mapping
        ? m_currentStudy
        : makeBulky<const MapStudy>(m_whole, mapping, trustAfter(Verdict::Outcome::Uncertain));
    Q_EMIT mappingChanged(awaited);
}

void Session::replay(size_t place)
{
    const auto &snapshots = m_shelf.timelineOf(m_current->number)->snapshots();
    show(place < snapshots.size() ? snapshots[place].mapping : MappingPtr(m_current, &m_current->result.mapping), true);
}

void Session::setCorrections(Corrections corrections)
{
    m_corrections = std::move(corrections);
    narrowTest();
    Q_EMIT correctionsChanged();
}

void Session::select(SelectionPtr selection)
{
    m_selection = std::move(selection);
    Q_EMIT selectionChanged();
}

} // namespace alignscope

#include "app/gui/session/session.h"

#include "app/gui/session/opened_map.h"
#include "app/gui/workspace/content_hash.h"
#include "core/align/methods.h"
#include "core/analysis/describing_column.h"
#include "core/compute/scheduler.h"
#include "core/data/text.h"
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

Session::Session(JobPool &pool, QObject *parent)
    : QObject(parent), m_pool(pool), m_history(pool), m_trainer(pool), m_loading(pool, Lane::Files)
{
    connect(&m_loading, &JobQueue::progressed, this, &Session::loadProgressed);
    connect(&m_loading, &JobQueue::failed, this, [this](const QString &message) {
        const bool wasLoading = m_state == RunState::Loading;
        if (wasLoading)
            setState(idleState());
        Q_EMIT loadFailed(message);
        if (wasLoading)
            Q_EMIT loadAbandoned();
    });
    connect(&m_trainer, &Trainer::snapshotTaken, this, &Session::showMapping);
    connect(&m_trainer, &Trainer::failed, this, [this](const QString &message) {
        setCurrent(m_history.runs().empty() ? nullptr : m_history.runs().back());
        continueAfterRun();
        Q_EMIT runFailed(message);
    });
    connect(&m_trainer, &Trainer::finished, this,
            [this](const std::shared_ptr<RunRecord> &record, const Scores &scores) {
                const bool sameTest = std::exchange(m_trainedOn, nullptr) == m_data;
                setCurrent(
                    m_history.add(record, m_trainer.takeTimeline(), sameTest ? std::optional(scores) : std::nullopt));
                continueAfterRun();
            });
}

void Session::setState(RunState state)
{
    Q_EMIT stateChanged(m_state = state);
}

RunState Session::idleState() const
{
    return m_trainer.isRunning() ? RunState::Stopping
        : m_current              ? RunState::Finished
        : m_data                 ? RunState::Ready
                                 : RunState::NoData;
}

void Session::load(const Inputs &inputs, const std::shared_ptr<const Workspace> &saved)
{
    m_queue.clear();
    m_trainer.stop();
    m_loading.cancel();
    setState(RunState::Loading);
    if (m_trainer.isRunning())
        m_loadAfterRun = [=, this] { startLoading(inputs, saved); };
    else
        startLoading(inputs, saved);
}

void Session::continueAfterRun()
{
    if (const auto load = std::exchange(m_loadAfterRun, {}))
        load();
    else
        startNext(false);
}

void Session::startLoading(const Inputs &inputs, const std::shared_ptr<const Workspace> &saved)
{
    m_loading.restart([=, this, earlier = m_loadedData](const JobQueue::Reply &reply) {
        const DatasetPtr data = m_pool.makeDeletedInBackground<const Dataset>(
            inputs.generated ? generateDataset({syntheticOptions(), *inputs.generated, "generated data"})
                             : loadDataset(inputs.files));
        const Problem &problem = data->problem;
        for (size_t i = 0; saved && i < saved->runs.size(); ++i)
            requireWidths(saved->runs[i]->result.mapping, *problem.source, *problem.target);
        const bool same = earlier && areSame(*earlier->problem.source, *problem.source)
            && areSame(*earlier->problem.target, *problem.target);
        reply([=, this, untrained = untrainedOn(*data),
               describing = alignscope::describingColumns(*problem.source, *problem.target)] {
            adopt(inputs, data, untrained, describing,
                  saved      ? Origin::Restored
                      : same ? Origin::SameVectors
                             : Origin::Fresh,
                  saved ? *saved : Workspace());
        });

        auto hashes = inputs.hashes;
        for (const InputRole role : allInputRoles) {
            if (const std::string hash = hashes.contains(role) ? "" : contentHash(fileOf(inputs.files, role));
                !hash.empty())
                hashes[role] = hash;
        }
        if (hashes != inputs.hashes)
            reply([this, hashes] {
                m_inputs.hashes = hashes;
                Q_EMIT hashed();
            });
    });
}

void Session::adopt(const Inputs &inputs, const DatasetPtr &data, const MappingPtr &untrained,
                    const std::vector<std::string> &describing, Origin origin, const Workspace &saved)
{
    Q_EMIT aboutToReplaceData();
    m_inputs = inputs;
    m_loadedData = data;
    m_untrained = untrained;
    offerDescribingColumns(describing, data->problem, origin);
    if (origin != Origin::SameVectors) {
        m_history.setRuns(saved.runs);
        m_corrections = saved.corrections;
        m_layouts = saved.layouts;
        m_selection.reset();
        m_current = m_history.find(saved.current);
    }
    m_data.reset();
    updateTestPairs();
    m_state = idleState();
    setCurrent(m_current);
    Q_EMIT loaded(origin);
}

void Session::offerDescribingColumns(const std::vector<std::string> &columns, const Problem &problem, Origin origin)
{
    if (std::exchange(m_describingColumns, columns) != columns || origin != Origin::SameVectors)
        m_describingColumn = usualDescribingColumn(columns, *problem.source, *problem.target);
}

void Session::describeBy(const std::string &column)
{
    if ((column.empty() || std::ranges::count(m_describingColumns, column) > 0)
        && std::exchange(m_describingColumn, column) != column)
        Q_EMIT describingColumnChanged();
}

void Session::updateTestPairs()
{
    Lexicon test = withoutAccepted(m_loadedData->test, m_corrections, m_loadedData->problem);
    if (m_data && test.pairs == m_data->test.pairs)
        return;
    m_data = m_pool.makeDeletedInBackground<const Dataset>(
        Dataset{m_loadedData->problem, std::move(test), m_loadedData->heldOut, m_loadedData->warnings});
    m_history.scoreOn(m_data);
}

void Session::openMap(const Path &path)
{
    m_loading.enqueue([=, this, data = m_loadedData](const JobQueue::Reply &reply) {
        reply([=, this, record = runOfMapFile(path, data->problem)] {
            if (data == m_loadedData)
                makeCurrent(m_history.add(record, {}, {})->number);
        });
    });
}

void Session::enqueue(Trainer::Order order, bool stepOnce)
{
    if (m_state == RunState::Loading || !m_data)
        return;
    order.spec.corrections = m_corrections;
    order.spec.pairsFile = m_inputs.files.pairs;
    m_queue.push_back(std::move(order));
    if (!m_trainer.isRunning())
        startNext(stepOnce);
}

void Session::startNext(bool stepOnce)
{
    if (m_queue.empty())
        return;
    const Trainer::Order order = std::move(m_queue.front());
    m_queue.pop_front();
    m_trainingSpec = order.spec;
    m_trainer.start(m_trainedOn = m_data, m_untrained, order, stepOnce);
    m_current.reset();
    m_currentStudy.reset();
    Q_EMIT currentChanged();
    showMapping(order.from ? MappingPtr(order.from, &order.from->result.mapping) : m_untrained, false);
    setState(stepOnce ? RunState::Paused : RunState::Running);
}

void Session::pause()
{
    if (m_state != RunState::Running)
        return;
    m_trainer.allowSteps(0);
    setState(RunState::Paused);
}

void Session::resume()
{
    if (m_state != RunState::Paused)
        return;
    m_trainer.allowSteps({});
    setState(RunState::Running);
}

void Session::step()
{
    if (m_state == RunState::Paused)
        m_trainer.allowSteps(1);
}

void Session::stop()
{
    const bool wasLoading = m_state == RunState::Loading;
    if (wasLoading)
        m_loading.cancel();
    m_loadAfterRun = {};
    m_queue.clear();
    m_trainer.stop();
    setState(idleState());
    if (wasLoading)
        Q_EMIT loadAbandoned();
}

void Session::reset()
{
    if (m_state == RunState::Loading || !m_data)
        return;
    m_queue.clear();
    m_trainer.cancel();
    setCurrent({});
}

void Session::makeCurrent(int number)
{
    if (!m_trainer.isRunning())
        setCurrent(m_history.find(number));
}

void Session::remove(int number)
{
    if (m_current && m_current->number == number)
        setCurrent({});
    m_layouts.ofRun.erase(number);
    m_history.remove(number);
}

void Session::setCurrent(RunPtr run)
{
    m_current = std::move(run);
    m_mapping = m_current ? MappingPtr(m_current, &m_current->result.mapping) : m_untrained;
    m_currentStudy = m_current
        ? m_pool.makeDeletedInBackground<const MapStudy>(m_loadedData, m_mapping, m_current->result.verdict.trust())
        : nullptr;
    showMapping(m_mapping, true);
    Q_EMIT currentChanged();
    if (m_state != RunState::Loading)
        setState(idleState());
}

void Session::showMapping(const MappingPtr &mapping, bool urgent)
{
    m_mapping = mapping;
    // Until there is a verdict, a map is uncertain.
    m_study = m_current && mapping.get() == &m_current->result.mapping
        ? m_currentStudy
        : m_pool.makeDeletedInBackground<const MapStudy>(m_loadedData, mapping, Verdict().trust());
    Q_EMIT mappingChanged(urgent);
}

void Session::replay(size_t place)
{
    const auto &snapshots = m_history.timelineOf(m_current->number)->snapshots();
    showMapping(place < snapshots.size() ? snapshots[place].mapping : MappingPtr(m_current, &m_current->result.mapping),
                true);
}

RunSpec Session::pairsOfShownRun() const
{
    RunSpec spec = m_current ? m_current->spec() : m_trainer.isRunning() ? m_trainingSpec : RunSpec();
    // The pair file may have been chosen after the run, and a map that was only opened has none.
    if ((m_current || m_trainer.isRunning()) && (spec.pairsFile != m_inputs.files.pairs || !spec.mapFile.empty()))
        spec.options["first-pairs"] = std::int64_t{0};
    spec.corrections = m_corrections;
    return spec;
}

void Session::setCorrections(Corrections corrections)
{
    m_corrections = std::move(corrections);
    updateTestPairs();
    Q_EMIT correctionsChanged();
}

void Session::setLayouts(StoredLayouts layouts)
{
    m_layouts = std::move(layouts);
    Q_EMIT layoutsChanged();
}

void Session::select(SelectionPtr selection)
{
    m_selection = std::move(selection);
    Q_EMIT selectionChanged();
}

} // namespace alignscope

#include "app/gui/align/cloud_controller.h"

#include "core/compute/executor.h"
#include "core/data/text.h"
#include "widgets/clouds/replay_bar.h"
#include "widgets/common/builders.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

#include <algorithm>
#include <limits>
#include <utility>

namespace alignscope {
namespace {

/// As many rows as cost about 10⁹ operations, for a snapshot that is soon replaced.
Index snapshotRows(const Problem &problem)
{
    return std::clamp<Index>(250'000'000 / (problem.source->dimensions() * problem.target->dimensions()), 2000, 20000);
}

} // namespace

struct CloudController::Projection
{
    std::optional<SharedAxes> axes;
    CloudFramePtr before;
};

CloudController::CloudController(Session &session, QObject *parent)
    : QObject(parent), m_session(session), m_binding(session), m_view(m_binding.view()), m_replay(new ReplayBar),
      m_arrangement(makeKeyedChoice("Before or after alignment",
                                    {{"after", "After the map"},
                                     {"before", "Before the map"},
                                     {"side-by-side", "Side by side"},
                                     {"overlaid", "Overlaid"}})),
      m_components{makeNumberBox("Component across", 1, 999), makeNumberBox("Component upward", 2, 999),
                   makeNumberBox("Component in depth", 3, 999)},
      m_3d(makeSwitch("Three dimensions", "Drag to orbit, and with the right button to pan")),
      m_controls(makeControls()), m_projecting(session.pool(), Lane::Interactive, JobQueue::Pace::Throttled)
{
    connect(&session, &Session::loaded, this, &CloudController::showData);
    connect(&session, &Session::mappingChanged, this, &CloudController::project);
    connect(&session, &Session::correctionsChanged, this, [this] { project(true); });
    connect(&session, &Session::currentChanged, this, &CloudController::offerReplay);
    connect(m_replay, &ReplayBar::moved, this, &CloudController::replay);
    connect(&m_projecting, &JobQueue::failed, this, &CloudController::failed);
    connect(&m_binding, &CloudBinding::failed, this, &CloudController::failed);
    offerReplay();
}

QWidget *CloudController::makeControls()
{
    connect(m_3d, &QCheckBox::toggled, this,
            [this](bool on) { m_components[2]->setVisible(m_view->edit().is3d = on); });
    connect(m_arrangement, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_view->edit().arrangement = static_cast<CloudScene::Arrangement>(index); });

    for (QSpinBox *box : m_components) {
        connect(box, &QSpinBox::valueChanged, this, &CloudController::findAxes);
    }
    QWidget *axes = widgetWith(
        row({makeLabel("Principal components"), m_components[0], m_components[1], m_components[2], nullptr}, 4));
    axes->setMinimumWidth(280);
    QWidget *controls = widgetWith(
        row({m_arrangement, makeLabel(" Colour", "hint"), colours().choice(),
             makePopover("Display", column({m_binding.labelsSwitch(), m_binding.lassoSwitch(), m_3d, axes}, 8))},
            4));
    m_components[2]->hide();
    return controls;
}

void CloudController::showData(Session::Origin origin)
{
    m_binding.showData(origin);
    const CloudScene &scene = m_view->scene();
    m_savedCamera.reset();
    if (origin == Session::Origin::SameVectors)
        m_savedCamera = {scene.camera.centre(), scene.camera.zoomLevel()};
    findAxes();
    for (QSpinBox *box : m_components)
        box->setMaximum(static_cast<int>(std::max<Index>(3, scene.data->problem.target->dimensions())));
}

void CloudController::findAxes()
{
    m_projecting.cancel();
    m_projection = m_session.pool().makeDeletedInBackground<Projection>();
    m_framed = false;
    project(true);
}

void CloudController::project(bool urgent)
{
    const DatasetPtr &data = m_view->scene().data;
    // New data change the map before they are announced.
    if (!data || data->problem.source != m_session.data()->problem.source)
        return;
    const Components components{m_components[0]->value() - 1, m_components[1]->value() - 1,
                                m_components[2]->value() - 1};
    const bool isFinal = m_session.study() == m_session.currentStudy()
        || (m_session.mapping() == m_session.untrained() && !m_session.current());
    m_projecting.enqueueLatest([=, this, projection = m_projection, untrained = m_session.untrained(),
                                mapping = m_session.mapping(),
                                spec = m_session.pairsOfShownRun()](const JobQueue::Reply &reply) {
        const auto [pairs, known] = pairsToLink(spec, data->problem);
        if (!projection->axes)
            projection->axes.emplace(data->problem, *untrained, components);
        if (!projection->before || pairs != projection->before->pairs) {
            projection->before = std::make_shared<const CloudFrame>(projection->axes->project(*untrained, pairs));
        }
        const CloudFramePtr after = mapping == untrained && isFinal
            ? projection->before
            : std::make_shared<const CloudFrame>(projection->axes->project(
                  *mapping, pairs, isFinal ? std::numeric_limits<Index>::max() : snapshotRows(data->problem)));
        reply([=, this, count = known, before = projection->before] {
            m_view->edit().components = components;
            showFrames(before, after, count, urgent);
        });
    });
    if (urgent)
        m_projecting.skipRest();
}

void CloudController::showFrames(const CloudFramePtr &before, const CloudFramePtr &after, Index pairs, bool urgent)
{
    m_view->edit().before = before;
    m_view->edit().knownPairs = pairs;
    // On two cores, the frames in between would be taken from the run.
    const bool glides = m_framed && m_view->isVisible() && (urgent || m_session.pool().executor().threads() > 2);
    m_view->showFrame(after, std::chrono::milliseconds(glides ? 160 : 0));
    if (std::exchange(m_framed, true))
        return;
    m_view->frameTarget();
    if (const auto camera = std::exchange(m_savedCamera, std::nullopt))
        m_view->edit().camera.lookAt(camera->first, camera->second);
}

ReplayCamera CloudController::replayCamera() const
{
    const Problem &problem = m_session.data()->problem;
    return {m_view->scene(),
            [problem, untrained = m_session.untrained(), components = m_view->scene().components,
             pairs = pairsToLink(m_session.pairsOfShownRun(), problem).first,
             axes = std::optional<SharedAxes>()](const Mapping &mapping) mutable {
                if (!axes)
                    axes.emplace(problem, *untrained, components);
                return std::make_shared<const CloudFrame>(axes->project(mapping, pairs, snapshotRows(problem)));
            }};
}

void CloudController::offerReplay()
{
    const RunPtr &run = m_session.current();
    const auto timeline = run ? m_session.history().timelineOf(run->number) : nullptr;
    m_replay->setSnapshots(timeline ? static_cast<int>(timeline->snapshots().size()) : 0);
}

void CloudController::replay(int place)
{
    m_session.replay(place);
    const RunRecord &run = *m_session.current();
    const auto &snapshots = m_session.history().timelineOf(run.number)->snapshots();
    const auto seconds = place < std::ssize(snapshots) ? std::optional(snapshots[place].moment.seconds) : std::nullopt;
    m_replay->setNote(seconds ? QString::fromStdString(concat(place == 0 ? "Start" : run.log.stageAt(*seconds), ", ",
                                                              durationText(*seconds)))
                              : "The finished map");
    Q_EMIT replayed(seconds);
}

void CloudController::save(ViewState &state) const
{
    const CloudScene &scene = m_view->scene();
    const auto [centre, zoom] = m_savedCamera.value_or(std::pair(scene.camera.centre(), scene.camera.zoomLevel()));
    state["clouds.arrangement"] = m_arrangement->currentData().toString().toStdString();
    state["clouds.colours"] = m_binding.colours().key().toStdString();
    state["clouds.components"] =
        concat(m_components[0]->value(), ' ', m_components[1]->value(), ' ', m_components[2]->value());
    state["clouds.modes"] = concat(scene.is3d, ' ', scene.labelled);
    state["clouds.camera"] = concat(centre.x(), ' ', centre.y(), ' ', zoom, ' ', scene.orbit.x(), ' ', scene.orbit.y());
}

void CloudController::restore(const ViewState &state)
{
    const auto text = [&](const std::string &key) { return state.contains(key) ? state.at(key) : ""; };
    chooseKey(*m_arrangement, QString::fromStdString(text("clouds.arrangement")));
    colours().choose(QString::fromStdString(text("clouds.colours")));
    std::istringstream components(text("clouds.components"));
    for (QSpinBox *box : m_components) {
        if (int number = 0; components >> number)
            box->setValue(number);
    }
    std::istringstream modes(text("clouds.modes"));
    for (QCheckBox *button : {m_3d, m_binding.labelsSwitch()}) {
        if (bool on = false; modes >> on)
            button->setChecked(on);
    }
    QPointF centre;
    QPointF orbit;
    if (double zoom = 1;
        std::istringstream(text("clouds.camera")) >> centre.rx() >> centre.ry() >> zoom >> orbit.rx() >> orbit.ry()) {
        m_savedCamera = {centre, zoom};
        m_view->edit().orbit = orbit;
    }
}

} // namespace alignscope

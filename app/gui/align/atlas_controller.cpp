#include "app/gui/align/atlas_controller.h"

#include "app/gui/align/describing_choice.h"
#include "core/analysis/describing_column.h"
#include "core/analysis/layout/flight.h"
#include "core/data/text.h"
#include "widgets/common/builders.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>
#include <QToolButton>

namespace alignscope {

using namespace std::chrono_literals;

AtlasController::AtlasController(Session &session)
    : m_session(session), m_binding(session), m_seed(makeNumberBox("Seed of the layout", 0, 9999)),
      m_shade(makeSwitch("Shade what only one side has", "By MMD's witness function", true)), m_stop(new QToolButton),
      m_controls(makeControls()), m_refresher(session.pool(), *view(), [this] { refresh(); }),
      m_flying(session.pool(), Lane::Interactive, JobQueue::Pace::Throttled)
{
    view()->edit() = emptyAtlasScene();
    view()->setAccessibleName("Atlas");
    colours().offerAutomatic();
    connect(&session, &Session::aboutToReplaceData, this, [this] { forget(true); });
    connect(&session, &Session::loaded, this, &AtlasController::showData);
    connect(&session, &Session::currentChanged, this, [this] {
        if (m_run != m_session.current())
            forget(false);
    });
    connect(&session, &Session::mappingChanged, this, [this](bool urgent) {
        if (urgent)
            m_flying.skipRest();
        invalidate();
    });
    connect(&session, &Session::correctionsChanged, this, &AtlasController::invalidate);
    connect(&m_binding, &CloudBinding::failed, this, &AtlasController::failed);
    // A run may pass through a map that is not finite, and still end well.
    connect(&m_flying, &JobQueue::failed, this, [this](const QString &message) {
        captionAtlas(view()->edit(), verdict(), "This moment cannot be drawn: " + message + '.');
    });
    connect(&m_refresher.jobs(), &JobQueue::failed, this, [this](const QString &message) {
        m_layingOut = false;
        m_failed = true;
        updateStopButton();
        captionAtlas(view()->edit(), verdict(), "There is no layout: " + message + '.');
        Q_EMIT failed(message);
    });
}

QWidget *AtlasController::makeControls()
{
    m_seed->setMinimum(0);
    m_seed->setValue(0);
    m_seed->setFixedWidth(44);
    m_stop->setToolTip("Stop the layout where it is, or finish one that was stopped");
    m_stop->setObjectName("Stop the layout");
    connect(&m_session, &Session::describingColumnChanged, this, [this] { forget(true); });
    connect(m_shade, &QCheckBox::toggled, this, &AtlasController::invalidate);
    connect(m_seed, &QSpinBox::valueChanged, this, [this] { keepLayoutsIf([](const auto &) { return false; }); });
    connect(m_stop, &QToolButton::clicked, this, [this] {
        if (m_layingOut)
            *m_stopWanted = true;
        else
            keepLayoutsIf([](const StoredLayouts::Entry &entry) { return !entry.stopped; });
    });
    auto *display = column({m_binding.labelsSwitch(), m_binding.lassoSwitch(), m_shade, makeDescribingChoice(m_session),
                            widgetWith(row({makeLabel("Seed of the layout"), m_seed, nullptr}, 8))},
                           8);
    QWidget *controls =
        widgetWith(row({m_stop, makeLabel(" Colour", "hint"), colours().choice(), makePopover("Display", display)}, 4));
    m_stop->hide();
    return controls;
}

void AtlasController::keepUpFor(QWidget &widget)
{
    m_otherRefresher = std::make_unique<ViewRefresher>(m_session.pool(), widget, [this] { refresh(); });
}

bool AtlasController::isBusy() const
{
    return m_refresher.isBusy() || (m_otherRefresher && m_otherRefresher->isBusy()) || m_flying.isBusy()
        || m_binding.isBusy();
}

void AtlasController::showData(Session::Origin origin)
{
    colours().setAutomaticKey("side");
    m_binding.showData(origin);
    if (origin != Session::Origin::SameVectors)
        view()->edit().camera.reset();
    const QSignalBlocker quiet(m_seed);
    m_seed->setValue(static_cast<int>(m_session.layouts().seed));
    forget(true);
}

void AtlasController::invalidate()
{
    m_refresher.invalidate();
    if (m_otherRefresher)
        m_otherRefresher->invalidate();
}

void AtlasController::forget(bool ground)
{
    // The target's own layout serves every run, so it goes on.
    if (ground || m_ground.atlas) {
        m_refresher.jobs().cancel();
        m_layingOut = m_failed = false;
        m_stopWanted = std::make_shared<std::atomic<bool>>();
    }
    if (ground) {
        m_flying.cancel();
        m_ground = {};
        m_flight.reset();
    }
    m_together = {};
    m_run = m_session.current();
    updateStopButton();
    invalidate();
    Q_EMIT atlasChanged();
}

void AtlasController::keepLayoutsIf(const std::function<bool(const StoredLayouts::Entry &)> &test)
{
    StoredLayouts layouts = m_session.layouts();
    layouts.seed = m_seed->value();
    std::erase_if(layouts.ofRun, [&](const auto &entry) { return !test(entry.second); });
    m_session.setLayouts(std::move(layouts));
    forget(true);
}

void AtlasController::updateStopButton()
{
    m_stop->setText(m_layingOut ? "Stop" : "Finish");
    m_stop->setVisible(m_layingOut || m_ground.stopped || m_together.stopped);
}

void AtlasController::refresh()
{
    if (!m_session.data())
        return;
    if (!m_layingOut && !m_failed && (!m_ground.atlas || (m_run && !m_together.atlas)))
        layOut(m_ground.atlas ? m_run->number : targetAlone);
    if (!m_ground.atlas || !view()->isVisible())
        return;
    colours().setAutomaticKey(showsFinishedMap() ? "side" : "region");
    if (!showsFinishedMap())
        fly();
    else if (m_together.atlas)
        showTogether();
}

/// It is called in the job, so it touches no member.
LayoutSettings AtlasController::watchedSettings(const JobQueue::Reply &reply, int number,
                                                const std::shared_ptr<bool> &stopped, std::uint64_t seed,
                                                const std::shared_ptr<std::atomic<bool>> &stopWanted)
{
    const auto watch = [=, this, due = std::chrono::steady_clock::time_point()](const Layout &layout) mutable {
        if (const auto now = std::chrono::steady_clock::now(); now >= due) {
            due = now + 100ms;
            reply([this, number, frame = atlasFrame(layout)] {
                if (number != targetAlone && !showsFinishedMap())
                    return;
                m_flying.cancel();
                show(frame, {}, {});
                captionAtlas(view()->edit(), verdict(),
                             number == targetAlone ? "Laying the target out by its neighbours…"
                                                   : "Laying both sides out by their neighbours…");
            });
        }
        *stopped = *stopWanted;
        return !*stopped;
    };
    return {.seed = seed, .watch = watch};
}

void AtlasController::layOut(int number)
{
    m_layingOut = true;
    updateStopButton();
    const StoredLayouts &layouts = m_session.layouts();
    m_refresher.jobs().restart(
        [=, this, problem = m_session.data()->problem, study = m_session.currentStudy(), ground = m_ground,
         stored = layouts.ofRun.contains(number) ? layouts.ofRun.at(number) : StoredLayouts::Entry(),
         seed = layouts.seed, describing = m_session.describingColumn(),
         stopWanted = m_stopWanted](const JobQueue::Reply &reply) {
            const EmbeddingSet &source = *problem.source;
            const EmbeddingSet &target = *problem.target;
            const std::string column = columnForGroups(describing, source, target);
            const bool isKept = stored.points && stored.points->target.rows() == target.rows()
                && stored.points->source.rows() == (number == targetAlone ? 0 : source.rows());
            const auto stopped = std::make_shared<bool>(isKept && stored.stopped);
            const LayoutSettings settings = watchedSettings(reply, number, stopped, seed, stopWanted);
            LaidOut result;
            std::shared_ptr<Flight> flight;
            if (number == targetAlone) {
                result.atlas = std::make_shared<const Atlas>(
                    atlasOfTarget(isKept ? stored.points->target : layOutTarget(target.vectors(), settings), source,
                                  target, column, seed));
                flight = std::make_shared<Flight>(problem, result.atlas->layout.target);
            } else {
                const SpaceView space = study->space();
                result.atlas = std::make_shared<const Atlas>(
                    atlasOf(isKept ? *stored.points : layOutTogether(space, ground.atlas->layout.target, settings),
                            source, target, space, column, seed));
                result.witness = std::make_shared<const WitnessField>(witnessField(result.atlas->layout, space));
            }
            result.stopped = *stopped || (!isKept && ground.stopped);
            reply([=, this] {
                if (!isKept) {
                    StoredLayouts all = m_session.layouts();
                    all.ofRun[number] = {{result.atlas, &result.atlas->layout}, result.stopped};
                    m_session.setLayouts(std::move(all));
                }
                adopt(number, result, flight);
            });
        });
}

void AtlasController::adopt(int number, const LaidOut &result, const std::shared_ptr<Flight> &flight)
{
    m_layingOut = false;
    (number == targetAlone ? m_ground : m_together) = result;
    if (flight)
        m_flight = flight;
    m_flying.skipRest();
    updateStopButton();
    invalidate();
    Q_EMIT atlasChanged();
}

void AtlasController::fly()
{
    const bool trains = m_session.trainer().isRunning();
    m_flying.enqueueLatest([=, this, flight = m_flight, ground = m_ground.atlas, mapping = m_session.mapping(),
                            problem = m_session.data()->problem,
                            spec = m_session.pairsOfShownRun()](const JobQueue::Reply &reply) {
        const std::pair<RowPairs, Index> pairs = pairsToLink(spec, problem);
        reply([=, this, frame = atlasFrame({flight->sourcePoints(*mapping), ground->layout.target}, pairs.first)] {
            view()->edit().knownPairs = pairs.second;
            show(frame, {ground, {}}, trains ? 500ms : 160ms);
            captionAtlas(view()->edit(), verdict(),
                         QString(trains || m_session.current() ? "" : "No map is trained yet. ")
                             + "Source rows are drawn at their nearest target rows, however far those are.");
        });
    });
}

void AtlasController::showTogether()
{
    m_flying.restart([this, together = m_together, problem = m_session.data()->problem,
                      spec = m_session.pairsOfShownRun()](const JobQueue::Reply &reply) {
        const std::pair<RowPairs, Index> pairs = pairsToLink(spec, problem);
        reply([=, this, frame = atlasFrame(together.atlas->layout, pairs.first)] {
            view()->edit().knownPairs = pairs.second;
            show(frame, {together.atlas, m_shade->isChecked() ? together.witness : nullptr}, {});
            captionFinishedAtlas(view()->edit(), verdict(), *together.atlas, together.stopped);
        });
    });
}

void AtlasController::show(const CloudFramePtr &frame, AtlasMarks marks, std::chrono::milliseconds glide)
{
    view()->edit().before = frame;
    view()->edit().atlas = std::move(marks);
    view()->showFrame(frame, glide);
}

ReplayCamera AtlasController::replayCamera() const
{
    if (!m_ground.atlas)
        throw Error("the atlas is still being laid out");
    const Problem &problem = m_session.data()->problem;
    const auto [pairs, count] = pairsToLink(m_session.pairsOfShownRun(), problem);
    ReplayCamera camera{view()->scene(),
                        [links = pairs, ground = m_ground.atlas,
                         flight = Flight(problem, m_ground.atlas->layout.target)](const Mapping &mapping) mutable {
                            return atlasFrame({flight.sourcePoints(mapping), ground->layout.target}, links);
                        }};
    camera.scene.atlas = {m_ground.atlas, {}};
    camera.scene.knownPairs = count;
    if (m_binding.colours().key() == "automatic")
        camera.colouring = [source = problem.source] { return colourByOwnRegions(*source); };
    return camera;
}

void AtlasController::save(ViewState &state) const
{
    const CloudScene &scene = view()->scene();
    state["atlas.colours"] = m_binding.colours().key().toStdString();
    state["atlas.modes"] = concat(m_shade->isChecked(), ' ', scene.labelled);
    state["atlas.camera"] =
        concat(scene.camera.centre().x(), ' ', scene.camera.centre().y(), ' ', scene.camera.zoomLevel());
}

void AtlasController::restore(const ViewState &state)
{
    if (!state.contains("atlas.colours"))
        return;
    const auto text = [&](const std::string &key) { return state.contains(key) ? state.at(key) : ""; };
    colours().choose(QString::fromStdString(text("atlas.colours")));
    std::istringstream modes(text("atlas.modes"));
    for (QCheckBox *button : {m_shade, m_binding.labelsSwitch()}) {
        if (bool on = false; modes >> on)
            button->setChecked(on);
    }
    QPointF centre;
    if (double zoom = 1; std::istringstream(text("atlas.camera")) >> centre.rx() >> centre.ry() >> zoom)
        view()->edit().camera.lookAt(centre, zoom);
}

} // namespace alignscope

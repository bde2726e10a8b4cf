#include "app/gui/align/cloud_controller.h"

#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "widgets/clouds/replay_bar.h"
#include "widgets/common/builders.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

#include <algorithm>
#include <limits>
#include <utility>

namespace alignscope {
namespace {

enum Colours { ColourBySide, ByFrequency, ByCorrectness, ByConfidence, ByHubness };

QToolButton *modeButton(QToolButton *button, const QString &text, bool on)
{
    button->setText(text);
    button->setCheckable(true);
    button->setChecked(on);
    button->setProperty("role", "mode");
    if (!text.isEmpty())
        button->setIcon({});
    return button;
}

/// As many rows as cost about 10⁹ operations, for a snapshot that is soon replaced.
Index passingRows(const Problem &problem)
{
    return std::clamp<Index>(250'000'000 / (problem.source->dimensions() * problem.target->dimensions()), 2000, 20000);
}

} // namespace

struct CloudPane::Projection
{
    std::optional<SharedAxes> axes;
    CloudFramePtr before;
    RowPairs linked; ///< In that frame.
};

CloudPane::CloudPane(Session &session, QObject *parent)
    : QObject(parent), m_session(session), m_view(new CloudView), m_replay(new ReplayBar),
      m_arrangement(makeChoice("Before or after alignment", {"After", "Before", "Side by side", "Overlaid"})),
      m_colours(makeChoice("Colour by", {"Side", "Frequency", "Right or wrong", "Confidence", "Hubness"})),
      m_components{makeNumberBox("Component across", 1, 999), makeNumberBox("Component upward", 2, 999),
                   makeNumberBox("Component in depth", 3, 999)},
      m_solid(modeButton(makeToolButton("plain", "Three dimensions: drag to orbit, and with the right button to pan"),
                         "3-D", false)),
      m_labels(modeButton(makeToolButton("plain", "Show labels"), "Labels", true)), m_controls(makeControls())
{
    m_solid->setObjectName("3-D");
    connect(&session, &Session::loaded, this, &CloudPane::showData);
    connect(&session, &Session::mappingChanged, this, &CloudPane::project);
    connect(&session, &Session::correctionsChanged, this, [this] { project(true); });
    connect(&session, &Session::currentChanged, this, [this] {
        offerReplay();
        if (m_colours->currentIndex() >= ByCorrectness)
            colour();
    });
    connect(&session.shelf(), &RunShelf::scoresChanged, this, [this] {
        if (m_colours->currentIndex() == ByCorrectness)
            colour();
    });
    connect(&session, &Session::selectionChanged, this, [this] {
        const SelectionPtr &selection = m_view->edit().selection = m_session.selection();
        m_view->edit().neighbours.clear();
        if (selection && selection->focus)
            m_view->reveal(*selection->focus);
    });
    connect(m_view, &CloudView::picked, &session, &Session::select);
    connect(m_replay, &ReplayBar::moved, this, &CloudPane::replay);
    connect(&m_projecting, &Worker::failed, this, &CloudPane::failed);
    connect(&m_colouring, &Worker::failed, this, &CloudPane::failed);
    offerReplay();
}

QWidget *CloudPane::makeControls()
{
    QToolButton *lasso = modeButton(makeToolButton("lasso", "Lasso (or drag with Shift)"), {}, false);
    connect(lasso, &QToolButton::toggled, m_view, &CloudView::setLassoing);
    connect(m_labels, &QToolButton::toggled, this, [this](bool on) { m_view->edit().labelled = on; });
    connect(m_solid, &QToolButton::toggled, this,
            [this](bool on) { m_components[2]->setVisible(m_view->edit().solid = on); });
    connect(m_arrangement, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_view->edit().arrangement = static_cast<CloudScene::Arrangement>(index); });
    connect(m_colours, &QComboBox::currentIndexChanged, this, &CloudPane::colour);
    for (QSpinBox *box : m_components) {
        box->setFixedWidth(34);
        connect(box, &QSpinBox::valueChanged, this, &CloudPane::findAxes);
    }
    QWidget *controls = holding(row({m_arrangement, m_colours, makeLabel(" PC", "hint"), m_components[0],
                                     m_components[1], m_components[2], nullptr, m_solid, m_labels, lasso},
                                    4));
    controls->layout()->setContentsMargins(spacing, 4, 6, 4);
    m_components[2]->hide();
    return controls;
}

void CloudPane::showData(Session::Origin origin)
{
    m_view->settle();
    CloudScene &scene = m_view->edit();
    scene.data = m_session.data();
    scene.before = scene.after = nullptr;
    scene.selection = m_session.selection();
    scene.neighbours.clear();
    scene.colouring = std::make_shared<const Colouring>(colourBySide(scene.data->problem));
    m_savedCamera.reset();
    if (origin == Session::Origin::SameVectors)
        m_savedCamera = {scene.camera.centre(), scene.camera.zoomLevel()};
    findAxes();
    colour();
    for (QSpinBox *box : m_components)
        box->setMaximum(static_cast<int>(std::max<Index>(3, scene.data->problem.target->dimensions())));
}

void CloudPane::findAxes()
{
    m_projecting.cancel();
    m_projection = makeBulky<Projection>();
    m_framed = false;
    project(true);
}

void CloudPane::project(bool awaited)
{
    constexpr size_t mostLinks = 300;
    const DatasetPtr &data = m_view->scene().data;
    // New data change the map before they are announced.
    if (!data || data->problem.source != m_session.data()->problem.source)
        return;
    const Components components{m_components[0]->value() - 1, m_components[1]->value() - 1,
                                m_components[2]->value() - 1};
    const bool lasting = m_session.study() == m_session.currentStudy()
        || (m_session.mapping() == m_session.untrained() && !m_session.current());
    m_projecting.offer([=, this, projection = m_projection, untrained = m_session.untrained(),
                        mapping = m_session.mapping(),
                        corrections = m_session.corrections()](const Worker::Reply &reply) {
        RowPairs pairs = corrected(data->problem, corrections).pairs;
        const Index count = std::ssize(pairs);
        pairs.resize(std::min(pairs.size(), mostLinks));
        if (!projection->axes)
            projection->axes.emplace(data->problem, *untrained, components);
        if (!projection->before || pairs != projection->linked) {
            projection->before = std::make_shared<const CloudFrame>(projection->axes->project(*untrained, pairs));
            projection->linked = pairs;
        }
        const CloudFramePtr after = mapping == untrained && lasting
            ? projection->before
            : std::make_shared<const CloudFrame>(projection->axes->project(
                  *mapping, pairs, lasting ? std::numeric_limits<Index>::max() : passingRows(data->problem)));
        reply([=, this, before = projection->before] {
            m_view->edit().components = components;
            showFrames(before, after, count, awaited);
        });
    });
    if (awaited)
        m_projecting.hurry();
}

void CloudPane::showFrames(const CloudFramePtr &before, const CloudFramePtr &after, Index pairs, bool awaited)
{
    m_view->edit().before = before;
    m_view->edit().knownPairs = pairs;
    // On two cores, the frames in between would be taken from the run.
    m_view->showFrame(after, m_framed && (awaited || threadCount() > 2));
    if (std::exchange(m_framed, true))
        return;
    m_view->frameTarget();
    if (const auto camera = std::exchange(m_savedCamera, std::nullopt))
        m_view->edit().camera.lookAt(camera->first, camera->second);
}

void CloudPane::colour()
{
    const DatasetPtr &data = m_session.data();
    if (!data)
        return;
    const auto paint = [this](Colouring colouring) {
        m_view->edit().colouring = std::make_shared<const Colouring>(std::move(colouring));
    };
    const int by = m_colours->currentIndex();
    const StudyPtr &study = m_session.currentStudy();
    const Scores *scores = study ? m_session.shelf().scoresOf(m_session.current()->number) : nullptr;
    m_colouring.cancel();
    if (by == ColourBySide)
        paint(colourBySide(data->problem));
    else if (by == ByFrequency)
        paint(colourByFrequency(data->problem));
    else if (by == ByCorrectness && data->test.pairs.empty())
        paint(withoutColours("Right and wrong need a test file"));
    else if (!study)
        paint(withoutColours("These colours come when a run has finished"));
    else if (by == ByCorrectness && scores != nullptr)
        paint(colourByCorrectness(data->test, *scores));
    else
        paint(withoutColours("Working out the colours…"));

    if (study && by >= ByConfidence) {
        m_colouring.replace([=](const Worker::Reply &reply) {
            reply([paint,
                   colouring = by == ByConfidence ? colourByConfidence(study->candidates())
                                                  : colourByHubness(study->hubness())] { paint(colouring); });
        });
    }
}

void CloudPane::offerReplay()
{
    const RunPtr &run = m_session.current();
    const auto timeline = run ? m_session.shelf().timelineOf(run->number) : nullptr;
    m_replay->setSnapshots(timeline ? static_cast<int>(timeline->snapshots().size()) : 0,
                           timeline  ? "The finished map"
                               : run ? "No snapshots were kept"
                                     : "Replay, once a run ends");
}

void CloudPane::replay(int place)
{
    m_session.replay(place);
    const RunRecord &run = *m_session.current();
    const auto &snapshots = m_session.shelf().timelineOf(run.number)->snapshots();
    const auto seconds = place < std::ssize(snapshots) ? std::optional(snapshots[place].moment.seconds) : std::nullopt;
    m_replay->setNote(seconds ? QString::fromStdString(concat(place == 0 ? "Start" : run.log.stageAt(*seconds), ", ",
                                                              durationText(*seconds)))
                              : "The finished map");
    Q_EMIT replayed(seconds);
}

void CloudPane::save(ViewState &state) const
{
    const CloudScene &scene = m_view->scene();
    const auto [centre, zoom] = m_savedCamera.value_or(std::pair(scene.camera.centre(), scene.camera.zoomLevel()));
    state["clouds.arrangement"] = m_arrangement->currentText().toStdString();
    state["clouds.colours"] = m_colours->currentText().toStdString();
    state["clouds.components"] =
        concat(m_components[0]->value(), ' ', m_components[1]->value(), ' ', m_components[2]->value());
    state["clouds.modes"] = concat(scene.solid, ' ', scene.labelled);
    state["clouds.camera"] = concat(centre.x(), ' ', centre.y(), ' ', zoom, ' ', scene.orbit.x(), ' ', scene.orbit.y());
}

void CloudPane::restore(const ViewState &state)
{
    const auto text = [&](const std::string &key) { return state.contains(key) ? state.at(key) : ""; };
    m_arrangement->setCurrentText(QString::fromStdString(text("clouds.arrangement")));
    m_colours->setCurrentText(QString::fromStdString(text("clouds.colours")));
    std::istringstream components(text("clouds.components"));
    for (QSpinBox *box : m_components) {
        if (int number = 0; components >> number)
            box->setValue(number);
    }
    std::istringstream modes(text("clouds.modes"));
    for (QToolButton *button : {m_solid, m_labels}) {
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

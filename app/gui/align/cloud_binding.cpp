#include "app/gui/align/cloud_binding.h"

#include "core/data/text.h"
#include "widgets/common/builders.h"
#include "widgets/scene/processor_renderer.h"

#include <QCheckBox>

namespace alignscope {

std::pair<RowPairs, Index> pairsToLink(const RunSpec &spec, const Problem &problem)
{
    constexpr Index mostLinks = 300;
    RowPairs pairs = problemFor(spec, problem).pairs;
    const Index count = std::ssize(pairs);
    pairs.resize(std::min(count, mostLinks));
    return {pairs, count};
}

CloudBinding::CloudBinding(Session &session)
    : m_session(session), m_view(new CloudView),
      m_labels(makeSwitch("Show labels", "Of as many points as there is room for", true)),
      m_lasso(makeSwitch("Drag draws a lasso", "Dragging with Shift always does")), m_colours(session, *m_view),
      m_drawing(session.pool(), Lane::Interactive)
{
    connect(&session, &Session::selectionChanged, this, &CloudBinding::followSelection);
    connect(&session, &Session::currentChanged, this, &CloudBinding::scoreSelection);
    connect(&session.history(), &RunHistory::scoresChanged, this, &CloudBinding::scoreSelection);
    connect(m_view, &CloudView::picked, &session, &Session::select);
    connect(m_view, &CloudView::pictureWanted, this, &CloudBinding::drawInJob);
    connect(m_lasso, &QCheckBox::toggled, m_view, &CloudView::setLassoing);
    connect(m_labels, &QCheckBox::toggled, this, [this](bool on) { m_view->edit().labelled = on; });
    connect(&m_drawing, &JobQueue::failed, this, &CloudBinding::failed);
    connect(&m_colours, &ColourController::failed, this, &CloudBinding::failed);
}

void CloudBinding::showData(Session::Origin origin)
{
    m_view->finishGlide();
    CloudScene &scene = m_view->edit();
    scene.data = m_session.data();
    scene.before = scene.after = nullptr;
    scene.hiddenEntries.clear();
    followSelection();
    // Keys and row numbers say nothing at a glance, and would cover the points.
    if (origin != Session::Origin::SameVectors)
        m_labels->setChecked(scene.data->problem.source->holdsWords());
    m_colours.showData();
}

void CloudBinding::followSelection()
{
    const SelectionPtr &selection = m_view->edit().selection = m_session.selection();
    m_view->edit().neighbours.clear();
    scoreSelection();
    if (selection && selection->focus && m_view->isVisible())
        m_view->reveal(*selection->focus);
}

void CloudBinding::scoreSelection()
{
    const SelectionPtr &selection = m_session.selection();
    const Scores *scores = m_session.current() ? m_session.history().scoresOf(m_session.current()->number) : nullptr;
    QString note;
    if (selection && scores != nullptr && scores->precision) {
        Index tested = 0;
        Index right = 0;
        for (size_t i = 0; i < scores->precision->queries.size(); ++i) {
            const bool selected = selection->holds({Side::Source, scores->precision->queries[i]});
            tested += selected ? 1 : 0;
            right += selected && scores->precision->ranks[i] == 0 ? 1 : 0;
        }
        note = QString::fromStdString(
            tested == 0
                ? ", none in the test"
                : concat(": precision@1 ", percentText(static_cast<double>(right) / static_cast<double>(tested)),
                         " on ", counted(tested, "test row")));
    }
    if (note != m_view->scene().selectionNote)
        m_view->edit().selectionNote = note;
}

void CloudBinding::drawInJob(QSize size, double scale)
{
    m_drawing.enqueue([=, this, scene = m_view->scene()](const JobQueue::Reply &reply) {
        ProcessorRenderer renderer;
        reply([this, picture = CloudView::draw(scene, size, scale, renderer)] { m_view->showPicture(picture); });
    });
}

} // namespace alignscope

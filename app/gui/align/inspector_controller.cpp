#include "app/gui/align/inspector_controller.h"

#include "core/data/text.h"
#include "widgets/plots/theme.h"
#include "widgets/tables/inspector_panel.h"

#include <algorithm>
#include <memory>
#include <optional>

namespace alignscope {
namespace {

constexpr Index listed = 10;

const EmbeddingSet &sideOf(const Problem &problem, int side)
{
    return side == 0 ? *problem.source : *problem.target;
}

/// The row of that label, or else all rows whose label holds the text. Null if there are none.
SelectionPtr matches(const Problem &problem, const std::string &text, int firstSide)
{
    for (const int side : {firstSide, 1 - firstSide}) {
        if (const auto row = sideOf(problem, side).find(text))
            return Selection::of({side, *row});
    }
    Selection found;
    for (const int side : {firstSide, 1 - firstSide}) {
        const std::vector<std::string> &labels = sideOf(problem, side).labels();
        for (Index row = 0; row < std::ssize(labels); ++row) {
            if (labels[row].find(text) != std::string::npos) {
                found.rows[side].push_back(row);
                found.focus = found.focus.value_or(SideRow{side, row});
            }
        }
    }
    return found.focus ? std::make_shared<const Selection>(std::move(found)) : nullptr;
}

QList<InspectorPanel::Neighbour> neighboursOf(const MapStudy &study, SideRow point, int side, Retrieval rule)
{
    const SpaceView both = study.space();
    const SpaceView space{point.side == 0 ? both.sources : both.targets, side == 0 ? both.sources : both.targets};
    const std::vector<std::string> &labels = sideOf(study.problem(), side).labels();
    QList<InspectorPanel::Neighbour> neighbours;
    if (side != point.side) {
        const auto lists = translate(space, {point.row}, listed, rule, study.trust());
        for (const Translation &found : lists.front())
            neighbours.append(
                {{side, found.target}, theme::plain(labels[found.target]), found.cosine, found.confidence});
        return neighbours;
    }
    const Neighbours found = retrieve(space, {point.row}, listed + 1, rule);
    for (const Index row : found.rows.row(0)) {
        if (row != point.row && neighbours.size() < listed)
            neighbours.append({{side, row}, theme::plain(labels[row])});
    }
    return neighbours;
}

} // namespace

Inspector::Inspector(Session &session, InspectorPanel &panel, QObject *parent)
    : QObject(parent), m_session(session), m_panel(panel), m_listing(panel, [this] { list(); }, Worker::Pace::Live)
{
    connect(&panel, &InspectorPanel::searched, this, &Inspector::search);
    connect(&panel, &InspectorPanel::picked, &session, &Session::select);
    connect(&panel, &InspectorPanel::ruleChanged, this, [this] {
        m_listing.worker().hurry();
        m_listing.outdate();
    });
    connect(&session, &Session::selectionChanged, this, &Inspector::followSelection);
    connect(&session, &Session::mappingChanged, this, [this](bool awaited) {
        if (awaited)
            m_listing.worker().hurry();
        m_listing.outdate();
    });
    connect(&session, &Session::loaded, this, [this](Session::Origin origin) {
        m_searching.cancel();
        // A word from the middle of the frequent ones is more telling than "the".
        m_session.select(origin == Session::Origin::Fresh
                             ? Selection::of({0, std::min<Index>(200, m_session.data()->problem.source->rows() / 2)})
                             : m_session.selection());
    });
    connect(&m_listing.worker(), &Worker::failed, &panel, &InspectorPanel::showMessage);
}

void Inspector::search()
{
    if (!m_session.data())
        return;
    m_searching.replace([this, data = m_session.data(), word = m_panel.word().toStdString(),
                         side = m_panel.side()](const Worker::Reply &reply) {
        reply([this, found = word.empty() ? nullptr : matches(data->problem, word, side)] {
            m_ownSelection = true;
            m_session.select(found);
            m_ownSelection = false;
        });
    });
}

void Inspector::followSelection()
{
    const SelectionPtr &selection = m_session.selection();
    if (const std::optional<SideRow> focus = selection ? selection->focus : std::nullopt; !m_ownSelection)
        m_panel.setQuery(focus ? theme::plain(sideOf(m_session.data()->problem, focus->side).labels()[focus->row]) : "",
                         focus ? focus->side : m_panel.side());
    m_listing.worker().cancel();
    m_listing.worker().hurry();
    m_listing.outdate();
}

void Inspector::list()
{
    const SelectionPtr &selection = m_session.selection();
    if (!selection || !selection->focus) {
        m_panel.showMessage(selection ? QString::fromStdString(counted(selection->count(), "point"))
                                    + " selected. The dictionary can list them; click one to see its neighbours."
                                : m_panel.word().isEmpty()
                                ? "Search for a label, or click a point, to see its neighbours."
                                : QString("No label holds “%1”.").arg(m_panel.word()));
        return;
    }
    const bool trained = m_session.mapping() != m_session.untrained();
    m_listing.worker().offer([=, this, study = m_session.study(), rule = m_panel.rule()](const Worker::Reply &reply) {
        const SideRow point = *selection->focus;
        const QString heading = QString("Near “%1”, row %2 of the %3.")
                                    .arg(theme::plain(sideOf(study->problem(), point.side).labels()[point.row]),
                                         QString::number(point.row + 1), point.side == 0 ? "source" : "target");
        const auto across =
            trained ? neighboursOf(*study, point, 1 - point.side, rule) : QList<InspectorPanel::Neighbour>();
        reply([=, this, within = neighboursOf(*study, point, point.side, rule)] {
            m_panel.showNeighbours(trained ? heading : heading + "  The other side needs a map.", across, within);
            std::vector<SideRow> nearest;
            for (const InspectorPanel::Neighbour &neighbour : across.mid(0, 3))
                nearest.push_back(neighbour.point);
            Q_EMIT neighboursFound(nearest);
        });
    });
}

} // namespace alignscope

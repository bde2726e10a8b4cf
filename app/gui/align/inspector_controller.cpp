#include "app/gui/align/inspector_controller.h"

#include "core/analysis/row_filter.h"
#include "core/data/text.h"
#include "widgets/common/column_names.h"
#include "widgets/common/user_text.h"
#include "widgets/tables/inspector_panel.h"

#include <algorithm>
#include <memory>
#include <optional>

namespace alignscope {
namespace {

constexpr Index listedNeighbours = 10;

/// The rows that meet all the conditions, on each side that has their columns. Nothing if no side has.
std::optional<Selection> searchColumns(const Problem &problem, const std::vector<ColumnCondition> &conditions,
                                       Side firstSide)
{
    std::optional<Selection> found;
    for (const Side side : {firstSide, other(firstSide)}) {
        std::vector<const Column *> columns;
        columns.reserve(conditions.size());
        for (const ColumnCondition &condition : conditions)
            columns.push_back(columnShownAs(problem.set(side), plainText(condition.columnName())));
        if (columns.empty() || std::count(columns.begin(), columns.end(), nullptr) > 0)
            continue;
        if (!found)
            found.emplace();
        for (Index row = 0; row < problem.set(side).rows(); ++row) {
            if (std::equal(conditions.begin(), conditions.end(), columns.begin(),
                           [row](const ColumnCondition &condition, const Column *column) {
                               return condition.holds(*column, row);
                           })) {
                found->rows[side].push_back(row);
                found->focus = found->focus.value_or(SideRow{side, row});
            }
        }
    }
    return found;
}

/// The row of that label; or else the rows that meet it as conditions; or else all rows whose label holds the text.
/// Null if there are none.
SelectionPtr searchLabels(const Problem &problem, const std::string &text, Side firstSide)
{
    for (const Side side : {firstSide, other(firstSide)}) {
        if (const auto row = problem.set(side).find(text))
            return Selection::of({side, *row});
    }
    if (auto meeting = searchColumns(problem, parseConditions(text), firstSide))
        return meeting->focus ? std::make_shared<const Selection>(std::move(*meeting)) : nullptr;
    Selection found;
    for (const Side side : {firstSide, other(firstSide)}) {
        const std::vector<std::string> &labels = problem.set(side).labels();
        for (Index row = 0; row < std::ssize(labels); ++row) {
            if (labels[row].find(text) != std::string::npos) {
                found.rows[side].push_back(row);
                found.focus = found.focus.value_or(SideRow{side, row});
            }
        }
    }
    return found.focus ? std::make_shared<const Selection>(std::move(found)) : nullptr;
}

/// Among words, one from the middle of the frequent ones is more telling than "the", and among tokens a whole word.
Index firstRowToInspect(const EmbeddingSet &set)
{
    const Index usual = std::min<Index>(200, set.rows() / 2);
    for (Index row = usual; set.tokenStyle() != TokenStyle::None && row < std::min<Index>(set.rows(), 5000); ++row) {
        const WordPiece piece = pieceOf(set.labels()[row], set.tokenStyle());
        if (piece.startsWord && piece.text.size() > 4
            && std::ranges::all_of(piece.text, [](char letter) { return letter >= 'a' && letter <= 'z'; }))
            return row;
    }
    return usual;
}

QList<InspectorPanel::Neighbour> neighboursOf(const MapStudy &study, SideRow point, Side side, Retrieval rule)
{
    const SpaceView both = study.space();
    const SpaceView space{point.side == Side::Source ? both.sources : both.targets,
                          side == Side::Source ? both.sources : both.targets};

    QList<InspectorPanel::Neighbour> neighbours;
    if (side != point.side) {
        const auto lists = translate(space, {point.row}, listedNeighbours, rule, study.trust());
        for (const Translation &found : lists.front())
            neighbours.append({{side, found.target}, found.cosine, found.confidence});
        return neighbours;
    }
    const Neighbours found = retrieve(space, {point.row}, listedNeighbours + 1, rule);
    for (const Index row : found.rows.row(0)) {
        if (row != point.row && neighbours.size() < listedNeighbours)
            neighbours.append({SideRow{side, row}, 0, 0});
    }
    return neighbours;
}

} // namespace

InspectorController::InspectorController(Session &session, InspectorPanel &panel, QObject *parent)
    : QObject(parent), m_session(session), m_panel(panel), m_searching(session.pool(), Lane::Interactive),
      m_listing(session.pool(), panel, [this] { list(); }, JobQueue::Pace::Throttled)
{
    connect(&panel, &InspectorPanel::searched, this, &InspectorController::search);
    connect(&panel, &InspectorPanel::picked, &session, &Session::select);
    connect(&panel, &InspectorPanel::ruleChanged, this, [this] {
        m_listing.jobs().skipRest();
        m_listing.invalidate();
    });
    connect(&session, &Session::correctionsChanged, &m_listing, &ViewRefresher::invalidate);
    connect(&session, &Session::describingColumnChanged, &m_listing, &ViewRefresher::invalidate);
    connect(&session, &Session::selectionChanged, this, &InspectorController::followSelection);
    connect(&session, &Session::mappingChanged, this, [this](bool urgent) {
        if (urgent)
            m_listing.jobs().skipRest();
        m_listing.invalidate();
    });
    connect(&session, &Session::loaded, this, [this](Session::Origin origin) {
        m_searching.cancel();
        m_session.select(origin == Session::Origin::Fresh
                             ? Selection::of({Side::Source, firstRowToInspect(*m_session.data()->problem.source)})
                             : m_session.selection());
    });
    connect(&m_listing.jobs(), &JobQueue::failed, &panel, &InspectorPanel::showMessage);
}

void InspectorController::search()
{
    if (!m_session.data())
        return;
    m_searching.restart([this, data = m_session.data(), query = m_panel.query().toStdString(),
                         side = m_panel.side()](const JobQueue::Reply &reply) {
        reply([this, found = query.empty() ? nullptr : searchLabels(data->problem, query, side)] {
            m_ownSelection = true;
            m_session.select(found);
            m_ownSelection = false;
        });
    });
}

void InspectorController::followSelection()
{
    const SelectionPtr &selection = m_session.selection();
    if (const std::optional<SideRow> focus = selection ? selection->focus : std::nullopt; !m_ownSelection)
        m_panel.setQuery(focus ? plainText(m_session.data()->problem.set(focus->side).labels()[focus->row]) : "",
                         focus ? focus->side : m_panel.side());
    m_listing.jobs().cancel();
    m_listing.jobs().skipRest();
    m_listing.invalidate();
}

void InspectorController::list()
{
    const SelectionPtr &selection = m_session.selection();
    if (!selection || !selection->focus) {
        m_panel.showMessage(selection ? QString::fromStdString(counted(selection->count(), "point"))
                                    + " selected. The tables can list them; click one to see its neighbours."
                                : m_panel.query().isEmpty()
                                ? "Search for a label, or click a point, to see its neighbours."
                                : QString("Nothing matches “%1”.").arg(m_panel.query()));
        return;
    }
    const bool trained = m_session.mapping() != m_session.untrained();
    m_listing.jobs().enqueueLatest([=, this, study = m_session.study(), data = m_session.data(),
                                    rule = m_panel.rule()](const JobQueue::Reply &reply) {
        const SideRow point = *selection->focus;
        const auto across =
            trained ? neighboursOf(*study, point, other(point.side), rule) : QList<InspectorPanel::Neighbour>();
        Indices expected;
        for (const RowPair &pair : data->test.pairs) {
            if (rowOn(pair, point.side) == point.row)
                expected.push_back(rowOn(pair, other(point.side)));
        }
        reply([=, this, within = neighboursOf(*study, point, point.side, rule)] {
            m_panel.showFindings({study->problem(), point, across, within, expected, m_session.describingColumn()});
            std::vector<SideRow> nearest;
            for (const InspectorPanel::Neighbour &neighbour : across.mid(0, 3))
                nearest.push_back(neighbour.point);
            Q_EMIT neighboursFound(nearest);
        });
    });
}

} // namespace alignscope

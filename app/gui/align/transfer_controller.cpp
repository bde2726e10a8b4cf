#include "app/gui/align/transfer_controller.h"

#include "core/analysis/transfer_chart.h"
#include "widgets/common/column_names.h"
#include "widgets/common/user_text.h"
#include "widgets/tables/sheet_view.h"
#include "widgets/tables/transfer_view.h"

#include <numeric>

namespace alignscope {
namespace {

/// Lists the first studiedRows rows.
Sheet transferSheet(const std::shared_ptr<const Transfer> &transfer, const EmbeddingSetPtr &source)
{
    Sheet sheet{{{"Source", "Conf."}}, {Sheet::Format::Text, Sheet::Format::Percent}};
    for (Index row = 0; row < std::min(source->rows(), studiedRows); ++row) {
        sheet.table.rows.push_back({displayText(source->labels()[row]), transfer->confidences[row]});
        sheet.keys.push_back({{row, -1}, 0, foldCase(concat(source->labels()[row], '\n', transfer->values.text(row)))});
    }
    sheet.dataColumns.push_back({"transferred", Side::Source, {transfer, &transfer->values}});
    sheet.addDataColumns(source, Side::Source);
    return sheet;
}

QString transferSummary(const Transfer &transfer)
{
    const Index rows = std::ssize(transfer.confidences);
    const double confidence =
        std::reduce(transfer.confidences.begin(), transfer.confidences.end()) / static_cast<double>(rows);
    QString text =
        plainText(concat(counted(rows, "row"), ", with a mean confidence of ", percentText(confidence), '.'));
    if (transfer.accuracy)
        text.prepend(plainText(percentText(*transfer.accuracy) + " agree with the source's own value. "));
    if (transfer.correlation)
        text.prepend(
            QString("The correlation with the source's own values is %1. ").arg(*transfer.correlation, 0, 'f', 2));
    return rows > studiedRows ? text + plainText(" The table lists the first " + counted(studiedRows, "row") + '.')
                              : text;
}

} // namespace

TransferController::TransferController(Session &session, TransferView &view)
    : m_session(session), m_view(view), m_refresher(session.pool(), view, [this] { compute(); })
{
    connect(&session, &Session::loaded, this, &TransferController::listColumns);
    connect(&session, &Session::describingColumnChanged, this, [this] {
        chooseDescribingColumn();
        discardResult();
    });
    connect(&session, &Session::currentChanged, this, &TransferController::discardResult);
    connect(&session, &Session::selectionChanged, this,
            [this] { m_view.table().showSelection(m_session.selection()); });
    connect(&view, &TransferView::edited, this, &TransferController::discardResult);
    connect(&view.table(), &SheetView::picked, &session, &Session::select);
    connect(&m_refresher.jobs(), &JobQueue::failed, &view, &TransferView::showNote);
    connect(&m_refresher.jobs(), &JobQueue::progressed, this, [this](double fraction) {
        m_view.showNote(QString("Finding each row's neighbours… %1%").arg(qRound(100 * fraction)));
    });
}

void TransferController::listColumns(Session::Origin origin)
{
    const EmbeddingSet &target = *m_session.data()->problem.target;
    const QString earlier = m_view.chosenColumn();
    m_view.setColumns(columnNames(target));
    chooseDescribingColumn();
    if (origin == Session::Origin::SameVectors)
        m_view.choose(earlier, m_view.neighbours());
    else
        m_view.clearFilter();
    discardResult();
}

std::string TransferController::usualColumn() const
{
    std::vector<std::string> names = m_session.describingColumns();
    names.insert(names.begin(), m_session.describingColumn());
    const auto found = std::ranges::find_if(names, [this](const std::string &name) {
        return !name.empty() && m_session.data()->problem.target->column(name) != nullptr;
    });
    return found != names.end() ? *found : std::string();
}

void TransferController::chooseDescribingColumn()
{
    m_view.choose(plainText(usualColumn()), m_view.neighbours());
}

void TransferController::discardResult()
{
    m_refresher.jobs().cancel();
    m_refresher.invalidate();
    m_view.showNote({});
    if (std::exchange(m_result, nullptr))
        Q_EMIT resultChanged();
}

void TransferController::compute()
{
    const StudyPtr &study = m_session.currentStudy();
    if (m_view.chosenColumn().isEmpty()) {
        m_view.showNote("The target has no column to carry across the map. Its preview, behind the button beside its "
                        "name, can add a table of metadata.");
        return;
    }
    m_view.showNote(
        study ? "Finding each row's neighbours…"
              : "When a run has finished, each source row gets the value that most of its nearest target rows have.");
    if (!study)
        return;
    m_refresher.jobs().restart([=, this, name = m_view.chosenColumn(), neighbours = m_view.neighbours(),
                                run = m_session.current()](const JobQueue::Reply &reply) {
        const Problem &problem = study->problem();
        const std::shared_ptr<const Transfer> transfer =
            m_session.pool().makeDeletedInBackground<const Transfer>(transferColumn(
                study->space(), *problem.source, *problem.target,
                {columnShownAs(*problem.target, name)->name(), neighbours}, run ? run->result.verdict : Verdict()));
        reply([=, this, summary = transferSummary(*transfer), chart = transferChart(*transfer, *problem.source),
               sheet = m_session.pool().makeDeletedInBackground<const Sheet>(transferSheet(transfer, problem.source))] {
            m_view.showResult(summary, chart, sheet);
            m_result = transfer;
            Q_EMIT resultChanged();
        });
    });
}

void TransferController::save(ViewState &state) const
{
    state["transfer.column"] = m_view.chosenColumn().toStdString();
    state["transfer.neighbours"] = std::to_string(m_view.neighbours());
}

void TransferController::restore(const ViewState &state)
{
    if (state.contains("transfer.column") && state.contains("transfer.neighbours"))
        m_view.choose(QString::fromStdString(state.at("transfer.column")),
                      QString::fromStdString(state.at("transfer.neighbours")).toInt());
}

} // namespace alignscope

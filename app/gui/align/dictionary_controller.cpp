#include "app/gui/align/dictionary_controller.h"

#include "core/data/text.h"
#include "core/judge/suggestions.h"
#include "widgets/common/user_text.h"
#include "widgets/tables/sheet_view.h"

#include <algorithm>
#include <array>

namespace alignscope {
namespace {

class CorrectionsEdit : public QUndoCommand
{
public:
    CorrectionsEdit(const QString &text, Session &session, Corrections after)
        : QUndoCommand(text), m_session(session), m_before(session.corrections()), m_after(std::move(after))
    {
    }

    void undo() override { m_session.setCorrections(m_before); }

    void redo() override { m_session.setCorrections(m_after); }

private:
    Session &m_session;
    Corrections m_before;
    Corrections m_after;
};

/// `problem` has the pairs that were given to the run.
Sheet dictionarySheet(const MapStudy &study, const Problem &problem, const Corrections &corrections,
                      const Indices &suggested)
{
    using Format = Sheet::Format;
    static constexpr std::array<std::pair<const char *, int>, 4> standings{{{"", DictionaryPanel::Open},
                                                                            {"given", DictionaryPanel::Known},
                                                                            {"accepted", DictionaryPanel::Known},
                                                                            {"rejected", DictionaryPanel::Rejected}}};

    Sheet sheet{{{"Row", "Source", "Target", "Conf.", "Status"}},
                {Format::Whole, Format::Text, Format::Text, Format::Percent, Format::Text}};
    sheet.widest = {"00000", "", "", "", "suggested"};
    // Keys and sentences are too long to stand side by side.
    if (!problem.target->holdsWords())
        sheet.foldable = {2};
    for (const auto &[translation, standing] :
         correctedDictionary(study.space(), study.candidates(), problem, corrections)) {
        const auto [name, tag] = standings[static_cast<size_t>(standing)];
        const bool worthAPair = tag == DictionaryPanel::Open
            && std::find(suggested.begin(), suggested.end(), translation.source) != suggested.end();
        const std::string source = displayText(problem.source->labels()[translation.source]);
        const std::string target = displayText(problem.target->labels()[translation.target]);
        sheet.table.rows.push_back({static_cast<double>(problem.source->rowInFile(translation.source) + 1), source,
                                    target, translation.confidence, worthAPair ? "suggested" : name});
        sheet.keys.push_back({{translation.source, translation.target},
                              tag | (worthAPair ? DictionaryPanel::Suggested : 0),
                              foldCase(concat(source, '\n', target))});
    }
    sheet.addDataColumns(problem.source, Side::Source);
    sheet.addDataColumns(problem.target, Side::Target, "target.");
    return sheet;
}

} // namespace

DictionaryController::DictionaryController(Session &session, DictionaryPanel &panel, QUndoStack &undoStack,
                                           QObject *parent)
    : QObject(parent), m_session(session), m_panel(panel), m_undoStack(undoStack),
      m_listing(session.pool(), panel, [this] { list(); }), m_lookingUp(session.pool(), Lane::Interactive)
{
    SheetView *table = &panel.table();
    connect(&session, &Session::currentChanged, this, [=, this] {
        m_listing.jobs().cancel();
        table->setNote("Searching…");
        m_listing.invalidate();
    });
    connect(&session, &Session::correctionsChanged, &m_listing, &ViewRefresher::invalidate);
    connect(&session, &Session::loaded, this, [this](Session::Origin origin) {
        m_lookingUp.cancel();
        m_panel.setTerms(m_session.terms());
        if (origin != Session::Origin::SameVectors) {
            m_undoStack.clear();
            m_panel.reset();
            // A tokenizer's table begins with a thousand rows of placeholders or bytes.
            if (m_session.data()->problem.source->tokenStyle() != TokenStyle::None)
                m_panel.table().sortByColumn(3, Qt::DescendingOrder);
        }
    });
    connect(&session, &Session::selectionChanged, this, [=, this] { table->showSelection(m_session.selection()); });
    connect(table, &SheetView::picked, &session, &Session::select);
    connect(&panel, &DictionaryPanel::judged, this, &DictionaryController::judge);
    connect(&panel, &DictionaryPanel::typed, this, &DictionaryController::addTyped);
    connect(&m_listing.jobs(), &JobQueue::failed, table, &SheetView::setNote);
}

void DictionaryController::list()
{
    const Corrections &corrections = m_session.corrections();
    const StudyPtr &study = m_session.currentStudy();
    const Index rows = study ? study->problem().source->rows() : 0;
    Q_EMIT summarised(QString::fromStdString(concat(
        study ? (rows > studiedRows ? "First " : "") + counted(std::min(studiedRows, rows), m_session.terms().row)
              : concat("No ", m_session.terms().matches, " yet"),
        ", ", corrections.accepted.size(), " accepted, ", corrections.rejected.size(), " rejected")));
    if (!study) {
        m_panel.table().setNote(
            plainText(concat("The ", m_session.terms().matches,
                             " come when a run has finished. Pairs can be typed below at any time.")));
        return;
    }
    RunSpec uncorrected = m_session.pairsOfShownRun();
    uncorrected.corrections = {};
    // A shared label is only a guess at a pair, so the table shows what the map makes of it.
    uncorrected.options.erase("identical");
    m_listing.jobs().enqueueLatest([=, this](const JobQueue::Reply &reply) {
        const Problem given = problemFor(uncorrected, study->problem());
        const Indices suggested =
            suggestRows(*study->problem().source, sourceRows(corrected(given, corrections).pairs), 25);
        reply([this,
               sheet = m_session.pool().makeDeletedInBackground<const Sheet>(
                   dictionarySheet(*study, given, corrections, suggested))] { m_panel.table().setSheet(sheet); });
    });
}

/// Corrections are kept by label, and a label that several rows share names the first of them. Says so if one does not.
bool DictionaryController::labelsNameTheirRows(const RowPairs &pairs)
{
    for (const RowPair &pair : pairs) {
        for (const Side side : bothSides) {
            const EmbeddingSet &set = m_session.data()->problem.set(side);
            if (const std::string &label = set.labels()[rowOn(pair, side)]; set.findExact(label) != rowOn(pair, side)) {
                m_panel.showProblem(
                    plainText(concat("Several ", sideName(side), " rows have the label ", inQuotes(label),
                                     ". To correct them, choose a label column that tells them apart.")));
                return false;
            }
        }
    }
    return true;
}

void DictionaryController::judge(const RowPairs &pairs, DictionaryPanel::Ruling ruling)
{
    using Ruling = DictionaryPanel::Ruling;
    if (!labelsNameTheirRows(pairs))
        return;
    const Problem &problem = m_session.data()->problem;
    std::vector<LabelPair> labels;
    for (const RowPair &rows : pairs)
        labels.push_back({problem.source->labels()[rows.source], problem.target->labels()[rows.target]});
    Corrections after = m_session.corrections();
    after.forget(labels);
    if (ruling != Ruling::Forget) {
        std::vector<LabelPair> &list = ruling == Ruling::Accept ? after.accepted : after.rejected;
        list.insert(list.end(), labels.begin(), labels.end());
    }
    const char *verb = ruling == Ruling::Accept ? "accepting "
        : ruling == Ruling::Reject              ? "rejecting "
                                                : "forgetting ";
    if (after != m_session.corrections())
        m_undoStack.push(new CorrectionsEdit(QString::fromStdString(verb + counted(std::ssize(pairs), "pair")),
                                             m_session, std::move(after)));
}

void DictionaryController::addTyped(const QString &source, const QString &target)
{
    if (!m_session.data()) {
        m_panel.showProblem("Open a source and a target first.");
        return;
    }
    m_lookingUp.enqueue([=, this, data = m_session.data()](const JobQueue::Reply &reply) {
        const auto from = data->problem.source->find(trimmed(source.toStdString()));
        const auto to = data->problem.target->find(trimmed(target.toStdString()));
        reply([=, this] {
            if (from && to)
                judge({{*from, *to}}, DictionaryPanel::Ruling::Accept);
            m_panel.showProblem(
                from && to
                    ? ""
                    : QString("“%1” is not in the %2 file.").arg(from ? target : source, from ? "target" : "source"));
        });
    });
}

} // namespace alignscope

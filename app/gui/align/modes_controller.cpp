#include "app/gui/align/modes_controller.h"

#include "widgets/common/user_text.h"
#include "widgets/modes/modes_view.h"

#include <QScopedValueRollback>

namespace alignscope {
namespace {

/// The view's heading, in whose place it puts any question, and its hint.
std::pair<QString, QString> captionsFor(const RunRecord &run, const ModeSurvey &survey)
{
    const Verdict &verdict = run.result.verdict;
    const QString several = QString("%1 different maps fit, and the data do not say which is right").arg(verdict.modes);
    if (!survey.questions.empty())
        return {several,
                several
                    + (verdict.grain == Verdict::Grain::Groups
                           ? ". Click an answer of the right kind, and it trains again with that pair."
                           : ". Click the right answer, and it trains again with that pair.")};
    if (run.result.modes.size() > 1)
        return {several, "No row is left to ask about: each has a pair already, or shares its label with another."};
    if (verdict.modes > 1)
        return {several, "Only this one was kept with the map. Train with auto to see its rivals."};
    if (verdict.outcome == Verdict::Outcome::Failed)
        return {"No map was found that fits", "So there is nothing to choose among. The verdict says what to try."};
    return {"One mode: no rival was found that fits as well",
            run.result.recipe.name == "auto" && !run.result.stopped
                ? "There is nothing to ask."
                : "This run did not search for rivals to the end. The method auto does."};
}

} // namespace

ModesController::ModesController(Session &session, ModesView &view, QObject *parent)
    : QObject(parent), m_session(session), m_view(view), m_surveying(session.pool(), view, [this] { survey(); }),
      m_lookingUp(session.pool(), Lane::Interactive)
{
    connect(&session, &Session::currentChanged, this, &ModesController::followCurrentRun);
    connect(&session, &Session::correctionsChanged, &m_surveying, &ViewRefresher::invalidate);
    connect(&session, &Session::describingColumnChanged, &m_surveying, &ViewRefresher::invalidate);
    connect(&view, &ModesView::answered, this, &ModesController::answer);
    connect(&view, &ModesView::partnerTyped, this, &ModesController::lookUpPartner);
    // Its neighbours in the inspector help to tell what the row is.
    connect(&view, &ModesView::asked, this,
            [this](Index source) { m_session.select(Selection::of({Side::Source, source})); });
    connect(&m_surveying.jobs(), &JobQueue::failed, &view, &ModesView::showNote);
    followCurrentRun();
}

void ModesController::followCurrentRun()
{
    m_surveying.jobs().cancel();
    m_lookingUp.cancel();
    m_surveying.invalidate();
    if (m_answering)
        m_view.showWaiting("Training again with your answer…");
    else if (m_session.current())
        m_view.showNote("Comparing the maps…");
    else if (m_session.trainer().isRunning())
        m_view.showNote("Searching for maps. If several fit, they will be shown here.");
    else
        m_view.showNote("Matching two distributions often leaves several maps that fit: the modes. After a "
                        "run they are shown here, with the question that tells them apart.");
}

void ModesController::survey()
{
    const RunPtr &run = m_session.current();
    if (!run)
        return;
    m_surveying.jobs().restart([=, this, data = m_session.data(), pairs = m_session.pairsOfShownRun(),
                                column = m_session.describingColumn()](const JobQueue::Reply &reply) {
        const Problem problem = problemFor(pairs, data->problem);
        const FoundModes &modes = run->result.modes;
        const auto board = std::make_shared<const ModeBoard>(
            problem, modes.empty() ? surveyModes({{run->result.mapping}}, problem) : surveyModes(modes, problem),
            column);
        reply([this, board, texts = captionsFor(*run, board->survey())] {
            m_view.showBoard(board, texts.first, texts.second);
        });
    });
}

void ModesController::answer(RowPair pair)
{
    if (m_session.state() != RunState::Finished)
        return;
    const QScopedValueRollback answering(m_answering, true);
    // Going on from this map would stay in its mode, so the search begins afresh.
    const RunSpec spec = m_session.current()->spec();
    Q_EMIT pairAccepted(pair);
    m_session.enqueue({spec});
}

void ModesController::lookUpPartner(Index source, const QString &label)
{
    m_lookingUp.restart([=, this, data = m_session.data()](const JobQueue::Reply &reply) {
        reply([=, this, target = data->problem.target->find(trimmed(label.toStdString()))] {
            if (target)
                answer({source, *target});
            else
                m_view.showProblem(label.trimmed().isEmpty() ? "Type the label of a target row first."
                                                             : QString("“%1” is not in the target file.").arg(label));
        });
    });
}

} // namespace alignscope

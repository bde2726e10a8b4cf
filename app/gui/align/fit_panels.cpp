#include "app/gui/align/fit_panels.h"

#include "app/gui/align/drift_card.h"
#include "app/gui/align/picture_card.h"
#include "app/gui/align/precision_card.h"
#include "core/compute/rows.h"
#include "widgets/common/dock_area.h"
#include "widgets/common/run_plots.h"
#include "widgets/common/verdict_notice.h"
#include "widgets/plots/landscape_plot.h"
#include "widgets/tables/inspector_panel.h"

#include <QDockWidget>

namespace alignscope {
namespace {

/// So few that it is drawn anew about twice a second while a run trains.
constexpr Index rowsOfLiveLandscape = 400;

/// Whether most labels of the smaller side are on the other too, as in two years of one corpus. Row numbers are not.
bool sharesMostLabels(const Problem &problem)
{
    constexpr Index sampled = 100;
    const Side smaller = problem.source->rows() <= problem.target->rows() ? Side::Source : Side::Target;
    const EmbeddingSet &set = problem.set(smaller);
    const Indices rows = evenlySpaced(set.rows(), sampled);
    return 2
        * std::ranges::count_if(rows,
                                [&](Index row) {
                                    const std::string &label = set.labels()[row];
                                    return label != std::to_string(set.rowInFile(row))
                                        && problem.set(other(smaller)).findExact(label);
                                })
        > std::ssize(rows);
}

} // namespace

FitPanels::FitPanels(Session &session, PictureCard &picture, DictionaryPanel &dictionary, QUndoStack &undoStack)
    : m_session(session), m_verdict(new VerdictNotice), m_plots(new RunPlots(this)),
      m_landscape(session, rowsOfLiveLandscape), m_inspector(new InspectorPanel),
      m_inspectorController(session, *m_inspector), m_dictionary(dictionary),
      m_dictionaryController(session, dictionary, undoStack), m_precision(new PrecisionCard(session, picture.atlas())),
      m_drift(new DriftCard(session)), m_docks(makeDocks(picture))
{
    connect(m_drift, &DriftCard::comparisonWanted, this, &FitPanels::comparisonWanted);
    connect(m_verdict, &VerdictNotice::comparisonWanted, this, &FitPanels::comparisonWanted);
    connect(m_verdict, &VerdictNotice::pairsWanted, this, [this] {
        DockArea::reveal(&m_dictionary);
        m_dictionary.listSuggested();
    });
    connectSession();
    connectPicture(picture);
}

DockArea *FitPanels::makeDocks(PictureCard &picture)
{
    // Its ticks are in degrees, and its card says the rest.
    m_landscape.plot()->xAxis->setLabel({});
    m_landscape.plot()->setObjectName("live landscape");
    auto *landscape = new Card("Landscape, with this map at 0°", m_landscape.plot());
    auto *dictionary = new Card("Matches", &m_dictionary);
    QDockWidget *matches = dictionary->intoDock("Matches");
    QDockWidget *precision = m_precision->intoDock("Precision");
    connect(&m_dictionaryController, &DictionaryController::summarised, dictionary, &Card::setTitle);
    connect(&m_session, &Session::loaded, matches,
            [this, matches] { matches->setWindowTitle(m_session.terms().row == "word" ? "Dictionary" : "Matches"); });
    connect(m_precision, &PrecisionCard::named, precision, &QWidget::setWindowTitle);
    return new DockArea(&picture, m_verdict,
                        {m_plots->trainingCard()->intoDock("Training", {m_plots->scoreCard(), landscape}),
                         (new Card("Neighbours on both sides", m_inspector))->intoDock("Inspect"), matches, precision,
                         m_drift->intoDock("Drift")});
}

void FitPanels::connectSession()
{
    connect(&m_session, &Session::loaded, this, &FitPanels::showData);
    connect(&m_session, &Session::currentChanged, this, &FitPanels::showCurrent);
    connect(&m_session, &Session::stateChanged, this, &FitPanels::followState);
    connect(&m_session.history(), &RunHistory::scoresChanged, this, &FitPanels::showScores);
    connect(&m_session.trainer(), &Trainer::scored, m_plots, &RunPlots::showScores);
    connect(&m_session.trainer(), &Trainer::stepped, this, [this](const StepReport &report) {
        m_plots->showLog(m_session.log(), false);
        if (!report.candidates)
            return;
        m_verdict->showCandidates(*report.candidates);
        if (!std::exchange(m_triesCandidates, true))
            offerPanels();
    });
}

void FitPanels::connectPicture(PictureCard &picture)
{
    connect(m_verdict, &VerdictNotice::modesWanted, this, [&picture] { picture.showView(PictureCard::View::Modes); });
    connect(&picture.modes(), &ModesController::pairAccepted, this,
            [this](RowPair pair) { m_dictionaryController.judge({pair}, DictionaryPanel::Ruling::Accept); });
    connect(&picture.clouds(), &CloudController::replayed, m_plots, &RunPlots::setPlayhead);
    for (CloudView *view : {picture.clouds().view(), picture.atlas().view()}) {
        connect(&m_inspectorController, &InspectorController::neighboursFound, view,
                [view](const std::vector<SideRow> &neighbours) {
                    if (neighbours != view->scene().neighbours)
                        view->edit().neighbours = neighbours;
                });
        // The tables mark a picked row themselves, and the plots stay for as long as a run trains.
        connect(view, &CloudView::picked, this, [this](const SelectionPtr &picked) {
            const QDockWidget *front = m_docks->frontPanel();
            if (!picked || !picked->focus || m_training || (front != nullptr && front != m_docks->panels().first()))
                return;
            m_pointWasPicked = true;
            offerPanels();
            m_docks->raisePanel(m_inspector);
        });
    }
}

void FitPanels::findLabel()
{
    DockArea::reveal(m_inspector);
    m_inspector->focusSearch();
}

bool FitPanels::isBusy() const
{
    return m_landscape.isBusy() || m_inspectorController.isBusy() || m_dictionaryController.isBusy()
        || m_precision->isBusy() || m_drift->isBusy();
}

void FitPanels::showData()
{
    m_pointWasPicked = false;
    m_sharesLabels = sharesMostLabels(m_session.data()->problem);
    m_plots->setData(*m_session.data());
    showCurrent();
}

void FitPanels::showCurrent()
{
    const RunPtr &run = m_session.current();
    m_triesCandidates = false;
    m_plots->clear();
    showScores();
    m_verdict->showVerdict(run ? &run->result.verdict : nullptr);
    if (run)
        m_plots->showLog(run->log, true);
    offerPanels();
}

void FitPanels::showScores()
{
    const RunHistory &history = m_session.history();
    if (history.baseline() != nullptr)
        m_plots->setBaseline(*history.baseline());
    if (const Scores *scores = m_session.current() ? history.scoresOf(m_session.current()->number) : nullptr)
        m_plots->showScores(*scores);
}

/// The live plots come to the front for a run, and afterwards the panel that the user was working in.
void FitPanels::followState(RunState state)
{
    const bool training = state == RunState::Running || state == RunState::Paused || state == RunState::Stopping;
    if (std::exchange(m_training, training) == training)
        return;
    if (training) {
        m_docks->raisePanel(m_plots->trainingCard());
    } else if (m_frontBeforeTraining != nullptr) {
        m_docks->raisePanel(m_frontBeforeTraining);
    }
}

void FitPanels::offerPanels()
{
    const RunPtr &run = m_session.current();
    const bool running = m_session.trainer().isRunning();
    if (running && !m_training)
        m_frontBeforeTraining = m_docks->frontPanel();
    // Tabs that come and go with every run would be restless.
    const bool hasTables = run || (running && !m_session.history().runs().empty());
    const bool pairedByLabel = run
        && optionText(run->spec().options.contains("identical") ? run->spec().options.at("identical") : false)
            == "true";
    m_docks->offer(m_verdict, run || (running && m_triesCandidates));
    m_docks->offer(m_plots->trainingCard(),
                   running || (run && (!run->log.training.empty() || m_session.data()->heldOut)));
    m_docks->offer(m_inspector, run || running || m_pointWasPicked);
    m_docks->offer(&m_dictionary, hasTables);
    m_docks->offer(m_precision, hasTables);
    m_docks->offer(m_drift, hasTables && (m_sharesLabels || pairedByLabel));
}

void FitPanels::save(ViewState &state) const
{
    state["search"] = m_inspector->query().toStdString();
    state["search.side"] = sideName(m_inspector->side());
    m_precision->breakdown().save(state);
}

void FitPanels::restore(const ViewState &state)
{
    const auto text = [&](const std::string &key) { return state.contains(key) ? state.at(key) : ""; };
    m_precision->breakdown().restore(state);
    m_inspector->setQuery(QString::fromStdString(text("search")),
                          text("search.side") == sideName(Side::Target) ? Side::Target : Side::Source);
    m_inspectorController.search();
}

} // namespace alignscope

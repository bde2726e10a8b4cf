#include "app/gui/align/align_page.h"

#include "app/gui/align/breakdown_card.h"
#include "app/gui/align/drift_card.h"
#include "app/gui/align/export_menu.h"
#include "app/gui/align/regions_card.h"
#include "app/gui/align/run_controls.h"
#include "app/gui/align/run_sheet.h"
#include "app/gui/align/test_rows_card.h"
#include "core/data/text.h"
#include "core/io/stored/recipe_file.h"
#include "core/workflow/repeat_command.h"
#include "widgets/common/builders.h"
#include "widgets/common/dock_area.h"
#include "widgets/common/notice.h"
#include "widgets/common/paths.h"
#include "widgets/common/run_plots.h"
#include "widgets/common/user_text.h"
#include "widgets/common/verdict_notice.h"
#include "widgets/forms/file_filters.h"
#include "widgets/forms/files_form.h"
#include "widgets/forms/method_panel.h"
#include "widgets/forms/option_form.h"
#include "widgets/tables/inspector_panel.h"
#include "widgets/tables/runs_panel.h"
#include "widgets/tables/sheet_view.h"
#include "widgets/tables/transfer_view.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QDockWidget>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

#include <algorithm>
#include <utility>

namespace alignscope {
namespace {

QString warningText(const std::vector<std::string> &warnings)
{
    QStringList lines;
    for (const std::string &warning : warnings)
        lines.append(plainText(warning));
    return lines.join('\n');
}

} // namespace

AlignPage::AlignPage(JobPool &pool, Exporter &exporter, QWidget *parent)
    : QWidget(parent), m_exporter(exporter), m_session(pool), m_actions(makeActions()), m_files(new FilesForm),
      m_synthetic(new OptionForm), m_method(new MethodPanel), m_notice(new Notice(true)), m_verdict(new VerdictNotice),
      m_picture(new PictureCard(m_session)), m_neighbours(new InspectorPanel),
      m_dictionary(new DictionaryPanel(m_actions.undo, m_actions.redo, m_actions.continueTraining)),
      m_testRows(new TestRowsCard(m_session)), m_drift(new DriftCard(m_session)), m_runs(new RunsPanel),
      m_plots(new RunPlots(this)), m_breakdown(new BreakdownCard(m_session)),
      m_export(makeExportButton(m_session, exporter)),
      m_inspectorController(std::make_unique<InspectorController>(m_session, *m_neighbours)),
      m_dictionaryController(std::make_unique<DictionaryController>(m_session, *m_dictionary, m_undoStack)),
      m_recipeReading(pool, Lane::Interactive)
{
    m_notice->setObjectName("notice");
    m_synthetic->addAll(syntheticOptions());
    layOut();
    m_synthetic->hide();
    connectSession();
    connectInputs();
    connectRuns();
    m_exporter.connectExportMenus(this);
    showCurrent();
}

AlignPage::~AlignPage()
{
    // Each controller goes before the panel that it fills, and all of them before the session.
    m_inspectorController.reset();
    m_dictionaryController.reset();
    delete m_docks;
}

AlignPage::Actions AlignPage::makeActions()
{
    const auto make = [this](const QString &text, const QKeySequence &key, const std::function<void()> &act) {
        auto *action = new QAction(text, this);
        action->setShortcut(key);
        connect(action, &QAction::triggered, this, act);
        return action;
    };
    const Actions actions{
        m_undoStack.createUndoAction(this),
        m_undoStack.createRedoAction(this),
        make("Continue training", QKeySequence("Shift+F5"), [this] { start(false, m_session.current()); }),
        make("Find a label", QKeySequence::Find,
             [this] {
                 DockArea::reveal(m_neighbours);
                 m_neighbours->focusSearch();
             }),
        make("Select nothing", Qt::Key_Escape,
             [this] {
                 if (m_session.data())
                     m_session.select({});
             }),
        make("Copy as command line", QKeySequence("Ctrl+Shift+C"), [this] { copyCommand(m_session.current()); }),
        make("Open a map on these files…", QKeySequence("Ctrl+M"), [this] {
            if (const QString name = QFileDialog::getOpenFileName(this, "Open a map"); !name.isEmpty())
                m_session.openMap(toPath(name));
        })};
    actions.undo->setShortcuts(QKeySequence::Undo);
    actions.undo->setIcon(QIcon(":/icons/undo.svg"));
    actions.redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    actions.redo->setIcon(QIcon(":/icons/redo.svg"));
    actions.continueTraining->setToolTip(
        "Train on from the current map, with your corrections, as a new run (Shift+F5)");
    return actions;
}

void AlignPage::layOut()
{
    auto *side = column({m_files, m_synthetic, m_method, nullptr}, 8);
    side->insertSpacing(2, 6);
    QWidget *setup = makeSideBar(side);
    side->setContentsMargins(spacing, 4, spacing, 4);
    setup->setMinimumWidth(280);
    setup->setMaximumWidth(QWIDGETSIZE_MAX);

    auto *verdict = new QDockWidget;
    verdict->setObjectName("Verdict panel");
    verdict->setFeatures(QDockWidget::NoDockWidgetFeatures);
    verdict->setTitleBarWidget(widgetWith(row({})));
    m_verdict->setMinimumWidth(372);
    verdict->setWidget(m_verdict);
    auto *dictionary = new Card("Dictionary", m_dictionary);
    connect(m_dictionaryController.get(), &DictionaryController::summarised, dictionary, &Card::setTitle);

    m_dictionaryDock = dictionary->intoDock("Dictionary");
    // A saved layout knows a panel by the name that it is given here, so its caption is set apart.
    QDockWidget *breakdown = m_breakdown->intoDock("By frequency");
    breakdown->setWindowTitle("Breakdown");

    m_docks = new DockArea(m_picture,
                           {(new Card("Data", setup))->intoDock("Data and method"),
                            verdict,
                            {(new Card("Neighbours on both sides", m_neighbours))->intoDock("Inspect"),
                             m_dictionaryDock, m_testRows->intoDock("Test"), m_drift->intoDock("Drift"),
                             (new Card("Finished runs, and how they differ", m_runs))->intoDock("Runs")},
                            {m_plots->trainingCard()->intoDock("Training"), m_plots->scoreCard()->intoDock("Precision"),
                             breakdown, (new RegionsCard(m_session, m_picture->atlas()))->intoDock("Regions")}});
    auto *controls = new RunControls(m_session, m_export);
    connect(controls, &RunControls::startWanted, this, [this](bool stepOnce) { start(stepOnce); });
    auto *layout = column({controls, m_notice, m_docks}, 8);
    layout->setStretchFactor(m_docks, 1);
    layout->setContentsMargins(8, 8, 8, 8);
    setLayout(layout);
}

void AlignPage::connectSession()
{
    connect(&m_session, &Session::loaded, this, &AlignPage::showData);
    connect(&m_session, &Session::currentChanged, this, &AlignPage::showCurrent);
    connect(&m_session, &Session::stateChanged, this, &AlignPage::enableActions);
    connect(&m_session, &Session::loadFailed, this, &AlignPage::showLoadFailure);
    connect(&m_session, &Session::loadAbandoned, this, [this] {
        m_whenLoaded = {};
        showLoadedInputs();
    });
    connect(&m_session, &Session::runFailed, this,
            [this](const QString &message) { showFailure("The run failed", message); });
    connect(&m_session.history(), &RunHistory::scoresChanged, this, &AlignPage::showScores);
    connect(&m_session.history(), &RunHistory::runsChanged, this, &AlignPage::showScores);
    connect(&m_session.trainer(), &Trainer::stepped, this, [this](const StepReport &report) {
        m_plots->showLog(m_session.log(), false);
        if (report.candidates)
            m_verdict->showCandidates(*report.candidates);
    });
    connect(&m_session.trainer(), &Trainer::scored, m_plots, &RunPlots::showScores);

    CloudController *clouds = &m_picture->clouds();
    connect(clouds, &CloudController::replayed, m_plots, &RunPlots::setPlayhead);
    connect(clouds, &CloudController::failed, this,
            [this](const QString &message) { showFailure("The clouds cannot be drawn", message); });
    connect(&m_picture->atlas(), &AtlasController::failed, this,
            [this](const QString &message) { showFailure("The atlas cannot be drawn", message); });
    for (CloudView *view : {clouds->view(), m_picture->atlas().view()}) {
        connect(m_inspectorController.get(), &InspectorController::neighboursFound, view,
                [view](const std::vector<SideRow> &neighbours) {
                    if (neighbours != view->scene().neighbours)
                        view->edit().neighbours = neighbours;
                });
    }
    m_export->menu()->addSeparator();
    m_export->menu()->addAction("Replay of the run, as an animation…", this, [this] {
        if (const Path path = m_exporter.askAnimationPath("Export the replay", "replay"); !path.empty())
            saveReplay(path);
    });
}

void AlignPage::connectInputs()
{
    connect(m_files, &FilesForm::edited, this, [this] {
        if (!m_files->files().source.empty() && !m_files->files().target.empty())
            open(DatasetFiles(m_files->files()));
    });
    connect(m_files, &FilesForm::previewDeclined, this, [this] {
        if (m_session.state() != RunState::Loading)
            showLoadedInputs();
    });
    connect(m_synthetic, &OptionForm::edited, this, [this] {
        if (m_synthetic->problem().isEmpty())
            m_session.load({{}, {}, m_synthetic->changes()});
    });
    connect(&m_recipeReading, &JobQueue::failed, this,
            [this](const QString &message) { showFailure("That recipe cannot be used", message); });
    connect(m_method, &MethodPanel::recipeWanted, this, [this] {
        if (const QString name =
                QFileDialog::getOpenFileName(this, "Open a recipe", {}, "Recipes (*.json);;All files (*)");
            !name.isEmpty())
            useRecipe(toPath(name));
    });
}

void AlignPage::connectRuns()
{
    connect(&m_picture->transferView(), &TransferView::saveWanted, this, &AlignPage::saveTransfer);
    connect(m_verdict, &VerdictNotice::modesWanted, this, [this] { m_picture->showView(PictureCard::View::Modes); });
    connect(&m_picture->modes(), &ModesController::pairAccepted, this,
            [this](RowPair pair) { m_dictionaryController->judge({pair}, DictionaryPanel::Ruling::Accept); });
    connect(m_runs, &RunsPanel::queued, this, &AlignPage::queue);
    connect(m_runs, &RunsPanel::commandWanted, this,
            [this](int number) { copyCommand(m_session.history().find(number)); });
    connect(m_runs, &RunsPanel::deleted, this, [this](const std::vector<int> &numbers) {
        for (const int number : numbers)
            m_session.remove(number);
    });
    connect(m_runs, &RunsPanel::chosen, this, [this](int number) {
        m_runs->showProblem(m_session.trainer().isRunning() ? "Wait for the run that is training, or stop it." : "");
        m_session.makeCurrent(number);
    });
}

bool AlignPage::isBusy() const
{
    return m_session.isBusy() || m_picture->isBusy() || m_inspectorController->isBusy()
        || m_dictionaryController->isBusy() || m_testRows->isBusy() || m_drift->isBusy() || m_breakdown->isBusy()
        || m_recipeReading.isBusy();
}

void AlignPage::open(const DatasetFiles &files, std::function<void()> then)
{
    load({files}, std::move(then));
}

void AlignPage::generate(const OptionValues &settings, std::function<void()> then)
{
    load({{}, {}, settings}, std::move(then));
}

void AlignPage::takeFiles(const DroppedFiles &dropped)
{
    m_synthetic->hide();
    m_files->show();
    m_files->take(dropped);
}

void AlignPage::load(const Inputs &inputs, std::function<void()> then)
{
    showInputs(inputs);
    m_whenLoaded = std::move(then);
    m_notice->hide();
    m_session.load(inputs);
}

void AlignPage::showInputs(const Inputs &inputs)
{
    m_files->setFiles(inputs.files);
    m_files->setVisible(!inputs.generated);
    m_synthetic->setVisible(inputs.generated.has_value());
    if (inputs.generated && *inputs.generated != m_synthetic->changes())
        m_synthetic->setChanges(*inputs.generated);
}

/// The form must never name other data than those that a run would use.
void AlignPage::showLoadedInputs()
{
    if (!m_session.data())
        return;
    showInputs(m_session.inputs());
    m_files->describe(*m_session.data());
}

void AlignPage::showLoadFailure(const QString &message)
{
    showFailure(m_session.data() ? "That could not be opened, so the earlier work is still here"
                                 : "That could not be opened",
                message);
    const DatasetFiles tried = m_files->files();
    const auto isBlamed = [&](const Path &path) {
        return !path.empty() && message.startsWith(plainText(path.string()));
    };
    // Pairs that name no row may do so with another label column.
    const bool listIsBlamed = isBlamed(tried.pairs) || isBlamed(tried.test);
    for (const Side side : bothSides) {
        if (const Path &path = tried.vectors(side); listIsBlamed || isBlamed(path)
            || isBlamed(tried.choices[side].labels) || isBlamed(tried.choices[side].metadata))
            m_notice->addButton(plainText(concat("Preview the ", sideName(side), "…")), [=, this] {
                m_files->setFiles(tried);
                Q_EMIT m_files->previewWanted(side, path);
            });
    }
    if (listIsBlamed) {
        m_notice->addButton("Open without pairs and test", [this, tried] {
            DatasetFiles files = tried;
            files.pairs.clear();
            files.test.clear();
            open(files);
        });
    }
}

void AlignPage::useRecipe(const Path &path)
{
    m_recipeReading.enqueue([=, this](const JobQueue::Reply &reply) {
        reply([=, this, recipe = readRecipe(path)] { m_method->setSpec({"auto", {}, {}, recipe, path}); });
    });
}

/// Why a run cannot start on what the page shows, or an empty string.
QString AlignPage::obstacleToRun() const
{
    const Inputs &loaded = m_session.inputs();
    if (m_session.state() == RunState::Loading)
        return "Wait until the data are loaded.";
    if (!m_session.data() || loaded.generated.has_value() != m_files->isHidden()
        || (!loaded.generated && loaded.files != m_files->files()))
        return "Open a source and a target first.";
    return loaded.generated && !m_synthetic->problem().isEmpty() ? m_synthetic->problem() : m_method->problem();
}

void AlignPage::start(bool stepOnce, const RunPtr &from)
{
    if (const QString obstacle = obstacleToRun(); !obstacle.isEmpty()) {
        showFailure("The run cannot start", obstacle);
        if (m_session.inputs().generated && m_synthetic->isHidden())
            m_notice->addButton("Back to the generated data", [this] { showLoadedInputs(); });

        return;
    }
    if (m_session.data()->warnings.empty())
        m_notice->hide();
    m_session.enqueue({m_method->spec(), from}, stepOnce);
}

void AlignPage::queue(int seeds, const Indices &pairCounts)
{
    m_runs->showProblem(obstacleToRun());
    if (!obstacleToRun().isEmpty())
        return;
    for (size_t i = 0; i < std::max<size_t>(pairCounts.size(), 1); ++i) {
        for (int offset = 0; offset < seeds; ++offset) {
            RunSpec spec = m_method->spec();
            spec.options["seed"] = (spec.seed() + offset) % (std::int64_t{1} << 32);
            if (!pairCounts.empty())
                spec.options["first-pairs"] = std::int64_t{pairCounts[i]};
            m_session.enqueue({spec});
        }
    }
    m_picture->showView(PictureCard::View::Comparison);
}

void AlignPage::colourBy(const QString &name)
{
    if (const QString failure = failureOf([&] {
            m_picture->clouds().colours().chooseByName(name);
            m_picture->atlas().colours().chooseByName(name);
        });
        !failure.isEmpty())
        showFailure("The clouds cannot be coloured that way", failure);
}

void AlignPage::saveReplay(const Path &path)
{
    if (const QString failure = failureOf([&] { m_exporter.saveAnimation(m_picture->replay(), path); });
        !failure.isEmpty())
        showFailure("The replay cannot be exported", failure);
}

void AlignPage::saveTransfer()
{
    const auto table = [transfer = m_picture->transfer().result(), source = m_session.data()->problem.source] {
        return transferTable(*transfer, *source);
    };
    if (const Path path = m_exporter.askPath("Transferred values", "transfer.csv", filters::tableToSave); !path.empty())
        m_exporter.saveTable(table, path);
}

void AlignPage::copyCommand(const RunPtr &run)
{
    try {
        if (m_session.inputs().generated)
            throw Error("the command line reads files, and these data were generated");
        QGuiApplication::clipboard()->setText(
            QString::fromStdString(repeatCommand(m_session.inputs().files, m_session.data()->problem, *run)));
        Q_EMIT statusPosted(QString(run->result.stopped ? "Copied the command of run %1, which will not stop early"
                                                        : "Copied the command of run %1")
                                .arg(run->number));
    } catch (const Error &error) {
        showFailure("There is no command to copy", plainText(error.what()));
    }
}

void AlignPage::showData(Session::Origin origin)
{
    const Dataset &dataset = *m_session.data();
    showLoadedInputs();
    m_runs->showProblem({});
    m_exporter.protect(m_session.inputs().files.all(), this);
    m_method->setProblem(dataset.problem.size(), dataset.heldOut.has_value());
    m_plots->setData(dataset);
    m_dictionaryDock->setWindowTitle(m_session.terms().row == "word" ? "Dictionary" : "Matches");
    showCurrent();
    if (!dataset.warnings.empty())
        m_notice->showMessage(Notice::Kind::Warning, "Opened, with warnings", warningText(dataset.warnings));
    if (const auto then = std::exchange(m_whenLoaded, {}); then && origin != Session::Origin::Restored)
        then();
}

void AlignPage::enableActions()
{
    const bool hasRun = m_session.current() != nullptr;
    const bool loading = m_session.state() == RunState::Loading;
    m_export->setEnabled(hasRun);
    m_actions.continueTraining->setEnabled(hasRun && !loading);
    m_actions.copyCommand->setEnabled(hasRun);
    m_actions.openMap->setEnabled(m_session.data() && !loading);
}

void AlignPage::showCurrent()
{
    const RunPtr &run = m_session.current();
    enableActions();
    m_plots->clear();
    showScores();
    m_verdict->showVerdict(run ? &run->result.verdict : nullptr);
    if (!run)
        return;
    m_plots->showLog(run->log, true);
    if (!run->result.warnings.empty())
        m_notice->showMessage(Notice::Kind::Warning, "The run has warnings", warningText(run->result.warnings));
}

void AlignPage::showScores()
{
    const RunHistory &history = m_session.history();
    if (history.baseline() != nullptr)
        m_plots->setBaseline(*history.baseline());
    if (const Scores *scores = m_session.current() ? history.scoresOf(m_session.current()->number) : nullptr)
        m_plots->showScores(*scores);
    if (const auto *ranks = m_session.current() ? history.ranksOf(m_session.current()->number) : nullptr)
        m_plots->showRanks(*ranks);
    if (history.runs().empty())
        m_runs->table().setNote("Each run that finishes is listed here.");
    else
        m_runs->table().setSheet(std::make_shared<const Sheet>(runSheet(history, m_session.current())));
}

void AlignPage::showFailure(const QString &heading, const QString &message)
{
    m_whenLoaded = {};
    m_notice->showMessage(Notice::Kind::Bad, heading, message);
    Q_EMIT failed(message);
}

ViewState AlignPage::viewState() const
{
    const RunSpec spec = m_method->spec();
    ViewState state{{"method", spec.method},
                    {"search", m_neighbours->query().toStdString()},
                    {"search.side", std::string(sideName(m_neighbours->side()))},
                    {"current", m_session.current() ? std::to_string(m_session.current()->number) : ""}};
    for (const auto &[name, value] : spec.options)
        state["option." + name] = optionText(value);
    m_picture->save(state);
    m_breakdown->save(state);
    return state;
}

void AlignPage::restoreView(const ViewState &state)
{
    const auto text = [&](const std::string &key) { return state.contains(key) ? state.at(key) : ""; };
    m_picture->restore(state);
    m_breakdown->restore(state);
    m_neighbours->setQuery(QString::fromStdString(text("search")),
                           text("search.side") == sideName(Side::Target) ? Side::Target : Side::Source);
    m_inspectorController->search();
    RunSpec spec{text("method")};
    for (const auto &[key, value] : state) {
        if (constexpr std::string_view prefix = "option."; key.starts_with(prefix))
            spec.options[key.substr(prefix.size())] = value;
    }
    if (const RunPtr &run = m_session.current(); run && run->spec().recipe) {
        spec.recipe = run->spec().recipe;
        spec.recipeFile = run->spec().recipeFile;
    }
    try {
        m_method->setSpec(spec);
    } catch (const OptionError &error) {
        m_notice->showMessage(Notice::Kind::Warning, "The form could not be filled in as it was",
                              plainText(error.what()));
    }
}

} // namespace alignscope

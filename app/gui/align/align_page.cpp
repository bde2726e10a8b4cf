#include "app/gui/align/align_page.h"

#include "app/gui/align/drift_card.h"
#include "app/gui/align/export_menu.h"
#include "app/gui/align/run_controls.h"
#include "app/gui/align/run_sheet.h"
#include "core/data/text.h"
#include "core/io/stored/recipe_file.h"
#include "core/workflow/repeat_command.h"
#include "widgets/common/builders.h"
#include "widgets/common/dock_area.h"
#include "widgets/common/notice.h"
#include "widgets/common/paths.h"
#include "widgets/common/run_plots.h"
#include "widgets/forms/files_form.h"
#include "widgets/forms/method_panel.h"
#include "widgets/forms/option_form.h"
#include "widgets/plots/theme.h"
#include "widgets/tables/inspector_panel.h"
#include "widgets/tables/runs_panel.h"
#include "widgets/tables/sheet_view.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QDockWidget>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>

#include <algorithm>
#include <utility>

namespace alignscope {
namespace {

QString warningText(const std::vector<std::string> &warnings)
{
    QStringList lines;
    for (const std::string &warning : warnings)
        lines.append(theme::plain(warning));
    return lines.join('\n');
}

} // namespace

AlignPage::AlignPage(Exporter &exporter, QWidget *parent)
    : QWidget(parent), m_exporter(exporter), m_actions(makeActions()), m_files(new FilesForm),
      m_synthetic(new OptionForm), m_method(new MethodPanel), m_notice(new Notice(true)), m_verdict(new Notice(false)),
      m_picture(new PictureCard(m_session)), m_neighbours(new InspectorPanel),
      m_dictionary(new DictionaryPanel(m_actions.undo, m_actions.redo, m_actions.goOn)),
      m_drift(new DriftCard(m_session)), m_runs(new RunsPanel), m_plots(new RunPlots(this)),
      m_export(makeExportButton(m_session, exporter)),
      m_inspector(std::make_unique<Inspector>(m_session, *m_neighbours)),
      m_corrector(std::make_unique<Corrector>(m_session, *m_dictionary, m_history))
{
    m_notice->setObjectName("notice");
    m_verdict->setObjectName("verdict");
    m_synthetic->addAll(syntheticOptions());
    layOut();
    m_synthetic->hide();
    connectSession();
    connectInputs();
    connectRuns();
    m_exporter.serveCards(this);
    showCurrent();
}

AlignPage::~AlignPage()
{
    // Those that follow the session go before it, and each before the panel that it fills.
    m_inspector.reset();
    m_corrector.reset();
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
        m_history.createUndoAction(this),
        m_history.createRedoAction(this),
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
    actions.goOn->setToolTip("Train on from the current map, with your corrections, as a new run (Shift+F5)");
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
    verdict->setTitleBarWidget(holding(row({})));
    m_verdict->setMinimumWidth(372);
    verdict->setWidget(m_verdict);
    auto *dictionary = new Card("Dictionary", m_dictionary);
    connect(m_corrector.get(), &Corrector::summarised, dictionary, &Card::setTitle);

    m_docks = new DockArea(
        m_picture,
        {(new Card("Data", setup))->intoDock("Data and method"),
         verdict,
         {(new Card("Neighbours on both sides", m_neighbours))->intoDock("Inspect"), dictionary->intoDock("Dictionary"),
          m_drift->intoDock("Drift"), (new Card("Finished runs, and how they differ", m_runs))->intoDock("Runs")},
         {m_plots->trainingCard()->intoDock("Training"), m_plots->scoreCard()->intoDock("Precision"),
          m_plots->binsCard()->intoDock("By frequency")}});
    auto *controls = new RunControls(m_session, m_export);
    connect(controls, &RunControls::startWanted, this, [this](bool held) { start(held); });
    auto *layout = column({controls, m_notice, m_docks}, 8);
    layout->setStretchFactor(m_docks, 1);
    layout->setContentsMargins(8, 8, 8, 8);
    setLayout(layout);
}

void AlignPage::connectSession()
{
    connect(&m_session, &Session::loaded, this, &AlignPage::showData);
    connect(&m_session, &Session::currentChanged, this, &AlignPage::showCurrent);
    connect(&m_session, &Session::loadFailed, this, [this](const QString &message) {
        showFailure(m_session.data() ? "That could not be opened, so the earlier work is still here"
                                     : "That could not be opened",
                    message);
        for (const size_t side : {0, 1}) {
            const Path path = m_files->files().*fileRoles[side].second;
            if (!path.empty() && message.startsWith(theme::plain(path.string())))
                m_notice->offer(side == 0 ? "Preview the source…" : "Preview the target…",
                                [=, this] { Q_EMIT m_files->previewWanted(side, path); });
        }
    });
    connect(&m_session, &Session::runFailed, this,
            [this](const QString &message) { showFailure("The run failed", message); });
    connect(&m_session.shelf(), &RunShelf::scoresChanged, this, &AlignPage::showScores);
    connect(&m_session.shelf(), &RunShelf::runsChanged, this, &AlignPage::showScores);
    connect(&m_session.trainer(), &Trainer::stepped, this, [this] { m_plots->showLog(m_session.log(), false); });
    connect(&m_session.trainer(), &Trainer::scored, m_plots, &RunPlots::showScores);

    CloudPane *clouds = &m_picture->clouds();
    connect(clouds, &CloudPane::replayed, m_plots, &RunPlots::setPlayhead);
    connect(clouds, &CloudPane::failed, this,
            [this](const QString &message) { showFailure("The clouds cannot be drawn", message); });
    connect(m_inspector.get(), &Inspector::neighboursFound, clouds, [clouds](const std::vector<SideRow> &neighbours) {
        if (neighbours != clouds->view()->scene().neighbours)
            clouds->view()->edit().neighbours = neighbours;
    });
}

void AlignPage::connectInputs()
{
    connect(m_files, &FilesForm::edited, this, [this] {
        if (!m_files->files().source.empty() && !m_files->files().target.empty())
            open(DatasetFiles(m_files->files()));
    });
    connect(m_synthetic, &OptionForm::edited, this, [this] {
        if (m_synthetic->problem().isEmpty())
            m_session.load({{}, {}, m_synthetic->changes()});
    });
    connect(m_method, &MethodPanel::recipeWanted, this, [this] {
        if (const QString name =
                QFileDialog::getOpenFileName(this, "Open a recipe", {}, "Recipes (*.json);;All files (*)");
            !name.isEmpty())
            useRecipe(toPath(name));
    });
}

void AlignPage::connectRuns()
{
    connect(m_runs, &RunsPanel::queued, this, &AlignPage::queue);
    connect(m_runs, &RunsPanel::commandWanted, this,
            [this](int number) { copyCommand(m_session.shelf().find(number)); });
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
    return m_session.isBusy() || m_picture->isBusy() || m_inspector->isBusy() || m_corrector->isBusy()
        || m_drift->isBusy();
}

void AlignPage::open(const DatasetFiles &files, std::function<void()> then)
{
    load({files}, std::move(then));
}

void AlignPage::generate(const OptionValues &settings, std::function<void()> then)
{
    load({{}, {}, settings}, std::move(then));
}

void AlignPage::takeFiles(const QStringList &paths)
{
    m_synthetic->hide();
    m_files->show();
    m_files->take(paths);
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

void AlignPage::useRecipe(const Path &path)
{
    try {
        m_method->setSpec({"auto", {}, {}, readRecipe(path), path});
    } catch (const Error &error) {
        showFailure("That recipe cannot be used", theme::plain(error.what()));
    }
}

void AlignPage::start(bool held, const RunPtr &from)
{
    if (!m_method->problem().isEmpty()) {
        showFailure("The run cannot start", m_method->problem());
        return;
    }
    if (m_session.data()->warnings.empty())
        m_notice->hide();
    m_session.enqueue({m_method->spec(), from}, held);
}

void AlignPage::queue(int seeds, const Indices &pairCounts)
{
    const bool ready = m_session.data() && m_session.state() != RunState::Loading;
    m_runs->showProblem(ready ? m_method->problem() : "Open a source and a target first.");
    if (!ready || !m_method->problem().isEmpty())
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
    m_picture->showView(PictureCard::Comparison);
}

void AlignPage::copyCommand(const RunPtr &run)
{
    try {
        if (m_session.inputs().generated)
            throw Error("the command line reads files, and these data were generated");
        QGuiApplication::clipboard()->setText(QString::fromStdString(repeatCommand(m_session.inputs().files, *run)));
        Q_EMIT told(QString(run->result.stopped ? "Copied the command of run %1, which will not stop early"
                                                : "Copied the command of run %1")
                        .arg(run->number));
    } catch (const Error &error) {
        showFailure("There is no command to copy", theme::plain(error.what()));
    }
}

void AlignPage::showData()
{
    const Dataset &dataset = *m_session.data();
    showInputs(m_session.inputs());
    m_files->describe(dataset);
    m_exporter.protect(m_session.inputs().files.all());
    m_method->setProblem(dataset.problem.size(), dataset.heldOut.has_value());
    m_plots->setData(dataset);
    showCurrent();
    if (!dataset.warnings.empty())
        m_notice->say(Notice::Kind::Warning, "Opened, with warnings", warningText(dataset.warnings));
    if (const auto then = std::exchange(m_whenLoaded, {}))
        then();
}

void AlignPage::showCurrent()
{
    const RunPtr &run = m_session.current();
    m_export->setEnabled(run != nullptr);
    m_actions.goOn->setEnabled(run != nullptr);
    m_actions.copyCommand->setEnabled(run != nullptr);
    m_actions.openMap->setEnabled(m_session.data() != nullptr);
    m_plots->clear();
    showScores();
    if (!run) {
        m_verdict->say(Notice::Kind::Plain, "No verdict yet", "Every run ends with one, judged without test pairs.");
        return;
    }
    const Verdict &verdict = run->result.verdict;
    const Notice::Kind kind = verdict.outcome == Verdict::Outcome::Aligned ? Notice::Kind::Good
        : verdict.outcome == Verdict::Outcome::Failed                      ? Notice::Kind::Bad
                                                                           : Notice::Kind::Warning;
    m_verdict->say(kind, QString::fromStdString("Verdict: " + verdict.name()),
                   theme::plain(verdict.reason + ' ' + verdict.advice).trimmed());
    m_plots->showLog(run->log, true);
    if (!run->result.warnings.empty())
        m_notice->say(Notice::Kind::Warning, "The run had trouble", warningText(run->result.warnings));
}

void AlignPage::showScores()
{
    const RunShelf &shelf = m_session.shelf();
    if (shelf.baseline() != nullptr)
        m_plots->setBaseline(*shelf.baseline());
    if (const Scores *scores = m_session.current() ? shelf.scoresOf(m_session.current()->number) : nullptr)
        m_plots->showScores(*scores);
    if (shelf.runs().empty())
        m_runs->table().setNote("Each run that finishes is listed here.");
    else
        m_runs->table().setSheet(std::make_shared<const Sheet>(runSheet(shelf, m_session.current())));
}

void AlignPage::showFailure(const QString &heading, const QString &message)
{
    m_whenLoaded = {};
    m_notice->say(Notice::Kind::Bad, heading, message);
    Q_EMIT failed(message);
}

ViewState AlignPage::viewState() const
{
    const RunSpec spec = m_method->spec();
    ViewState state{{"method", spec.method},
                    {"search", m_neighbours->word().toStdString()},
                    {"search.side", std::to_string(m_neighbours->side())},
                    {"current", m_session.current() ? std::to_string(m_session.current()->number) : ""}};
    for (const auto &[name, value] : spec.options)
        state["option." + name] = optionText(value);
    m_picture->save(state);
    return state;
}

void AlignPage::restoreView(const ViewState &state)
{
    const auto text = [&](const std::string &key) { return state.contains(key) ? state.at(key) : ""; };
    m_picture->restore(state);
    m_neighbours->setQuery(QString::fromStdString(text("search")), text("search.side") == "1" ? 1 : 0);
    m_inspector->search();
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
        m_notice->say(Notice::Kind::Warning, "The form could not be filled in as it was", theme::plain(error.what()));
    }
}

} // namespace alignscope

#include "app/gui/align/align_page.h"

#include "app/gui/align/export_menu.h"
#include "app/gui/align/run_controls.h"
#include "core/data/text.h"
#include "core/workflow/repeat_command.h"
#include "widgets/common/builders.h"
#include "widgets/common/dock_area.h"
#include "widgets/common/notice.h"
#include "widgets/common/paths.h"
#include "widgets/common/setup_fold.h"
#include "widgets/common/user_text.h"
#include "widgets/common/verdict_notice.h"
#include "widgets/forms/file_filters.h"
#include "widgets/forms/method_panel.h"
#include "widgets/tables/runs_panel.h"
#include "widgets/tables/transfer_view.h"

#include <QAction>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>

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
    : QWidget(parent), m_exporter(exporter), m_session(pool), m_actions(makeActions()), m_notice(new Notice(true)),
      m_setup(m_session, *m_notice), m_picture(new PictureCard(m_session)),
      m_panels(std::make_unique<FitPanels>(
          m_session, *m_picture, *new DictionaryPanel(m_actions.undo, m_actions.redo, m_actions.continueTraining),
          m_undoStack)),
      m_export(makeExportButton(m_session, exporter, [this] { askAndSaveReplay(); }))
{
    m_notice->setObjectName("notice");
    layOut();
    connectSession();
    connectPanels();
    m_exporter.connectExportMenus(this);
    enableActions();
}

AlignPage::~AlignPage()
{
    // Each controller goes before the panel that it fills, and all of them before the session.
    const DockArea *docks = &m_panels->docks();
    m_panels.reset();
    delete docks;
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
        make("Find a label", QKeySequence::Find, [this] { m_panels->findLabel(); }),
        make("Select nothing", Qt::Key_Escape,
             [this] {
                 if (m_session.data())
                     m_session.select({});
             }),
        make("Copy as command line", QKeySequence("Ctrl+Shift+C"), [this] { copyCommand(m_session.current()); }),
        make("Open a map on these files…", QKeySequence("Ctrl+M"), [this] {
            if (const QString name = QFileDialog::getOpenFileName(this, "Open a map"); !name.isEmpty())
                openMap(toPath(name));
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
    auto *controls = new RunControls(m_session, m_export);
    connect(controls, &RunControls::startWanted, this, [this](bool stepOnce) { start(stepOnce); });
    connect(&m_setup.fold(), &SetupFold::crowdingChanged, &docks(), &DockArea::makeWay);
    docks().makeWay(m_setup.fold().crowds());
    auto *bar = row({m_setup.fold().button(), controls});
    bar->setStretchFactor(controls, 1);
    setLayout(makePageLayout(widgetWith(bar), m_notice, widgetWith(row({&m_setup.fold(), &docks()}, 0))));
}

void AlignPage::connectSession()
{
    connect(&m_session, &Session::loaded, this, &AlignPage::showData);
    connect(&m_session, &Session::currentChanged, this, &AlignPage::showRunWarnings);
    connect(&m_session, &Session::currentChanged, this, &AlignPage::enableActions);
    connect(&m_session, &Session::stateChanged, this, &AlignPage::enableActions);
    connect(&m_session, &Session::loadAbandoned, this, [this] { m_whenLoaded = {}; });
    connect(&m_session, &Session::runFailed, this,
            [this](const QString &message) { showFailure("The run failed", message); });
}

void AlignPage::connectPanels()
{
    connect(&m_setup, &FitSetup::failed, this, &AlignPage::showFailure);
    connect(&m_picture->clouds(), &CloudController::failed, this,
            [this](const QString &message) { showFailure("The clouds cannot be drawn", message); });
    connect(&m_picture->atlas(), &AtlasController::failed, this,
            [this](const QString &message) { showFailure("The atlas cannot be drawn", message); });
    connect(&m_picture->transferView(), &TransferView::saveWanted, this, &AlignPage::saveTransfer);
    connect(&m_picture->runsPanel(), &RunsPanel::queued, this, &AlignPage::queue);
    connect(&m_picture->runsPanel(), &RunsPanel::commandWanted, this,
            [this](int number) { copyCommand(m_session.history().find(number)); });
    connect(m_panels.get(), &FitPanels::comparisonWanted, this, &AlignPage::comparisonWanted);
    connect(&m_panels->verdict(), &VerdictNotice::exportWanted, this,
            [this] { askAndSaveAlignedData(m_session, m_exporter, *this); });
}

bool AlignPage::isBusy() const
{
    return m_session.isBusy() || m_setup.isBusy() || m_picture->isBusy() || m_panels->isBusy();
}

void AlignPage::open(const DatasetFiles &files, std::function<void()> then)
{
    m_whenLoaded = std::move(then);
    m_setup.load({files});
}

void AlignPage::generate(const OptionValues &settings, std::function<void()> then)
{
    m_whenLoaded = std::move(then);
    m_setup.load({{}, {}, settings});
}

void AlignPage::openMap(const Path &path)
{
    m_setup.fold().setOpen(false);
    m_session.openMap(path);
}

void AlignPage::start(bool stepOnce, const RunPtr &from)
{
    if (!m_setup.obstacleToRun().isEmpty()) {
        m_setup.refuseRun();
        return;
    }
    if (m_session.data()->warnings.empty())
        m_notice->hide();
    m_setup.pointOutSameFile();
    m_setup.fold().setOpen(false);
    m_session.enqueue({methodPanel().spec(), from}, stepOnce);
}

void AlignPage::queue(int seeds, const Indices &pairCounts)
{
    m_picture->runsPanel().showProblem(m_setup.obstacleToRun());
    if (!m_setup.obstacleToRun().isEmpty())
        return;
    m_setup.fold().setOpen(false);
    for (size_t i = 0; i < std::max<size_t>(pairCounts.size(), 1); ++i) {
        for (int offset = 0; offset < seeds; ++offset) {
            RunSpec spec = methodPanel().spec();
            spec.options["seed"] = (spec.seed() + offset) % (std::int64_t{1} << 32);
            if (!pairCounts.empty())
                spec.options["first-pairs"] = std::int64_t{pairCounts[i]};
            m_session.enqueue({spec});
        }
    }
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

void AlignPage::askAndSaveReplay()
{
    if (const auto choice = m_exporter.askAnimation("Export the replay", "replay", usualReplaySize))
        saveReplay(choice->path, choice->size);
}

void AlignPage::saveReplay(const Path &path, QSize size)
{
    if (const QString failure = failureOf([&] { m_exporter.saveAnimation(m_picture->replay(size), path); });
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
    m_exporter.protect(m_session.inputs().files.all(), this);
    if (!dataset.warnings.empty())
        m_notice->showMessage(Notice::Kind::Warning, "Opened, with warnings", warningText(dataset.warnings));
    if (origin != Session::Origin::Restored)
        m_setup.pointOutSameFile();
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

void AlignPage::showRunWarnings()
{
    if (const RunPtr &run = m_session.current(); run && !run->result.warnings.empty())
        m_notice->showMessage(Notice::Kind::Warning, "The run has warnings", warningText(run->result.warnings));
}

void AlignPage::showFailure(const QString &heading, const QString &message)
{
    m_whenLoaded = {};
    m_notice->showMessage(Notice::Kind::Bad, heading, message);
    Q_EMIT failed(message);
}

ViewState AlignPage::viewState() const
{
    ViewState state{{"current", m_session.current() ? std::to_string(m_session.current()->number) : ""},
                    {"describe", plainText(m_session.describingColumn()).toStdString()}};
    m_setup.save(state);
    m_picture->save(state);
    m_panels->save(state);
    return state;
}

void AlignPage::restoreView(const ViewState &state)
{
    // The views' own choices follow, as they override it.
    if (state.contains("describe"))
        m_session.describeBy(state.at("describe"));
    m_picture->restore(state);
    m_panels->restore(state);
    m_setup.restore(state);
}

} // namespace alignscope

#include "app/gui/align_page.h"

#include "app/gui/picture_card.h"
#include "core/data/text.h"
#include "widgets/files_form.h"
#include "widgets/method_panel.h"
#include "widgets/notice.h"
#include "widgets/option_form.h"
#include "widgets/parts.h"
#include "widgets/plots/theme.h"
#include "widgets/translate_panel.h"

#include <QMenu>
#include <QSplitter>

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
    : QWidget(parent), m_exporter(exporter), m_files(new FilesForm), m_synthetic(new OptionForm),
      m_method(new MethodPanel), m_runBar(new RunBar), m_notice(new Notice(true)), m_verdict(new Notice(false)),
      m_picture(new PictureCard(m_session)), m_translations(new TranslatePanel), m_plots(new RunPlots),
      m_export(makeExportButton()), m_translator(m_session, *m_translations)
{
    m_notice->setObjectName("notice");
    m_verdict->setObjectName("verdict");
    m_synthetic->addAll(syntheticOptions());
    layOut();
    m_synthetic->hide();
    connectSession();
    connectControls();
    m_exporter.serveCards(this);
    showState(RunState::NoData);
}

void AlignPage::layOut()
{
    auto *side = column({makeLabel("Data", "title"), m_files, m_synthetic, m_method, nullptr}, 8);
    side->insertSpacing(3, 10);

    auto *answers = column({m_verdict});
    answers->addWidget(new Card("Translate", m_translations), 1);
    QWidget *right = holding(answers);
    right->setFixedWidth(300);
    auto *split = new QSplitter(Qt::Vertical);
    split->addWidget(holding(row({m_picture, right})));
    split->addWidget(m_plots);
    split->setHandleWidth(spacing);
    split->setChildrenCollapsible(false);
    split->setSizes({6300, 3700});

    auto *controls = row({});
    controls->addWidget(m_runBar, 1);
    controls->addWidget(m_export);
    auto *main = column({holding(controls), m_notice});
    main->addWidget(split, 1);
    main->setContentsMargins(spacing, spacing, spacing, spacing);
    setLayout(row({makeSideBar(side), holding(main)}, 0));
}

QPushButton *AlignPage::makeExportButton()
{
    QPushButton *button = makeButton("Export", "export", "menu");
    auto *menu = new QMenu(button);
    button->setMenu(menu);
    const auto add = [&](const QString &title, const QString &name, const QString &filter, auto save) {
        menu->addAction(title + "…", this, [=, this] {
            if (const Path path = m_exporter.askPath(title, name, filter); !path.empty() && m_session.result())
                save(path);
        });
    };
    const auto addVectors = [&](const QString &title, const QString &name, Exporter::Vectors which) {
        add(title, name, "Word2vec text or NumPy (*.vec *.npy)", [=, this](const Path &path) {
            m_exporter.saveVectors(m_session.data(), m_session.mapping(), which, path);
        });
    };
    add("Map", "map.safetensors", "Maps (*.safetensors)",
        [this](const Path &path) { m_exporter.saveMap(m_session.result(), path); });
    add("Induced dictionary", "dictionary.csv", "Tables (*.csv *.tsv)",
        [this](const Path &path) { m_exporter.saveDictionary(m_session.data(), m_session.result(), path); });
    menu->addSeparator();
    addVectors("Source vectors, in the target's space", "mapped.vec", Exporter::Vectors::IntoTarget);
    addVectors("Source vectors, in the shared space", "source-shared.vec", Exporter::Vectors::SharedSource);
    addVectors("Target vectors, in the shared space", "target-shared.vec", Exporter::Vectors::SharedTarget);
    return button;
}

void AlignPage::connectSession()
{
    const Session *session = &m_session;
    connect(session, &Session::stateChanged, this, &AlignPage::showState);
    connect(session, &Session::loadProgressed, this, [this](double fraction) {
        const double seconds = static_cast<double>(m_loadClock.elapsed()) / 1000;
        if (m_session.state() == RunState::Loading)
            m_runBar->setStatus(QString::fromStdString("Reading: " + progressText(fraction, seconds)), fraction);
    });
    connect(session, &Session::loaded, this, &AlignPage::showData);
    connect(session, &Session::loadFailed, this, [this](const QString &message) {
        showFailure(m_session.data() ? "That could not be opened, so the earlier data are still in use"
                                     : "That could not be opened",
                    message);
    });
    connect(session, &Session::baselineScored, m_plots, &RunPlots::setBaseline);
    connect(session, &Session::cleared, m_plots, &RunPlots::clear);
    connect(session, &Session::stepped, this, &AlignPage::showSteps);
    connect(session, &Session::scored, m_plots, &RunPlots::addScores);
    connect(session, &Session::finished, this, &AlignPage::showResult);
    connect(session, &Session::runFailed, this,
            [this](const QString &message) { showFailure("The run failed", message); });
}

void AlignPage::connectControls()
{
    const auto paused = [this] { return m_session.state() == RunState::Paused; };
    connect(m_runBar, &RunBar::startClicked, this, [=, this] { paused() ? m_session.resume() : start(false); });
    connect(m_runBar, &RunBar::stepClicked, this, [=, this] { paused() ? m_session.step() : start(true); });
    connect(m_runBar, &RunBar::pauseClicked, &m_session, &Session::pause);
    connect(m_runBar, &RunBar::stopClicked, &m_session, &Session::stop);
    connect(m_runBar, &RunBar::resetClicked, &m_session, &Session::reset);
    connect(m_files, &FilesForm::edited, this, [this] {
        if (!m_files->files().source.empty() && !m_files->files().target.empty())
            open(DatasetFiles(m_files->files()));
    });
    connect(m_synthetic, &OptionForm::edited, this, [this] {
        const Options options(syntheticOptions(), m_synthetic->changes(), "generated data");
        if (m_synthetic->problem().isEmpty())
            load([options] { return generateDataset(options); }, {}, false);
    });
}

bool AlignPage::isBusy() const
{
    return m_session.isBusy() || m_translator.isBusy() || m_picture->isBusy();
}

void AlignPage::open(const DatasetFiles &files, bool thenStart)
{
    m_files->setFiles(files);
    load([files] { return loadDataset(files); }, files, thenStart);
}

void AlignPage::takeFiles(const QStringList &paths)
{
    m_synthetic->hide();
    m_files->show();
    m_files->take(paths);
}

void AlignPage::generate(const OptionValues &settings, bool thenStart)
{
    m_synthetic->setChanges(settings);
    const Options options(syntheticOptions(), settings, "generated data");
    load([options] { return generateDataset(options); }, {}, thenStart);
}

void AlignPage::load(std::function<Dataset()> loader, std::optional<DatasetFiles> files, bool thenStart)
{
    m_files->setVisible(files.has_value());
    m_synthetic->setVisible(!files);
    m_loadingFiles = std::move(files);
    m_startWhenLoaded = thenStart;
    m_notice->hide();
    m_loadClock.start();
    m_session.load(std::move(loader));
}

void AlignPage::start(bool held)
{
    try {
        m_session.start(m_method->recipe(), m_method->seed(), held);
        if (m_session.data()->warnings.empty())
            m_notice->hide();
    } catch (const Error &error) {
        showFailure("The run cannot start", theme::plain(error.what()));
    }
}

void AlignPage::showData()
{
    const Dataset &dataset = *m_session.data();
    m_files->describe(dataset);
    m_exporter.protect(m_loadingFiles ? m_loadingFiles->all() : std::vector<Path>());
    m_method->setProblem(dataset.problem.size(), dataset.heldOut.has_value());
    m_plots->setData(dataset);
    // A word from the middle of the frequent ones is more telling than "the".
    const EmbeddingSet &source = *dataset.problem.source;
    if (!source.find(m_translations->word().toStdString()))
        m_translations->setWord(theme::plain(source.labels()[std::min<Index>(200, source.rows() / 2)]));
    if (!dataset.warnings.empty())
        m_notice->say(Notice::Kind::Warning, "Opened, with warnings", warningText(dataset.warnings));
    if (std::exchange(m_startWhenLoaded, false))
        start(false);
}

void AlignPage::showState(RunState state)
{
    m_runBar->setState(state);
    m_export->setEnabled(state == RunState::Finished);
    m_method->setEnabled(state != RunState::Running && state != RunState::Paused && state != RunState::Stopping);
    if (!m_session.result())
        m_verdict->say(Notice::Kind::Plain, "No verdict yet", "Every run ends with one, judged without test pairs.");

    if (const FitResultPtr &result = m_session.result(); state == RunState::Finished) {
        m_runBar->setStatus(QString(result->stopped ? "Stopped after %1, with its best map kept" : "Done in %1")
                                .arg(QString::fromStdString(durationText(m_session.runSeconds()))));
    } else if (state == RunState::Loading || state == RunState::Stopping) {
        m_runBar->setStatus(state == RunState::Loading ? "Loading…" : "Stopping…", 0);
    } else if (state == RunState::Ready || state == RunState::NoData) {
        m_runBar->setStatus(state == RunState::Ready ? "Ready to train" : "No data yet");
    }
}

void AlignPage::showSteps(const std::vector<RunNews::Step> &steps)
{
    for (const auto &[report, seconds] : steps)
        m_plots->addStep(report, seconds);
    m_plots->refresh();
    const auto &[report, seconds] = steps.back();
    if (m_session.state() == RunState::Running)
        m_runBar->setStatus(QString::fromStdString(report.stage + ": " + progressText(report.progress, seconds)),
                            report.progress);
    else if (m_session.state() == RunState::Paused)
        m_runBar->setStatus(QString::fromStdString(concat(report.stage, ": paused after step ", report.step)),
                            report.progress);
}

void AlignPage::showResult()
{
    const FitResult &result = *m_session.result();
    const Verdict &verdict = result.verdict;
    const Notice::Kind kind = verdict.outcome == Verdict::Outcome::Aligned ? Notice::Kind::Good
        : verdict.outcome == Verdict::Outcome::Failed                      ? Notice::Kind::Bad
                                                                           : Notice::Kind::Warning;
    m_verdict->say(kind, QString::fromStdString("Verdict: " + verdict.name()),
                   QString::fromStdString(verdict.reason + ' ' + verdict.advice).trimmed());
    m_plots->finish();
    if (!result.warnings.empty())
        m_notice->say(Notice::Kind::Warning, "The run had trouble", warningText(result.warnings));
}

void AlignPage::showFailure(const QString &heading, const QString &message)
{
    m_notice->say(Notice::Kind::Bad, heading, message);
    Q_EMIT failed(message);
}

} // namespace alignscope

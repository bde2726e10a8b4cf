#include "app/gui/experiments/experiments_page.h"

#include "app/gui/jobs/exporter.h"
#include "core/align/paper_methods.h"
#include "core/data/text.h"
#include "core/papers/experiments.h"
#include "widgets/common/builders.h"
#include "widgets/common/card.h"
#include "widgets/common/notice.h"
#include "widgets/common/paths.h"
#include "widgets/common/setup_fold.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/option_editor.h"
#include "widgets/plots/chart_grid.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>

namespace alignscope {

ExperimentsPage::ExperimentsPage(const Session &session, Exporter &exporter, QWidget *parent)
    : QWidget(parent), m_session(session), m_choice(new OptionEditor(experimentOption(), {})),
      m_data(makeChoice("Word vectors", {"The bundled sample", "The Fit page's files"})),
      m_full(new QCheckBox("The paper's sizes (hours)")), m_run(makeButton("Run", "play", "primary")),
      m_stop(makeButton("Stop", "stop")), m_status(makeLabel({}, "lead")), m_notice(new Notice(true)),
      m_charts(new ChartGrid), m_card(new Card("Results", m_charts)),
      m_axes{makeChoice("Option across", {}), makeChoice("Option down", {}), makeChoice("Score", {})},
      m_sweepControls(widgetWith(row({makeLabel("Across", "hint"), m_axes[0], makeLabel("Down", "hint"), m_axes[1],
                                      makeLabel("Score", "hint"), m_axes[2]},
                                     6))),
      m_fold(new SetupFold(makeForm())), m_jobs(session.pool(), Lane::Run)
{
    m_card->addToHeader(m_sweepControls);
    m_sweepControls->hide();
    m_charts->setPlaceholder("Choose an experiment and press Run. Its plots fill in as the results arrive.");
    setLayout(makePageLayout(makePageBar(m_fold->button(), {m_run, m_stop}, m_status, nullptr), m_notice,
                             widgetWith(row({m_fold, m_card}, 0))));
    exporter.connectExportMenus(this);

    connect(m_run, &QPushButton::clicked, this, [this] { run(optionText(m_choice->value())); });
    connect(m_stop, &QPushButton::clicked, this, [this] {
        m_jobs.cancel();
        setRunning(false, "Stopped");
    });
    connect(&m_jobs, &JobQueue::progressed, this, [this](double fraction) {
        if (m_stop->isEnabled())
            m_status->setText(
                QString::fromStdString(progressText(fraction, static_cast<double>(m_clock.elapsed()) / 1000)));
    });
    connect(&m_jobs, &JobQueue::failed, this, [this](const QString &message) {
        setRunning(false, {});
        if (m_charts->isEmpty())
            m_charts->setPlaceholder("Nothing to show.");
        m_notice->showMessage(Notice::Kind::Bad, "That did not work", message);
        Q_EMIT failed(message);
    });
    for (QComboBox *box : m_axes) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(box, &QComboBox::activated, this, &ExperimentsPage::showSweep);
    }
    setRunning(false, {});
}

QWidget *ExperimentsPage::makeMethodChoice()
{
    std::vector<Method> all = hamiltonMethods();
    std::ranges::copy(yangMethods(), std::back_inserter(all));
    std::vector<std::string> names(all.size());
    std::ranges::transform(all, names.begin(), &Method::name);
    auto *choice = new OptionEditor(OptionSpec::choice("paper-method", "Method of a paper", names, {}), {});
    choice->addHeading("Hamilton: variants and baselines", hamiltonMethods().front().name);
    choice->addHeading("Yang: variants and baselines", yangMethods().front().name);
    QLabel *summary = makeLabel(QString::fromStdString(all.front().summary), "hint", true);
    QPushButton *use = makeButton("Use it on the Fit page");
    connect(choice, &OptionEditor::edited, this, [=] {
        summary->setText(
            QString::fromStdString(std::ranges::find(all, optionText(choice->value()), &Method::name)->summary));
    });
    connect(use, &QPushButton::clicked, this, [=, this] { Q_EMIT methodWanted(optionText(choice->value())); });
    return widgetWith(column({makeLabel("The papers' methods", "title"), choice, summary, use}, 8));
}

QLayout *ExperimentsPage::makeForm()
{
    QLabel *summary = makeLabel({}, "hint", true);
    QPushButton *scores = makeButton("Similarity scores…");
    const auto describe = [=, this] {
        const std::string name = optionText(m_choice->value());
        for (const Experiment &experiment : experiments()) {
            if (experiment.name == name)
                summary->setText(QString::fromStdString(experiment.summary));
        }
        scores->setVisible(name == "yang-table-2");
    };
    connect(m_choice, &OptionEditor::edited, this, describe);
    connect(scores, &QPushButton::clicked, this, [=, this] {
        if (const QString name = QFileDialog::getOpenFileName(this, "Similarity scores"); !name.isEmpty())
            scores->setText(fromPath((m_scores = toPath(name)).filename()).replace('&', "&&"));
    });
    QPushButton *sweep = makeButton("Open a sweep's results…");
    connect(sweep, &QPushButton::clicked, this, [this] {
        if (const QString name = QFileDialog::getOpenFileName(this, "Open a sweep's results", {}, "Results (*.csv)");
            !name.isEmpty())
            openSweep(toPath(name));
    });

    auto *side = column(
        {makeLabel("Experiment", "title"), m_choice, summary, makeLabel("Word vectors, where it needs them", "group"),
         m_data, scores, m_full, makeMethodChoice(), makeLabel("Sweep", "title"),
         makeLabel("alignscope-cli sweep writes a results.csv, which shows here as a heat map.", "hint", true), sweep,
         nullptr},
        8);
    for (const int place : {8, 7})
        side->insertSpacing(place, spacing);
    describe();
    return side;
}

void ExperimentsPage::setRunning(bool running, const QString &status)
{
    m_run->setEnabled(!running);
    m_stop->setEnabled(running);
    m_stop->setVisible(running);
    m_status->setText(status);
}

void ExperimentsPage::run(const std::string &name)
{
    const bool onSample = m_data->currentIndex() == 0;
    if (!onSample && m_session.inputs().files.source.empty()) {
        m_notice->showMessage(Notice::Kind::Bad, "There are no such files yet",
                              "Open a source, a target, pairs and a test on the Fit page first.");
        return;
    }
    m_choice->setValue(name);
    Q_EMIT m_choice->edited();
    m_notice->hide();
    m_sweepControls->hide();
    m_card->setTitle(QString::fromStdString(name));
    m_charts->setPlaceholder("The first result is on its way…");
    m_clock.start();
    m_fold->setOpen(false);
    setRunning(true, "Running…");
    m_jobs.restart([=, this,
                    settings = Lab::Settings{onSample ? sampleFiles() : m_session.inputs().files, onSample, m_scores,
                                             m_full->isChecked()}](const JobQueue::Reply &reply) {
        const auto show = [&](const std::vector<Chart> &charts) {
            reply([this, charts] { m_charts->setCharts(charts); });
        };
        const auto warn = [&](const std::vector<std::string> &warnings) {
            if (!warnings.empty())
                reply([this, warnings] {
                    m_notice->showMessage(Notice::Kind::Warning, "Opened, with warnings",
                                          plainText(join(warnings, "; ")));
                });
        };
        show(reproduce(name, settings, {show, warn}));
        reply([this] {
            setRunning(
                false,
                QString::fromStdString("Done in " + durationText(static_cast<double>(m_clock.elapsed()) / 1000)));
        });
    });
}

void ExperimentsPage::openSweep(const Path &path)
{
    if (m_stop->isEnabled()) {
        m_notice->showMessage(Notice::Kind::Warning, "An experiment is running",
                              "Stop it, or wait for it, before you open a sweep.");
        return;
    }
    setRunning(false, {});
    m_notice->hide();
    m_jobs.restart([=, this](const JobQueue::Reply &reply) {
        reply([=, this, results = readSweepResults(path)] {
            m_sweep = results;
            for (QComboBox *box : m_axes) {
                box->clear();
                for (const std::string &name : box == m_axes[2] ? results.scores : results.options)
                    box->addItem(plainText(name));
            }
            m_axes[1]->addItem("nothing");
            m_axes[1]->setCurrentIndex(1);
            m_sweepControls->show();
            m_card->setTitle(QString::fromStdString("Sweep: " + counted(std::ssize(results.runs), "run")));
            showSweep();
        });
    });
}

void ExperimentsPage::showSweep()
{
    const int down = m_axes[1]->currentIndex();
    const QString failure = failureOf([&] {
        m_charts->setCharts({heatMap(m_sweep, m_sweep.options[m_axes[0]->currentIndex()],
                                     down < std::ssize(m_sweep.options) ? m_sweep.options[down] : "",
                                     m_sweep.scores[m_axes[2]->currentIndex()])});
    });
    if (!failure.isEmpty())
        m_charts->setPlaceholder(failure);
}

} // namespace alignscope

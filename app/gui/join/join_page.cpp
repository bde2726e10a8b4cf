#include "app/gui/join/join_page.h"

#include "app/gui/align/preview_controller.h"
#include "app/gui/jobs/exporter.h"
#include "app/gui/join/join_sheets.h"
#include "core/data/text.h"
#include "core/io/stored/joined_map_file.h"
#include "core/report/join_report.h"
#include "core/workflow/aligned_file.h"
#include "core/workflow/join_tables.h"
#include "core/workflow/joining.h"
#include "widgets/common/builders.h"
#include "widgets/common/paths.h"
#include "widgets/common/setup_fold.h"
#include "widgets/common/tabbed_card.h"
#include "widgets/common/user_text.h"
#include "widgets/common/verdict_notice.h"
#include "widgets/forms/file_filters.h"
#include "widgets/forms/join_form.h"
#include "widgets/plots/curve_plot.h"
#include "widgets/plots/link_plot.h"
#include "widgets/plots/parts_plot.h"
#include "widgets/plots/theme.h"
#include "widgets/tables/sheet_view.h"

#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>
#include <utility>

namespace alignscope {

JoinPage::JoinPage(JobPool &pool, Exporter &exporter, bool persistent, QWidget *parent)
    : QWidget(parent), m_pool(pool), m_exporter(exporter), m_session(pool, persistent), m_spaces(m_session, pool),
      m_form(new JoinForm), m_fold(new SetupFold(column({makeLabel("Parts", "title"), m_form, nullptr}, 8))),
      m_start(makeButton("Start", "play", "primary")), m_stop(makeButton("Stop", "stop")),
      m_export(makeButton("Export", "export", "menu")), m_status(makeLabel({}, "lead")), m_notice(new Notice(true)),
      m_verdict(new VerdictNotice), m_colours(makeChoice("Colour the rows by", {})), m_before(new PartsPlot),
      m_after(new PartsPlot), m_curve(new CurvePlot(CurvePlot::Scale::Separate)),
      m_table(new SheetView("Table of the join")), m_preview(new SheetView("Some of the rows")),
      m_beforeCard(new Card("Before", m_before)), m_afterCard(new Card("After", m_after)),
      m_atlasCard(new Card("Atlas", m_spaces.atlas())),
      m_previewCard(new Card("Click the name of the column that holds the batches", m_preview)),
      m_tables(new TabbedCard), m_plots(new TabbedCard), m_findings(new QWidget)
{
    m_start->setObjectName("Start the join");
    m_stop->setObjectName("Stop the join");
    m_notice->setObjectName("notice of the join");
    m_verdict->setObjectName("verdict of the join");
    m_after->setObjectName("rows after the join");
    layOut();
    addExports();
    connectForm();
    connectSession();
    m_exporter.connectExportMenus(this);
    m_glide.setStartValue(0.0);
    m_glide.setEndValue(1.0);
    m_glide.setDuration(90);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant &along) {
        if (m_frames.size() > 1)
            m_after->setPoints(m_frames[0] + along.toFloat() * (m_frames[1] - m_frames[0]));
    });
    connect(&m_glide, &QVariantAnimation::finished, this, [this] {
        m_frames.pop_front();
        glideOn();
    });
    showPicture();
    showState();
}

void JoinPage::layOut()
{
    auto *pictures = row({m_beforeCard, m_afterCard, m_atlasCard, m_previewCard}, cardGap);
    for (int place = 0; place < pictures->count(); ++place)
        pictures->setStretch(place, 1);
    m_tables->addView("Parts", m_table);
    m_tables->addView("A row in every part", m_spaces.matches());
    m_plots->addView("Links", m_spaces.links());
    m_plots->addView("Training", m_curve);
    auto *findings = column({m_verdict, m_tables, m_plots}, cardGap);
    findings->setStretchFactor(m_tables, 1);
    findings->setStretchFactor(m_plots, 1);
    m_findings->setLayout(findings);
    connect(m_fold, &SetupFold::crowdingChanged, this, &JoinPage::offerCards);
    connect(&m_spaces, &SpacesView::rowFollowed, this, [this] { m_tables->chooseView(m_spaces.matches()); });

    m_colours->setMinimumWidth(140);
    m_colourChoice = widgetWith(row({makeLabel("Colour", "hint"), m_colours}, 4));
    m_start->setShortcut(Qt::Key_F5);
    m_stop->setShortcut(Qt::Key_F8);
    setLayout(makePageLayout(
        makePageBar(m_fold->button(), {m_start, m_stop}, m_status, widgetWith(row({m_colourChoice, m_export}))),
        m_notice, widgetWith(row({m_fold, widgetWith(besideAnswer(widgetWith(pictures), m_findings))}, 0))));
}

void JoinPage::addExports()
{
    m_export->setObjectName("Export the join");
    auto *menu = new QMenu(m_export);
    m_export->setMenu(menu);
    const auto add = [&](const QString &title, const std::function<QString()> &name, const QString &filter,
                         const std::function<void(const Path &)> &save) {
        menu->addAction(title + "…", this, [=, this] {
            if (const Path path = m_exporter.askPath(title, name(), filter); !path.empty())
                save(path);
        });
    };
    const auto likeTheInput = [this] {
        const std::string own = extensionOf(m_session.files().paths.front());
        const bool kept =
            m_session.sets().size() == 1 && (own == ".h5ad" || own == ".parquet" || own == ".jsonl" || own == ".tsv");
        return plainText("aligned" + (kept ? own : ".csv"));
    };
    add("Aligned data", likeTheInput, "Tables and arrays (*.csv *.tsv *.parquet *.jsonl *.h5ad *.npy)",
        [this](const Path &path) { saveAligned(path); });
    connect(m_verdict, &VerdictNotice::exportWanted, menu->actions().constFirst(), &QAction::trigger);
    add(
        "Map, for new rows", [] { return "joined.safetensors"; }, "Maps (*.safetensors)",
        [this](const Path &path) { saveMap(path); });
    for (const bool withLabels : {true, false}) {
        add(
            withLabels ? "Report" : "Report without labels", [] { return "report.html"; }, filters::pageToSave,
            [=, this](const Path &path) { saveReport(path, withLabels); });
    }
    add(
        "Table of the parts", [] { return "parts.csv"; }, filters::tableToSave,
        [this](const Path &path) {
            m_exporter.saveFile(path, m_session.files().all(),
                                [path, result = m_session.result()] { writeTable(path, partsTable(*result)); });
        });
}

void JoinPage::connectForm()
{
    connect(m_start, &QPushButton::clicked, this, &JoinPage::start);
    connect(m_stop, &QPushButton::clicked, &m_session, &JoinSession::stop);
    connect(m_form, &JoinForm::filesWanted, this, [this] {
        JoinFiles files;
        for (const QString &name : QFileDialog::getOpenFileNames(this, "Open the parts", {}, filters::vectorsToOpen))
            files.paths.push_back(toPath(name));
        if (!files.paths.empty())
            open(files);
    });
    connect(m_form, &JoinForm::readingWanted, this, [this] { chooseReading(m_session.files()); });
    connect(m_form, &JoinForm::batchesChanged, this, [this] {
        m_session.setPairs(m_form->pairs());
        m_session.divide(m_form->settings());
    });
    connect(m_preview->horizontalHeader(), &QHeaderView::sectionClicked, this, [this](int section) {
        if (m_session.result() || m_session.isRunning() || m_session.sets().size() != 1 || section == 0)
            return;
        JoinSettings settings = m_form->settings();
        settings.by = m_session.sets().front()->columns().at(section - 1).name();
        m_form->setSettings(settings);
        m_session.divide(settings);
    });
    connect(m_colours, &QComboBox::currentIndexChanged, this, &JoinPage::showColours);
}

void JoinPage::connectSession()
{
    connect(&m_session, &JoinSession::opened, this, &JoinPage::showFiles);
    connect(&m_session, &JoinSession::divided, this, &JoinPage::showPicture);
    connect(&m_session, &JoinSession::restored, this, [this] {
        const JoinSession::View view = m_session.view();
        showFiles();
        m_fold->setOpen(false);
        m_form->setSettings(m_session.result()->settings);
        colourBy(view.contains("colours") ? view.at("colours") : "");
    });
    for (const auto signal :
         {&JoinSession::opened, &JoinSession::divided, &JoinSession::finished, &JoinSession::restored})
        connect(&m_session, signal, this, &JoinPage::showState);
    connect(&m_session, &JoinSession::stepped, this, [this](const StepReport &report) {
        m_curve->showCurves(m_session.log().training, m_session.log());
        m_status->setText(plainText(report.stage + ": " + progressText(report.progress, m_session.log().end.seconds)));
        if (report.candidates)
            m_verdict->showCandidates(*report.candidates);
    });
    connect(&m_session, &JoinSession::moved, this, [this](const Matrix &places) {
        m_frames.push_back(places);
        m_beforeCard->setTitle("Before, with the moves");
        m_before->setArrows(m_session.picture()->arrowsTo(places));
        if (m_glide.state() != QAbstractAnimation::Running)
            glideOn();
    });
    connect(&m_session, &JoinSession::failed, this, &JoinPage::showFailure);
    connect(&m_spaces, &SpacesView::failed, this, &JoinPage::showFailure);
}

void JoinPage::open(const JoinFiles &files, const std::optional<JoinSettings> &settings, bool starts)
{
    m_tried = files;
    m_notice->hide();
    m_status->setText("Reading…");
    m_session.open(files, [=, this] {
        m_tried = {};
        m_fold->setOpen(!starts);
        if (settings)
            m_form->setSettings(*settings);
        if (starts)
            start();
        else
            m_session.divide(m_form->settings());
    });
}

void JoinPage::chooseReading(const JoinFiles &files)
{
    openPreview(*this, m_pool, files.paths.front(), files.reading,
                [this, files](const ReadOptions &options) { open({files.paths, options, files.pairs}); });
}

void JoinPage::start()
{
    if (m_session.sets().empty() || m_session.isRunning())
        return;
    m_notice->hide();
    m_fold->setOpen(false);
    m_session.start(m_form->settings());
    showState();
}

void JoinPage::colourBy(const std::string &column)
{
    m_colours->setCurrentIndex(std::max(0, m_colours->findData(QByteArray::fromStdString(column))));
}

void JoinPage::saveAligned(const Path &path)
{
    m_exporter.saveFile(path, m_session.files().all(),
                        [path, files = m_session.files(), picture = m_session.picture(), result = m_session.result()] {
                            checkAlignedOutput(path, files.paths.size(), files.all());
                            writeAligned(path, files, picture->parts(), *result);
                        });
}

void JoinPage::saveMap(const Path &path)
{
    m_exporter.saveFile(path, m_session.files().all(),
                        [path, result = m_session.result()] { writeJoinedMap(path, *result); });
}

void JoinPage::saveReport(const Path &path, bool withLabels)
{
    m_exporter.saveFile(path, m_session.files().all(),
                        [path, withLabels, files = m_session.files(), picture = m_session.picture(),
                         result = m_session.result(), log = m_session.log()] {
                            HtmlReport report = joinReport(picture->parts(), *result, log, withLabels);
                            report.command = repeatCommand(files, result->settings);
                            writeFile(path, reportHtml(report));
                        });
}

bool JoinPage::isBusy() const
{
    return m_session.isBusy() || m_spaces.isBusy() || m_frames.size() > 1;
}

void JoinPage::showFiles()
{
    const std::vector<EmbeddingSetPtr> &sets = m_session.sets();
    m_form->showFiles(m_session.files(), sets);
    {
        const QSignalBlocker quiet(m_colours);
        m_colours->clear();
        m_colours->addItem("Part", QByteArray());
        for (const Column &column : sets.front()->columns()) {
            if (std::ranges::all_of(sets,
                                    [&](const EmbeddingSetPtr &set) { return set->column(column.name()) != nullptr; }))
                m_colours->addItem(plainText(column.name()), QByteArray::fromStdString(column.name()));
        }
        if (m_session.view().contains("colours"))
            colourBy(m_session.view().at("colours"));
    }
    QStringList warnings;
    for (const EmbeddingSetPtr &set : sets) {
        for (const std::string &warning : set->warnings())
            warnings.append(plainText(warning));
    }
    if (!warnings.isEmpty())
        m_notice->showMessage(Notice::Kind::Warning, "Opened, with warnings", warnings.mid(0, 5).join('\n'));
    showPicture();
}

void JoinPage::showPicture()
{
    m_glide.stop();
    m_frames.clear();
    m_curve->clear();
    const auto &picture = m_session.picture();
    const bool apart = picture && picture->isApart();
    m_tables->chooseView(m_table);
    m_tables->offerView(m_spaces.matches(), apart);
    m_plots->chooseView(apart ? static_cast<QWidget *>(m_spaces.links()) : m_curve);
    m_plots->offerView(m_spaces.links(), apart);
    m_beforeCard->setTitle(picture ? "Before" : "");
    m_before->setArrows({});
    m_after->setPlaceholder("The corrected rows appear here.");
    if (!picture) {
        m_before->setPlaceholder("How do I get these batches or spaces into one?\nOpen a table of batches or a file "
                                 "for each part, or drop them here.");
        return;
    }
    m_form->showParts(picture->parts());
    showColours();
    if (apart)
        return;
    m_frames = {picture->before()};
    m_before->frame(picture->before());
    m_after->frame(picture->before());
    m_before->setPoints(picture->before());
}

void JoinPage::showColours()
{
    if (!m_session.picture())
        return;
    const std::string column = m_colours->currentData().toByteArray().toStdString();
    const Grouping groups = m_session.picture()->grouping(column, std::ssize(theme::categories));
    m_before->setGroups(groups);
    m_after->setGroups(groups);
    m_spaces.atlas()->setGroups(groups);
    m_session.setView({{"colours", column}});
}

void JoinPage::glideOn()
{
    if (m_frames.size() > 1)
        m_glide.start();
    else if (!m_frames.empty())
        m_after->setPoints(m_frames.front());
}

/// A card with nothing to show is not there.
void JoinPage::offerCards()
{
    const auto &picture = m_session.picture();
    const bool apart = picture && picture->isApart();
    const bool hasWork = m_session.result() || m_session.isRunning();
    const bool needsColumn = !hasWork && m_session.sets().size() == 1 && picture && picture->parts().all.size() < 2;
    m_beforeCard->setHidden(apart);
    m_afterCard->setVisible(!apart && hasWork);
    m_atlasCard->setVisible(apart);
    m_previewCard->setVisible(needsColumn);
    m_tables->setVisible(m_session.result() != nullptr);
    m_plots->offerView(m_curve, m_session.isRunning() || !m_session.log().training.empty());
    m_plots->setVisible(apart || m_session.isRunning() || !m_session.log().training.empty());
    m_findings->setVisible(hasWork && !m_fold->crowds());
}

void JoinPage::showState()
{
    const auto &picture = m_session.picture();
    const bool hasData = !m_session.sets().empty();
    const bool running = m_session.isRunning();
    m_start->setEnabled(hasData && !running);
    m_stop->setVisible(running);
    m_form->setEnabled(!running);
    m_colourChoice->setVisible(hasData);
    m_export->setEnabled(m_session.result() != nullptr);
    offerCards();
    if (running) {
        m_status->setText("Starting…");
        if (picture && picture->isApart())
            m_verdict->showWork("Linking the parts",
                                "Each link is a fit between two of them. Those that hold make one space.");
        else
            m_verdict->showCandidates({});
    } else if (m_session.result()) {
        showResult();
    } else {
        m_status->setText(!hasData                                         ? "No data yet"
                              : picture && picture->parts().all.size() > 1 ? "Ready to join"
                                                                           : "Choose the column of batches");
        if (hasData)
            m_preview->setSheet(std::make_shared<const Sheet>(previewSheet(*m_session.sets().front())));
    }
}

void JoinPage::showResult()
{
    const JoinResult &result = *m_session.result();
    Verdict verdict = result.verdict;
    if (result.check)
        verdict.reason += ' ' + checkText(*result.check);
    m_verdict->showVerdict(&verdict);
    m_status->setText(
        plainText((result.stopped ? "Stopped after " : "Done in ") + durationText(m_session.log().end.seconds)));
    m_curve->showCurves(m_session.log().training, m_session.log());
    m_table->setSheet(std::make_shared<const Sheet>(partsSheet(result)));
    if (!result.warnings.empty())
        m_notice->showMessage(Notice::Kind::Warning, "The join has warnings", plainText(join(result.warnings, ". ")));
}

void JoinPage::showFailure(const QString &heading, const QString &message)
{
    showState();
    if (!m_session.result())
        m_fold->setOpen(true);
    m_notice->showMessage(Notice::Kind::Bad, heading, message);
    if (const JoinFiles tried = std::exchange(m_tried, {}); !tried.paths.empty())
        m_notice->addButton("Preview the file…", [this, tried] { chooseReading(tried); });
    Q_EMIT failed(message);
}

} // namespace alignscope

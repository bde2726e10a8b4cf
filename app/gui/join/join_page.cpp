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
#include "widgets/common/card.h"
#include "widgets/common/notice.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"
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
      m_form(new JoinForm), m_start(makeButton("Start", "play", "primary")), m_stop(makeButton("Stop", "stop")),
      m_export(makeButton("Export", "export")), m_status(makeLabel({}, "lead")), m_notice(new Notice(true)),
      m_verdict(new Notice(false)), m_colours(makeChoice("Colour the rows by", {})), m_before(new PartsPlot),
      m_after(new PartsPlot), m_curve(new CurvePlot(CurvePlot::Scale::Separate)),
      m_table(new SheetView("Table of the join")), m_tableCard(new Card("Batches", m_table))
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
    auto *curve = new Card("Training", m_curve);
    curve->setMinimumHeight(170);
    auto *side = column({m_form, nullptr});
    QWidget *form = makeSideBar(side);
    form->setStyleSheet("QScrollArea { border: none; }");
    auto *left = column({new Card("Data", form), curve}, 8);
    left->setStretch(0, 2);
    left->setStretch(1, 1);
    QWidget *setup = widgetWith(left);
    setup->setFixedWidth(form->width() + spacing);

    m_ofBatches = widgetWith(row({new Card("Before, with the moves", m_before), new Card("After", m_after)}, 8));
    QWidget *beside = widgetWith(
        column({new Card("Links", m_spaces.links()), new Card("A row in every part", m_spaces.matches())}, 8));
    beside->setFixedWidth(340);
    m_ofSpaces = widgetWith(row({new Card("Atlas", m_spaces.atlas()), beside}, 8));
    auto *pictures = column({m_ofBatches, m_ofSpaces, m_verdict, m_tableCard}, 8);
    pictures->setStretch(0, 5);
    pictures->setStretch(1, 5);
    pictures->setStretch(3, 2);
    m_tableCard->setMinimumHeight(150);
    auto *body = row({setup, widgetWith(pictures)}, 8);
    body->setStretch(1, 1);
    auto *top = row({m_start, m_stop, m_status, makeLabel("Colour by", "lead"), m_colours, m_export}, 8);
    top->setStretch(2, 1);
    m_colours->setMinimumWidth(140);
    auto *layout = column({widgetWith(top), m_notice, widgetWith(body)}, 8);
    layout->setStretch(2, 1);
    layout->setContentsMargins(8, 8, 8, 8);
    setLayout(layout);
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
    connect(m_table->horizontalHeader(), &QHeaderView::sectionClicked, this, [this](int section) {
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
            m_verdict->showMessage(Notice::Kind::Plain, "Trying candidates",
                                   QString::fromStdString(candidatesText(*report.candidates, 1)));
    });
    connect(&m_session, &JoinSession::moved, this, [this](const Matrix &places) {
        m_frames.push_back(places);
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
    m_curve->setPlaceholder(
        m_session.isRunning() || m_session.result() ? "" : "How well the parts fit each other, as they train.");
    const auto &picture = m_session.picture();
    m_ofSpaces->setVisible(picture && picture->isApart());
    m_ofBatches->setHidden(picture && picture->isApart());
    m_before->setArrows({});
    m_after->setPlaceholder(picture ? "Press Start to bring the batches together." : "The corrected rows appear here.");
    if (!picture) {
        m_before->setPlaceholder("Open a table, or drop it here.");
        return;
    }
    m_form->showParts(picture->parts());
    showColours();
    if (picture->isApart())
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

void JoinPage::showState()
{
    const auto &result = m_session.result();
    const bool hasData = !m_session.sets().empty();
    const bool running = m_session.isRunning();
    m_start->setEnabled(hasData && !running);
    m_stop->setEnabled(running);
    m_form->setEnabled(!running);
    m_colours->setEnabled(hasData);
    m_export->setEnabled(result != nullptr);
    m_verdict->setVisible(result || running);
    m_tableCard->setVisible(result || m_session.sets().size() == 1);
    if (running) {
        m_status->setText("Starting…");
        if (m_session.picture() && m_session.picture()->isApart())
            m_verdict->showMessage(Notice::Kind::Plain, "Linking the parts",
                                   "Each link is a fit between two of them. Those that hold make one space.");
        else
            m_verdict->showMessage(Notice::Kind::Plain, "Trying candidates",
                                   "Doing nothing, a shift and a smooth field, on rows that are left out.");
    } else if (!result) {
        m_status->setText(!hasData ? "No data yet"
                              : m_session.picture() && m_session.picture()->parts().all.size() > 1
                              ? "Ready to join"
                              : "Choose the column of batches");
    }
    if (!result) {
        m_tableCard->setTitle("Some of the rows. Click a column's name to make it the batches");
        if (hasData)
            m_table->setSheet(std::make_shared<const Sheet>(previewSheet(*m_session.sets().front())));
        return;
    }
    const Verdict &verdict = result->verdict;
    std::string text = verdict.reason + ' ' + verdict.advice;
    if (result->check)
        text += ' ' + checkText(*result->check);
    const std::array kinds{Notice::Kind::Good, Notice::Kind::Warning, Notice::Kind::Bad};
    m_verdict->showMessage(kinds.at(static_cast<size_t>(verdict.outcome)), plainText("Verdict: " + verdict.name()),
                           plainText(text).simplified());
    m_status->setText(
        plainText((result->stopped ? "Stopped after " : "Done in ") + durationText(m_session.log().end.seconds)));
    m_curve->showCurves(m_session.log().training, m_session.log());
    m_tableCard->setTitle("Parts");
    m_table->setSheet(std::make_shared<const Sheet>(partsSheet(*result)));
    if (!result->warnings.empty())
        m_notice->showMessage(Notice::Kind::Warning, "The join has warnings", plainText(join(result->warnings, ". ")));
}

void JoinPage::showFailure(const QString &heading, const QString &message)
{
    showState();
    m_notice->showMessage(Notice::Kind::Bad, heading, message);
    if (const JoinFiles tried = std::exchange(m_tried, {}); !tried.paths.empty())
        m_notice->addButton("Preview the file…", [this, tried] { chooseReading(tried); });
    Q_EMIT failed(message);
}

} // namespace alignscope

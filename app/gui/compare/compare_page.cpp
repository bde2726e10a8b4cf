#include "app/gui/compare/compare_page.h"

#include "app/gui/align/preview_controller.h"
#include "app/gui/compare/difference_picture.h"
#include "app/gui/compare/sample_form.h"
#include "app/gui/jobs/exporter.h"
#include "core/analysis/compare/findings.h"
#include "core/report/comparison_report.h"
#include "widgets/clouds/cloud_view.h"
#include "widgets/common/builders.h"
#include "widgets/common/column_names.h"
#include "widgets/common/notice.h"
#include "widgets/common/setup_fold.h"
#include "widgets/common/tabbed_card.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/file_filters.h"
#include "widgets/forms/option_form.h"
#include "widgets/plots/chart_plot.h"
#include "widgets/tables/sheet_view.h"

#include <QComboBox>
#include <QMenu>

namespace alignscope {
namespace {

constexpr const char *invitationToCompare =
    "Do these two sets differ, and where?\nAdd the files, or drop them here. It needs no training.";

/// A key's tags are its region's number.
Sheet regionSheet(const SampleComparison &comparison, size_t which)
{
    using Format = Sheet::Format;
    Sheet sheet{regionTable(comparison, which), {Format::Text, Format::Whole, Format::Whole, Format::Thousandths}};
    // A long name would crowd the numbers out, and the atlas's legend says which set is which.
    constexpr size_t longestHeader = 10;
    const auto [first, second] = comparison.sides(which);
    const bool namesFit = std::max(first->name.size(), second->name.size()) <= longestHeader;
    sheet.table.header[1] = namesFit ? displayText(first->name) : sideTitle(Side::Source);
    sheet.table.header[2] = namesFit ? displayText(second->name) : sideTitle(Side::Target);
    while (sheet.formats.size() < sheet.table.header.size()) {
        sheet.foldable.insert(sheet.foldable.begin(), static_cast<int>(sheet.formats.size()));
        sheet.formats.push_back(Format::Text);
    }
    for (int region = 0; region < std::ssize(sheet.table.rows); ++region)
        sheet.keys.push_back({.tags = region});
    return sheet;
}

} // namespace

ComparePage::ComparePage(JobPool &pool, Exporter &exporter, QWidget *parent)
    : QWidget(parent), m_pool(pool), m_exporter(exporter), m_form(new SampleForm), m_options(new OptionForm),
      m_fold(new SetupFold(column({makeLabel("Sets", "title"), m_form, m_options, nullptr}, 8))),
      m_start(makeButton("Start", "play", "primary")), m_stop(makeButton("Stop", "stop")),
      m_export(makeButton("Export", "export", "menu")), m_status(makeLabel({}, "lead")), m_notice(new Notice(true)),
      m_answer(new Notice(false)), m_shown(makeChoice("Set shown", {})), m_atlasNote(makeEmptyNote()),
      m_view(new CloudView), m_atlasCard(new Card("Atlas", m_atlasNote)), m_regions(new SheetView("Changed regions")),
      m_permutations(new ChartPlot), m_effects(new ChartPlot),
      m_regionsCard(new Card("Rows in the regions that differ", m_regions)), m_plots(new TabbedCard),
      m_findings(new QWidget), m_comparing(pool, Lane::Run), m_drawing(pool, Lane::Analysis),
      m_listing(pool, Lane::Files)
{
    layOut();
    addExports();
    connectForm();
    exporter.connectExportMenus(this);

    connect(m_start, &QPushButton::clicked, this, &ComparePage::start);
    connect(m_stop, &QPushButton::clicked, this, [this] {
        m_comparing.cancel();
        setRunning(false, "Stopped");
    });
    connect(&m_comparing, &JobQueue::progressed, this, [this](double fraction) {
        if (m_stop->isEnabled())
            m_status->setText(
                QString::fromStdString(progressText(fraction, static_cast<double>(m_clock.elapsed()) / 1000)));
    });
    connect(&m_comparing, &JobQueue::failed, this, &ComparePage::fail);
    connect(&m_drawing, &JobQueue::failed, m_atlasNote, &QLabel::setText);
    connect(m_shown, &QComboBox::activated, this, &ComparePage::showDifference);
    connect(m_regions->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ComparePage::showChosenRegion);
    connect(m_view, &CloudView::picked, this, [this](const SelectionPtr &picked) {
        m_regions->clearSelection();
        m_view->edit().selection = picked;
    });
    setRunning(false);
}

void ComparePage::layOut()
{
    m_options->addAll(describeOptions<CompareSettings>());
    m_answer->setObjectName("answer");
    m_view->setObjectName("comparison atlas");
    m_atlasCard->addContent(m_view);
    m_atlasCard->addToHeader(m_shown);
    m_shown->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_shown->hide();
    m_plots->addView("Against chance", m_permutations);
    m_plots->addView("All sets", m_effects);

    auto *findings = column({m_answer, m_regionsCard, m_plots}, cardGap);
    findings->setStretchFactor(m_regionsCard, 1);
    findings->setStretchFactor(m_plots, 1);
    m_findings->setLayout(findings);
    m_findings->hide();
    connect(m_fold, &SetupFold::crowdingChanged, this, &ComparePage::showFindings);
    QWidget *results = widgetWith(besideAnswer(m_atlasCard, m_findings));
    m_start->setShortcut(Qt::Key_F5);
    m_stop->setShortcut(Qt::Key_F8);
    setLayout(makePageLayout(makePageBar(m_fold->button(), {m_start, m_stop}, m_status, m_export), m_notice,
                             widgetWith(row({m_fold, results}, 0))));
}

void ComparePage::connectForm()
{
    connect(m_form, &SampleForm::edited, this, [this] {
        m_start->setEnabled(m_form->isComplete() && !m_stop->isEnabled());
        listColumns();
    });
    connect(m_form, &SampleForm::readingWanted, this, [this] {
        SampleFiles files = m_form->files();
        openPreview(*this, m_pool, files.vectors.front(), files.reading.source,
                    [this, files](const ReadOptions &options) mutable {
                        // A file of labels or of metadata belongs to the first set alone.
                        files.reading = {options, options};
                        files.reading.target.labels.clear();
                        files.reading.target.metadata.clear();
                        m_listedFile.clear();
                        m_form->setFiles(files);
                    });
    });
}

void ComparePage::listColumns()
{
    const SampleFiles files = m_form->files();
    const Path file = files.vectors.size() == 1 ? files.vectors.front() : Path();
    // A pipe can be read only once.
    if (std::error_code ignored;
        std::exchange(m_listedFile, file) == file || !std::filesystem::is_regular_file(file, ignored))
        return;
    m_form->offerColumns({});
    // If the file cannot be read, comparing it will say why.
    m_listing.restart([this, file, reading = files.reading.source](const JobQueue::Reply &reply) mutable {
        reading.maxRows = 100;
        reply([this, names = columnNames(*loadEmbeddings(file, reading))] { m_form->offerColumns(names); });
    });
}

void ComparePage::addExports()
{
    auto *menu = new QMenu(m_export);
    m_export->setMenu(menu);
    m_export->setEnabled(false);
    for (const bool withLabels : {true, false}) {
        menu->addAction(withLabels ? "Report…" : "Report without labels…", this, [=, this] {
            if (const Path path = m_exporter.askPath("Report", "report.html", filters::pageToSave); !path.empty())
                saveReport(path, withLabels);
        });
    }
    menu->addAction("Each row's score…", this, [this] {
        if (const Path path = m_exporter.askPath("Each row's score", "scores.csv", filters::tableToSave); !path.empty())
            m_exporter.saveTable([comparison = m_comparison] { return scoreTable(*comparison); }, path);
    });
}

void ComparePage::saveReport(const Path &path, bool withLabels)
{
    m_exporter.saveFile(path, {}, [path, withLabels, files = m_files, comparison = m_comparison] {
        HtmlReport report = comparisonReport(*comparison, withLabels);
        report.command = repeatCommand(files, comparison->settings);
        writeFile(path, reportHtml(report));
    });
}

void ComparePage::compare(const SampleFiles &files)
{
    m_form->setFiles(files);
    m_fold->setOpen(true);
    if (m_form->isComplete())
        start();
}

void ComparePage::takeFiles(const std::vector<Path> &paths)
{
    // Several at once are a question of their own.
    paths.size() > 1 ? m_form->setFiles({paths}) : m_form->addFiles(paths);
    m_fold->setOpen(true);
    if (m_form->isComplete())
        start();
}

void ComparePage::start()
{
    if (const QString problem = m_options->problem(); !problem.isEmpty()) {
        fail(problem);
        return;
    }
    m_notice->hide();
    m_fold->setOpen(false);
    if (!m_comparison)
        m_atlasNote->setText("Comparing…");
    setRunning(true, "Reading…");
    m_clock.start();
    m_comparing.restart([this, files = m_form->files(), given = m_options->changes()](const JobQueue::Reply &reply) {
        const auto settings = settingsFrom<CompareSettings>({describeOptions<CompareSettings>(), given, "compare"});
        QStringList warnings;
        std::vector<Sample> samples = loadSamples(files, [&](const std::vector<std::string> &more) {
            std::ranges::transform(more, std::back_inserter(warnings), plainText);
        });
        reply([this] { m_clock.start(); });
        reply([=, this,
               comparison = std::make_shared<const SampleComparison>(compareSamples(std::move(samples), settings))] {
            if (!warnings.isEmpty())
                m_notice->showMessage(Notice::Kind::Warning, "Read, with warnings", warnings.join('\n'));
            showComparison(files, comparison);
        });
    });
}

void ComparePage::setRunning(bool running, const QString &status)
{
    m_start->setEnabled(!running && m_form->isComplete());
    m_stop->setEnabled(running);
    m_stop->setVisible(running);
    if (!running && !m_comparison)
        m_atlasNote->setText(invitationToCompare);
    m_status->setText(status);
}

void ComparePage::fail(const QString &message)
{
    m_comparing.cancel();
    setRunning(false);
    m_fold->setOpen(true);
    m_notice->showMessage(Notice::Kind::Bad, "The sets were not compared", message);
    Q_EMIT failed(message);
}

void ComparePage::showComparison(const SampleFiles &files, const std::shared_ptr<const SampleComparison> &comparison)
{
    m_files = files;
    // The earlier vectors are freed in a job.
    m_comparing.enqueue(
        [earlier = std::exchange(m_comparison, comparison)](const JobQueue::Reply &) mutable { earlier.reset(); });
    m_exporter.protect(files.all(), this);
    setRunning(false);
    m_export->setEnabled(true);
    m_shown->clear();
    for (size_t i = 0; i < comparison->differences.size(); ++i)
        m_shown->addItem(cellText(comparison->sides(i).source->name).left(30) + " against "
                         + cellText(comparison->sides(i).target->name).left(30));
    m_shown->setCurrentIndex(static_cast<int>(comparison->clearest()));
    m_shown->setVisible(m_shown->count() > 1);
    showFindings();
    m_plots->chooseView(m_permutations);
    m_plots->offerView(m_effects, m_shown->count() > 1);
    m_effects->setChart(effectChart(*comparison));
    showDifference(comparison->clearest());
}

void ComparePage::showFindings()
{
    m_findings->setVisible(m_comparison && !m_fold->crowds());
}

void ComparePage::showDifference(size_t which)
{
    const Difference &difference = m_comparison->differences[which];
    const Answer answer = answerOf(*m_comparison, which);
    m_answer->showMessage(difference.different ? Notice::Kind::Warning : Notice::Kind::Good, plainText(answer.headline),
                          plainText(join(answer.sentences, " ")));
    m_permutations->setChart(permutationChart(difference));
    m_pointsOfRegion.clear();
    m_regionsCard->setHidden(difference.regions.empty());
    m_regions->setSheet(std::make_shared<const Sheet>(regionSheet(*m_comparison, which)));
    m_atlasNote->setText("Laying out…");
    m_atlasCard->showContent(m_atlasNote);
    m_drawing.restart([this, which, comparison = m_comparison](const JobQueue::Reply &reply) {
        reply([this, picture = pictureOf(*comparison, which)] { showPicture(picture); });
    });
}

void ComparePage::showPicture(const DifferencePicture &picture)
{
    CloudScene &scene = m_view->edit();
    scene.camera = emptyAtlasScene().camera;
    scene.data = picture.data;
    scene.before = scene.after = picture.frame;
    scene.colouring = std::make_shared<const Colouring>(colourBySide(picture.data->problem));
    scene.hiddenEntries.clear();
    scene.atlas = picture.marks;
    scene.labelled = picture.data->problem.source->holdsWords();
    scene.caption = picture.caption;
    m_pointsOfRegion = picture.regions;
    showChosenRegion();
    m_atlasCard->showContent(m_view);
}

void ComparePage::showChosenRegion()
{
    const std::vector<Sheet::Key> keys = m_regions->chosenKeys();
    m_view->edit().selection =
        keys.empty() || m_pointsOfRegion.empty() ? nullptr : m_pointsOfRegion.at(keys.front().tags);
}

} // namespace alignscope

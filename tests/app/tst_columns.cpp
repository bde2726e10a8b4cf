#include "app/gui/align/align_page.h"
#include "app/gui/join/join_page.h"
#include "core/io/stored/map_file.h"
#include "core/io/vectors/safetensors.h"
#include "core/io/vectors/vector_files.h"
#include "core/retrieve/spaces.h"
#include "core/workflow/joining.h"
#include "tests/support/gui.h"
#include "tests/support/shell.h"
#include "widgets/common/notice.h"
#include "widgets/forms/aligned_data_dialog.h"
#include "widgets/forms/files_form.h"
#include "widgets/forms/method_panel.h"
#include "widgets/forms/preview_dialog.h"
#include "widgets/modes/modes_view.h"
#include "widgets/plots/bin_plot.h"
#include "widgets/tables/sheet_view.h"
#include "widgets/tables/transfer_view.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTextDocument>
#include <QTreeWidget>
#include <QXmlStreamReader>

using namespace alignscope;
using namespace alignscope::test;

namespace {

constexpr int patience = 120'000;
constexpr const char *markup = "=<b>R&D</b>";

/// Rows 0, 3, 6, … are of kind "even", the next "odd", and the others have markup for a kind.
std::string kindOf(Index row)
{
    return std::array{"even", "odd", markup}[row % 3];
}

/// The columns are a title, an id, a kind, a weight, and then c1 to c12, in that order unless another is given.
void writeRecords(const Path &path, const Matrix &vectors, const Indices &order = {})
{
    const auto columnAt = [&](Index place) { return order.empty() ? place : order[place]; };
    std::string text = "title,id,kind,weight,note";
    for (Index place = 0; place < vectors.cols(); ++place)
        text += concat(",c", columnAt(place) + 1);
    for (Index row = 0; row < vectors.rows(); ++row) {
        text +=
            concat("\nTitle number ", row, ",k", row, ',', kindOf(row), ',', 0.5 + static_cast<double>(row), ",none");
        for (Index place = 0; place < vectors.cols(); ++place)
            text += concat(',', vectors(row, columnAt(place)));
    }
    makeFolder(path.parent_path());
    writeFile(path, text + '\n');
}

/// Types the path into the file dialog that `ask` opens. Returns the name that the dialog suggested.
QString answerFileDialog(const Path &path, const std::function<void()> &ask)
{
    QString suggested;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, &watch, [&] {
        if (auto *dialog = qobject_cast<QFileDialog *>(QApplication::activeModalWidget())) {
            watch.stop();
            auto *field = dialog->findChild<QLineEdit *>("fileNameEdit");
            suggested = field->text();
            field->setText(path.c_str());
            static_cast<QDialog *>(dialog)->accept();
        }
    });
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    watch.start(10);
    ask();
    return suggested;
}

} // namespace

class TestColumns : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void initTestCase() { setUpApplication(); }

    void init()
    {
        m_folder = scratch(QTest::currentTestFunction());
        m_files = {m_folder / "2019/rows.csv", m_folder / "2024/rows.csv", m_folder / "pairs.txt",
                   m_folder / "test.txt"};
        const Problem problem = plantedProblem();
        for (const Side side : bothSides) {
            writeRecords(m_files.vectors(side), problem.set(side).vectors());
            m_files.choices[side].labelColumn = "id";
        }
        std::array<std::string, 2> lists;
        for (int row = 0; row < 240; ++row)
            lists[row < 60 ? 0 : 1] += concat('k', row, " k", row, '\n');
        writeFile(m_files.pairs, lists[0]);
        writeFile(m_files.test, lists[1]);
        m_window = shownWindow(m_threads);
        page().methodPanel().setSpec({"procrustes"});
        page().open(m_files, [this] { page().start(); });
        QVERIFY(settles(*m_window));
        QVERIFY2(session().current(), qPrintable(page().notice().text()));
    }

    void cleanup() { m_window.reset(); }

    void thePreviewsChoicesAreKeptByWorkspacesAndCommands()
    {
        std::string metadata = "id,batch\n";
        for (int row = 599; row >= 0; --row)
            metadata += concat('k', row, ",b", row / 300, '\n');
        writeFile(m_folder / "more.csv", metadata);
        click(page(), "Preview the source, and choose its columns");
        auto *dialog = page().findChild<PreviewDialog *>();
        const auto size = [&] { return dialog->findChild<QLabel *>("size")->text(); };
        QTRY_COMPARE_WITH_TIMEOUT(size(), "600 rows, 12 dimensions", patience);
        QCOMPARE(dialog->findChild<QComboBox *>("Label column")->currentText(), "id");

        type(*dialog, "Vector column", "c1:c99");
        QTRY_VERIFY_WITH_TIMEOUT(dialog->findChild<Notice *>()->isVisible(), patience);
        QVERIFY(!dialog->findChild<QPushButton *>("Open")->isEnabled());
        type(*dialog, "Vector column", "c1:c10");
        dialog->setMetadataFile(m_folder / "more.csv");
        QTRY_COMPARE_WITH_TIMEOUT(size(), "600 rows, 10 dimensions", patience);
        const SheetModel &rows = dialog->findChild<SheetView *>()->rows();
        QCOMPARE(rows.titleOf(0), "Label: id");
        QCOMPARE(rows.titleOf(rows.columnCount() - 1), "batch");
        QCOMPARE(rows.index(2, 3).data().toString(), markup);
        click(*dialog, "Open");
        QVERIFY(settles(*m_window));
        click(page(), "Start");
        QVERIFY(settles(*m_window));
        const RunPtr run = session().current();
        QCOMPARE(run->result.mapping.sourceWidth, 10);

        page().menuActions().copyCommand->trigger();
        shellOutput(QGuiApplication::clipboard()->text(), m_folder);
        QVERIFY(readMap(m_folder / "run-1.safetensors").mapping == run->result.mapping);

        page().colourBy("batch");
        const DatasetFiles chosen = session().inputs().files;
        m_window->autosaver().saveAs(m_folder / "work.alignscope");
        QVERIFY(m_window->close());
        m_window.reset();
        std::filesystem::rename(m_folder / "more.csv", m_folder / "moved.csv");
        m_window = shownWindow(m_threads);
        m_window->openWorkspace(m_folder / "work.alignscope");
        QVERIFY(settles(*m_window));
        QCOMPARE(page().notice().heading(), "The source metadata file is missing");
        m_window->opener().useInstead(m_folder / "moved.csv");
        QVERIFY(settles(*m_window));
        QCOMPARE(session().inputs().files.choices.source.vectorColumn, chosen.choices.source.vectorColumn);
        QCOMPARE(session().data()->problem.source->column("batch")->text(599), "b1");
        QCOMPARE(legendTexts(), QStringList({"b0", "b1", "(missing)", "Source", "Target"}));
    }

    void theLegendHidesAndSelects()
    {
        page().colourBy("kind");
        QVERIFY(settles(*m_window));
        QCOMPARE(legendTexts(), QStringList({"even", "odd", markup, "Source", "Target"}));
        const CloudScene &scene = view().scene();
        clickLegend(1, false);
        QCOMPARE(session().selection()->count(), 400);
        QVERIFY(session().selection()->holds({Side::Target, 4}));

        clickLegend(0, true);
        clickLegend(4, true);
        view().edit().camera.lookAt({}, 0.1);
        const Selection drawn =
            scene.pointsWithin(QRectF(scene.panes(view().size()).front().area).adjusted(1, 1, -1, -1), view().size());
        QCOMPARE(drawn.count(), 400);
        QVERIFY(drawn.rows.target.empty() && !drawn.holds({Side::Source, 3}));
        clickLegend(1, false);
        QCOMPARE(session().selection()->count(), 200);

        page().colourBy("weight");
        QVERIFY(settles(*m_window));
        QCOMPARE(legendTexts().first(), "0.5 to 119.5");
        QVERIFY(scene.hiddenEntries.empty());
        page().colourBy("colour");
        VERIFY_MENTIONS(page().notice().text().toStdString(),
                        "Choose from side, region, title, kind, weight, note, frequency");
    }

    void columnsAreShownAndStayText()
    {
        page().colourBy("kind");
        page().menuActions().find->trigger();
        type(page(), "Search for a label", "k599");
        QVERIFY(settles(*m_window));
        const QTreeWidgetItem *field = page().findChild<QTreeWidget *>("Columns of the row")->topLevelItem(1);
        QCOMPARE(field->text(1), markup);
        QTextDocument tooltip;
        tooltip.setHtml(field->toolTip(1));
        QCOMPARE(tooltip.toPlainText(), markup);
        QCOMPARE(page().findChild<QTreeWidget *>("Neighbours on the other side")->topLevelItem(0)->text(1), markup);

        view().finishGlide();
        const QPointF at = *view().scene().panes(view().size()).front().pixelOf(SideRow{Side::Source, 599});
        QMouseEvent move(QEvent::MouseMove, at, at, Qt::NoButton, {}, {});
        QApplication::sendEvent(&view(), &move);
        QCOMPARE(view().hoverLines().mid(0, 3),
                 QStringList({"k599", "title: Title number 599", QString("kind: ") + markup}));

        QXmlStreamReader svg(QByteArray::fromStdString(prepareFigure(view(), "clouds.svg", {{600, 400}})()));
        svg.readNextStartElement();
        QVERIFY(svg.readElementText(QXmlStreamReader::IncludeChildElements).contains(markup));
        QVERIFY(!svg.hasError());

        type(page(), "Search for a label", "kind=odd; weight<30");
        QVERIFY(settles(*m_window));
        QCOMPARE(session().selection()->count(), 20);
    }

    void tablesAreFilteredAndSortedByColumns()
    {
        auto &table = revealed<SheetView>(*m_window, "Induced dictionary");
        const QAbstractItemModelTester tester(table.model());
        QCOMPARE(page().findChild<QLineEdit *>("Label of its partner")->placeholderText(), "Its partner");
        type(page(), "Filter the dictionary", "number 59");
        QCOMPARE_GE(table.rows().rowCount(), 11);
        type(page(), "Filter the dictionary", "kind=odd; weight<30; target.kind!=even");
        QCOMPARE(table.rows().rowCount(), 10);
        QCOMPARE(table.rows().titleOf(7), "weight");
        table.sortByColumn(7, Qt::DescendingOrder);
        QCOMPARE(table.rows().index(0, 7).data().toString(), "28.5");

        type(page(), "Filter the dictionary", "weight=2.5");
        table.selectRow(0);
        QTest::keySequence(&table, QKeySequence::Copy);
        VERIFY_MENTIONS(QGuiApplication::clipboard()->text().toStdString(), concat("\t'", markup, '\t'));
    }

    void scoresAreBrokenDownByAColumnAndRanked()
    {
        const Table bins = revealed<BinPlot>(*m_window, {}).figureTable();
        QCOMPARE(bins.header[1], "group");
        QCOMPARE(bins.rows.size(), 6U);
        double right = 0;
        for (const size_t group : {0, 1, 2}) {
            QCOMPARE(std::get<double>(bins.rows[group][2]), 60);
            right += 60 * std::get<double>(bins.rows[group][3]);
        }
        VERIFY_NEAR(right / 180, session().history().scoresOf(1)->precision->overall.at1, 1e-9);

        const Problem &problem = session().data()->problem;
        const RankedEvaluation ranks =
            evaluateRanks(searchSpace(*session().mapping(), *problem.source, *problem.target), session().data()->test,
                          Retrieval::Nearest);
        QCOMPARE(page().findChild<QLabel *>("ranks")->text().simplified(),
                 QString("MRR %1 FOSCTTM %2").arg(ranks.meanReciprocalRank, 0, 'f', 3).arg(ranks.foscttm, 0, 'f', 3));
    }

    void rowsThatShareALabelAreNotCorrectedByIt()
    {
        DatasetFiles files{m_files.source, m_files.target};
        files.choices = {{.labelColumn = "kind"}, {.labelColumn = "id"}};
        page().methodPanel().setSpec({"mmd-orthogonal", {{"steps", 5}}});
        page().open(files, [this] { page().start(); });
        QVERIFY(settles(*m_window));
        revealed<SheetView>(*m_window, "Induced dictionary").selectRow(7);
        click(page(), "Accept");
        QVERIFY(session().corrections().accepted.empty());
        page().colourBy("kind");
        QVERIFY(settles(*m_window));
        QCOMPARE(view().scene().pointsOfEntry(0).count(), 400);
    }

    void anExportedTableKeepsItsColumns()
    {
        m_window->exporter().saveRecords(m_files, session().mapping(), Exporter::Vectors::IntoTarget,
                                         m_folder / "mapped.jsonl");
        QVERIFY(settles(*m_window));
        const EmbeddingSetPtr mapped = loadEmbeddings(m_folder / "mapped.jsonl", {.labelColumn = "id"});
        QCOMPARE(mapped->column("kind")->text(2), markup);
        QCOMPARE_GT(plantedPrecision(mapped->vectors(), session().data()->problem.target->vectors()), 0.9);
    }

    void theSourceTableIsOfferedInItsOwnFormat()
    {
        m_files.source = m_folder / "rows.jsonl";
        m_window->exporter().saveRecords(session().inputs().files, session().untrained(),
                                         Exporter::Vectors::SharedSource, m_files.source);
        QVERIFY(settles(*m_window));
        page().open(m_files, [this] { page().start(); });
        QVERIFY(settles(*m_window));
        QCOMPARE(exportAligned("The source, in the target's own space", m_folder / "out.jsonl"), "mapped.jsonl");
        QVERIFY(settles(*m_window));
        QCOMPARE(loadEmbeddings(m_folder / "out.jsonl", {.labelColumn = "id"})->column("kind")->text(2), markup);
    }

    void alignedDataAreBothSidesInTheSharedSpace()
    {
        QCOMPARE(exportAligned({}, m_folder / "both.npy"), "aligned.csv");
        QVERIFY(settles(*m_window));
        const Matrix both = readVectors(m_folder / "both.npy").vectors;
        const Problem &problem = session().data()->problem;
        QVERIFY(both.topRows(600) == transformed(problem.source->vectors(), session().mapping()->source));
        QVERIFY(both.bottomRows(600) == transformed(problem.target->vectors(), session().mapping()->target));
    }

    void oneColumnDescribesRowsAndIsNeverConstantOnASide()
    {
        for (const Side side : bothSides) {
            std::string metadata = "id,batch,half\n";
            for (int row = 0; row < 600; ++row)
                metadata +=
                    concat('k', row, ',', side == Side::Source || row < 9 ? "early" : "late", ",h", row / 300, '\n');
            writeFile(m_files.choices[side].metadata = m_folder / concat(sideName(side), ".csv"), metadata);
        }
        page().open(m_files);
        QVERIFY(settles(*m_window));
        QCOMPARE(session().describingColumns(), (std::vector<std::string>{"kind", "half", "title", "weight"}));
        session().describeBy("batch");
        QCOMPARE(session().describingColumn(), "kind");

        session().describeBy("half");
        QCOMPARE(revealed<QTreeWidget>(*m_window, "Neighbours on the other side").headerItem()->text(1), "half");
        QCOMPARE(page().picture().transferView().chosenColumn(), "half");
        QCOMPARE(page().findChild<QComboBox *>("Break precision down by")->currentText(), "half");
        QVERIFY(revealed<ModesView>(*m_window, {})
                    .board()
                    ->nameOf(Side::Target, 599, page().fontMetrics(), 400)
                    .startsWith("h1"));
        QVERIFY(revealed<SheetView>(*m_window, "Regions").rows().index(0, 0).data().toString().startsWith('h'));
        QCOMPARE(page().viewState().at("describe"), "half");
    }

    void aMapOpensOnColumnsInAnotherOrder()
    {
        const RunPtr fitted = session().current();
        FitResult result = fitted->result;
        const Problem problem = session().data()->problem;
        result.fittedOn = recordSpaces(*problem.source, *problem.target);
        writeMap(m_folder / "map", result);
        Indices order(12);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::rotate(order, order.begin() + 5);
        for (const Side side : bothSides)
            writeRecords(m_files.vectors(side) = m_folder / concat(sideName(side), ".csv"), problem.set(side).vectors(),
                         order);
        page().open(m_files, [this] { page().openMap(m_folder / "map"); });
        QVERIFY(settles(*m_window));
        QVERIFY2(session().current(), qPrintable(page().notice().text()));
        const Mapping &opened = *session().mapping();
        const Problem &turned = session().data()->problem;
        VERIFY_BELOW(relativeError(transformed(turned.source->vectors(), opened.source),
                                   transformed(problem.source->vectors(), result.mapping.source)),
                     1e-4);
        VERIFY_BELOW(
            relativeError(transformed(turned.source->vectors(), opened.forward),
                          gatherColumns(transformed(problem.source->vectors(), result.mapping.forward), order)),
            1e-4);
        VERIFY_BELOW(
            relativeError(transformed(turned.target->vectors(), opened.reverse),
                          gatherColumns(transformed(problem.target->vectors(), result.mapping.reverse), order)),
            1e-4);
    }

    void theSameFileOnBothSidesLeadsToJoin()
    {
        QVERIFY(!page().notice().heading().contains("same file"));
        page().open({batchesSampleFile(), batchesSampleFile()});
        QVERIFY(settles(*m_window));
        click(page(), "Join its batches");
        QVERIFY(settles(*m_window));
        QCOMPARE(m_window->page(), MainWindow::Page::Join);
        QCOMPARE(m_window->joinPage().session().picture()->parts().all.size(), 3U);
    }

    void aModelIsChosenByItsWeightsAndOpensOnAWord()
    {
        const Path model = m_folder / "tiny-bert";
        makeFolder(model);
        const Matrix table = plantedProblem().source->vectors();
        writeSafetensors(model / "model.safetensors", {{}, {{"words", table}, {"places", table.topRows(16)}}});
        writeFile(model / "config.json", "{}");
        std::string tokens;
        for (Index row = 0; row < table.rows(); ++row)
            tokens += row == 300 ? "house\n" : row < 250 ? concat("[unused", row, "]\n") : concat("##", row, '\n');
        writeFile(model / "vocab.txt", tokens);

        page().open({m_files.source, m_files.target});
        QVERIFY(settles(*m_window));
        answerFileDialog(model / "model.safetensors", [this] { click(*page().findChild<FilesForm *>(), "Source"); });
        auto *open = page().findChild<PreviewDialog *>()->findChild<QPushButton *>("Open");
        QTRY_VERIFY_WITH_TIMEOUT(open->isEnabled(), patience);
        open->click();
        QVERIFY(settles(*m_window));
        QCOMPARE(session().inputs().files.source, model);
        QCOMPARE(session().data()->problem.source->labels()[session().selection()->focus->row], "house");
    }

    void droppedTablesAreToldFromPairListsInAnyOrder()
    {
        const DatasetFiles cells = cellsSampleFiles();
        drop(*m_window, {cells.pairs, cells.source, cells.test, cells.target});
        QVERIFY(settles(*m_window));
        QVERIFY(session().inputs().files == cells);
    }

    void cellTypesAreTransferredOnTheSample()
    {
        click(*m_window, "Try two assays of the same cells");
        QVERIFY(settles(*m_window));
        page().picture().showView(PictureCard::View::Transfer);
        QVERIFY(settles(*m_window));
        const std::shared_ptr<const Transfer> transfer = page().picture().transfer().result();
        QCOMPARE_GE(*transfer->accuracy, 0.93);
        const Table matrix = page().picture().transferView().figureTable();
        QCOMPARE(matrix.rows.size(), 16U);
        double agreeing = 0;
        for (const auto &cells : matrix.rows)
            agreeing += cells[1] == cells[3] ? std::get<double>(cells[4]) : 0;
        VERIFY_NEAR(agreeing / 1047, *transfer->accuracy, 1e-9);
        QCOMPARE(exportFigures(page(), *m_window), 4);

        type(page(), "Filter the transfer", "transferred=H1");
        const int listed = page().picture().transferView().table().rows().rowCount();
        page().colourBy("transfer");
        QVERIFY(settles(*m_window));
        QCOMPARE(std::ssize(view().scene().pointsOfEntry(legendTexts().indexOf("H1")).rows.source), listed);
        click(page(), "Reset");
        QVERIFY(!page().picture().transfer().result());
    }

    void filesOfOneNameAreToldApartByTheirFolders()
    {
        QCOMPARE(legendTexts(), QStringList({"Source: 2019/rows.csv", "Target: 2024/rows.csv"}));
        QVERIFY(page().findChild<FilesForm *>()->findChild<QPushButton *>("Target")->text().startsWith("2024/"));
    }

private:
    AlignPage &page() { return m_window->alignPage(); }
    Session &session() { return page().session(); }
    CloudView &view() { return *page().picture().clouds().view(); }

    /// With that choice of rows, or the usual one. Returns the name that was suggested.
    QString exportAligned(const QString &rows, const Path &path)
    {
        QTimer::singleShot(0, this, [&] {
            auto *dialog = page().findChild<AlignedDataDialog *>();
            if (!rows.isEmpty())
                click(*dialog, rows);
            dialog->accept();
        });
        return answerFileDialog(
            path, [this] { page().findChild<QPushButton *>("Export")->menu()->actions().first()->trigger(); });
    }

    QStringList legendTexts()
    {
        QStringList texts;
        for (const Colouring::Entry &entry : view().scene().colouring->entries)
            texts.append(entry.look.text);
        return texts;
    }

    void clickLegend(size_t entry, bool onMark)
    {
        for (int x = 0; x < view().width(); ++x) {
            if (const auto hit = view().scene().legendEntryAt(QPointF(x, 10), view().size());
                hit && hit->entry == entry && hit->onMark == onMark) {
                QTest::mouseClick(&view(), Qt::LeftButton, {}, {x, 10});
                return;
            }
        }
        QFAIL("there is no such entry");
    }

    Path m_folder;
    DatasetFiles m_files;
    Threads m_threads;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestColumns)
#include "tst_columns.moc"

#include <numeric>

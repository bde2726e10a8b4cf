#include "app/gui/align/align_page.h"
#include "app/gui/align/test_rows_view.h"
#include "tests/support/gui.h"
#include "widgets/common/verdict_notice.h"
#include "widgets/forms/method_panel.h"
#include "widgets/plots/chart_grid.h"
#include "widgets/plots/curve_plot.h"
#include "widgets/tables/sheet_view.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDockWidget>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

using namespace alignscope;
using namespace alignscope::test;

class TestPanels : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void initTestCase() { setUpApplication(); }

    /// Two rough runs, so that each has right and wrong rows.
    void init()
    {
        m_window = shownWindow(m_threads);
        page().open(plantedFiles(scratch("planted")));
        QVERIFY(settles(*m_window));
        for (const RunSpec &spec : {RunSpec{"procrustes", {{"first-pairs", 6}}}, RunSpec{"procrustes"}}) {
            page().methodPanel().setSpec(spec);
            page().start();
            QVERIFY(settles(*m_window));
        }
    }

    void cleanup() { m_window.reset(); }

    void theTestRowsAddUpToThePrecision()
    {
        auto &table = revealed<SheetView>(*m_window, "Test rows");
        const QAbstractItemModelTester tester(table.model());
        QCOMPARE(table.rows().rowCount(), 192);
        const int right = rightIn(2);
        QVERIFY(right > 0 && right < 192);
        QCOMPARE(listed("Right"), right);
        QCOMPARE(listed("Wrong"), 192 - right);
        const std::vector<Table::Cell> wrong = table.rows().cellsAt(0);
        QVERIFY(wrong[0] == wrong[1] && wrong[1] != wrong[2]);
        QCOMPARE_GE(std::get<double>(wrong[3]), 2.0);
        QCOMPARE(testRowsTable(*session().currentStudy(), session().data()->test).rows.size(), 192U);
    }

    void fixedAndBrokenRowsExplainTheDifferenceOfTwoRuns()
    {
        auto &table = revealed<SheetView>(*m_window, "Test rows");
        const int fixed = listed("Fixed");
        QCOMPARE_GT(fixed, 0);
        const std::vector<Table::Cell> cells = table.rows().cellsAt(0);
        QVERIFY(cells[1] == cells[2] && cells[1] != cells[5]);
        const int broken = listed("Broken");
        QCOMPARE(fixed - broken, rightIn(2) - rightIn(1));

        session().makeCurrent(1);
        QCOMPARE(listed("Fixed"), broken);
        QCOMPARE(listed("Broken"), fixed);
    }

    void theInspectorMarksTheExpectedAnswer()
    {
        auto &table = revealed<SheetView>(*m_window, "Test rows");
        listed("Right");
        table.selectRow(0);
        const QString label = table.rows().index(0, 1).data().toString();
        auto &across = revealed<QTreeWidget>(*m_window, "Neighbours on the other side");
        QCOMPARE(page().findChild<QLabel *>("expected")->text(), "Expected: " + label);
        for (int place = 0; place < across.topLevelItemCount(); ++place)
            QCOMPARE(across.topLevelItem(place)->icon(0).isNull(), across.topLevelItem(place)->text(0) != label);

        session().select(Selection::of({Side::Source, 500}));
        QVERIFY(settles(*m_window));
        QVERIFY(!page().findChild<QLabel *>("expected")->isVisible());
    }

    void diagnosticsSayHowAlikeTheSpacesAre()
    {
        page().picture().showView(PictureCard::View::Diagnostics);
        QVERIFY(settles(*m_window));
        VERIFY_MENTIONS(page().findChild<ChartGrid *>()->caption().toStdString(), "200 true pairs");
    }

    void noTableIsWiderThanItsPanel()
    {
        for (const char *name : {"Test rows", "Drift", "Runs"}) {
            const auto &table = revealed<SheetView>(*m_window, name);
            QVERIFY2(table.horizontalHeader()->length() <= table.viewport()->width(), name);
        }
    }

    void theVerdictShowsOnlyWhatIsKnown()
    {
        auto &notice = *page().findChild<VerdictNotice *>();
        const auto *explained = notice.findChild<QLabel *>("explained");
        const auto *grain = notice.findChild<QLabel *>("grain");
        Verdict verdict{.grain = Verdict::Grain::Groups, .modes = 3, .explained = 0.618};
        notice.showVerdict(&verdict);
        QVERIFY(explained->isVisible() && grain->isVisible());
        QCOMPARE(explained->text(), "explains 62%");
        QCOMPARE(grain->text(), "by groups");
        QCOMPARE(notice.findChild<QAbstractButton *>("Modes of the verdict")->text(), "Choose among 3 modes");
        verdict = {};
        notice.showVerdict(&verdict);
        QVERIFY(!explained->isVisible() && !grain->isVisible());
    }

    void aLongVerdictLeavesThePanelsTheirRoom()
    {
        auto &notice = *page().findChild<VerdictNotice *>();
        const std::string many = QString("Long. ").repeated(200).toStdString();
        Verdict verdict{Verdict::Outcome::Failed, "It failed. ", "Give pairs."};
        verdict.candidates = {{.name = "shift", .chosen = true}, {.name = many}};
        verdict.reason += choiceText(verdict.candidates);
        notice.showVerdict(&verdict);
        QCOMPARE(notice.text(), "It failed.\nNext: Give pairs.");
        click(notice, "Details");
        QApplication::processEvents();
        QCOMPARE_GT(notice.text().size(), 1000);
        QCOMPARE_LT(notice.height(), 220);
        QCOMPARE(m_window->size(), QSize(1280, 720));

        click(notice, "Give pairs");
        QVERIFY(settles(*m_window));
        QCOMPARE(page().findChild<SheetView *>("Induced dictionary")->rows().rowCount(), 25);
    }

    void everyPanelFillsTheWindowAndGoesBack()
    {
        const auto shownCards = [this] {
            QList<Card *> cards = page().findChildren<Card *>();
            cards.removeIf([](const Card *card) { return card->visibleRegion().isEmpty(); });
            std::ranges::sort(cards);
            return cards;
        };
        for (Card *card : page().findChildren<Card *>()) {
            DockArea::reveal(card);
            QApplication::processEvents();
            const QList<Card *> others = shownCards();
            const QSize size = card->size();
            const int type = card->content()->fontInfo().pixelSize();
            Q_EMIT card->enlargeClicked();
            QTRY_COMPARE(shownCards(), QList{card});
            QTRY_VERIFY2(card->width() > 1200 && card->height() > 500, qPrintable(card->title()));
            QCOMPARE_GT(card->content()->fontInfo().pixelSize(), type);
            Q_EMIT card->enlargeClicked();
            QTRY_COMPARE(shownCards(), others);
            QTRY_COMPARE(card->size(), size);
            QCOMPARE(m_window->size(), QSize(1280, 720));
        }
    }

    void closingWithAnEnlargedPanelKeepsTheLayout()
    {
        Q_EMIT page().picture().enlargeClicked();
        QVERIFY(m_window->close());
        m_window = shownWindow(m_threads);
        page().open(plantedFiles(scratch("planted")), [this] { page().start(); });
        QVERIFY(settles(*m_window));
        QVERIFY(page().findChild<QDockWidget *>("Training panel")->isVisible());
    }

private:
    AlignPage &page() { return m_window->alignPage(); }

    Session &session() { return page().session(); }

    int rightIn(int run) { return qRound(192 * session().history().scoresOf(run)->precision->overall.at1); }

    /// Chooses that kind of test row, and counts them.
    int listed(const QString &kind)
    {
        page().findChild<QComboBox *>("Test rows to list")->setCurrentText(kind);
        settles(*m_window);
        return page().findChild<SheetView *>("Test rows")->rows().rowCount();
    }

    Threads m_threads;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestPanels)
#include "tst_panels.moc"

#include "app/gui/align/align_page.h"
#include "core/compute/product.h"
#include "core/data/synthetic.h"
#include "tests/support/gui.h"
#include "widgets/common/notice.h"
#include "widgets/forms/method_panel.h"
#include "widgets/modes/modes_view.h"
#include "widgets/tables/sheet_view.h"

#include <QHeaderView>
#include <QLabel>

using namespace alignscope;
using namespace alignscope::test;

class TestModesView : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void initTestCase() { setUpApplication(); }

    void init() { m_window = shownWindow(m_threads); }

    void cleanup() { m_window.reset(); }

    void rightAnswersLeadToTheTrueTurn()
    {
        trainOnASquare();
        QCOMPARE(page().findChild<Notice *>("verdict")->heading(), "Verdict: uncertain");
        QCOMPARE_GE(session().current()->result.modes.size(), 4U);
        QCOMPARE(view().board()->survey().pictures.size(), session().current()->result.modes.size());
        QCOMPARE(exportFigures(*page().picture().parentWidget(), *m_window), 3);

        for (size_t given = 1; given <= 3 && view().question() != nullptr; ++given) {
            const Question question = *view().question();
            QVERIFY(session().selection()->focus == (SideRow{Side::Source, question.source}));
            const auto best = std::ranges::min_element(question.answers, {}, [&](Index answer) {
                return (m_truth.row(question.source) - session().data()->problem.target->vectors().row(answer)).norm();
            });
            click(view(), QString("Answer of mode %1").arg(best - question.answers.begin() + 1));
            QVERIFY(settles(*m_window));
            QCOMPARE(session().corrections().accepted.size(), given);
            QCOMPARE(session().corrections().accepted.back().target, std::to_string(*best));
        }
        const FitResult &result = session().current()->result;
        QCOMPARE(result.verdict.modes, 1);
        QVERIFY(view().question() == nullptr);
        VERIFY_BELOW(
            relativeError(transformed(session().data()->problem.source->vectors(), result.mapping.forward), m_truth),
            0.3);
    }

    void aQuestionIsSkippedOrAnsweredByLabel()
    {
        trainOnASquare();
        const Index first = view().question()->source;
        click(view(), "Skip");
        const Index second = view().question()->source;
        QVERIFY(second != first);

        type(view(), "Another partner", "<b>nobody");
        click(view(), "Answer");
        QVERIFY(settles(*m_window));
        QCOMPARE(view().findChild<QLabel *>("problem with the partner")->text(),
                 "“<b>nobody” is not in the target file.");
        QCOMPARE(session().history().runs().size(), 1U);

        type(view(), "Another partner", "17");
        click(view(), "Answer");
        QVERIFY(settles(*m_window));
        QCOMPARE(session().corrections().accepted, (std::vector<LabelPair>{{std::to_string(second), "17"}}));
        QCOMPARE(session().current()->number, 2);
        page().menuActions().undo->trigger();
        QVERIFY(session().corrections().accepted.empty());
    }

    void aWorkspaceKeepsTheModesAndTheQuestion()
    {
        trainOnASquare();
        const FoundModes modes = session().current()->result.modes;
        const Question question = *view().question();
        m_window->autosaver().saveAs(scratch("modes.alignscope"));
        QVERIFY(settles(*m_window));
        m_window.reset();
        m_window = shownWindow(m_threads);
        m_window->openWorkspace(scratch("modes.alignscope"));
        QVERIFY(settles(*m_window));
        QVERIFY(session().current()->result.modes == modes);
        QVERIFY(view().isVisible());
        QCOMPARE(view().question()->source, question.source);
        QCOMPARE(view().question()->answers, question.answers);
    }

    void theStartPageOffersCellsWithSeveralModes()
    {
        click(*m_window, "Try the cells without pairs");
        QVERIFY(settles(*m_window));
        QVERIFY(view().isVisible());
        QCOMPARE(session().current()->result.pairsUsed, 0);
        QVERIFY(view().question() != nullptr);
        QCOMPARE(page().findChild<QLabel *>("grain")->text(), "by groups");
        for (const char *name : {"Test rows", "Induced dictionary"}) {
            const auto &table = revealed<SheetView>(*m_window, name);
            QVERIFY2(table.horizontalHeader()->length() <= table.viewport()->width(), name);
        }
        VERIFY_MENTIONS(page().findChild<QLabel *>("test summary")->text().toStdString(), "Only groups correspond");
    }

    void oneModeLeavesNothingToAsk()
    {
        page().open(plantedFiles(scratch("planted")), [this] { page().start(); });
        QVERIFY(settles(*m_window));
        click(page(), "Modes of the verdict");
        QVERIFY(settles(*m_window));
        QVERIFY(view().question() == nullptr);
        VERIFY_MENTIONS(view().findChild<QLabel *>("question")->text().toStdString(), "One mode");
        QCOMPARE(page().findChild<QLabel *>("grain")->text(), "by rows");
    }

private:
    AlignPage &page() { return m_window->alignPage(); }

    Session &session() { return page().session(); }

    ModesView &view() { return *page().findChild<ModesView *>(); }

    /// Two independent samples of a square, the second turned.
    void trainOnASquare()
    {
        constexpr Index points = 800;
        Random random(3);
        const Matrix source = drawShape("square", points, random);
        m_truth = product(source, planeTurn(255));
        const DatasetFiles files{scratch("square.npy"), scratch("turned.npy")};
        writeVectors(files.source, rowNumberLabels(points), source);
        writeVectors(files.target, rowNumberLabels(points),
                     product(drawShape("square", points, random), planeTurn(255)));
        page().open(files, [this] { page().start(); });
        settles(*m_window);
        click(page(), "Modes of the verdict");
        settles(*m_window);
    }

    Matrix m_truth; ///< Where each source row belongs.
    Threads m_threads;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TestModesView)
#include "tst_modes_view.moc"

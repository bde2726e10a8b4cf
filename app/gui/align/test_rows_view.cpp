#include "app/gui/align/test_rows_view.h"

#include "core/analysis/test_rows.h"
#include "core/data/text.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"
#include "widgets/tables/sheet_view.h"

#include <QComboBox>
#include <QLineEdit>

namespace alignscope {
namespace {

enum TestTag { RightRow = 1, WrongRow = 2, FixedRow = 4, BrokenRow = 8 };

/// Another run's answer to each test row, in the same order.
struct OtherAnswers
{
    int run = 0; ///< 0 if there is none to compare with.
    RowPairs answers;
};

Sheet testSheet(const MapStudy &study, const Lexicon &test, const OtherAnswers &other)
{
    using Format = Sheet::Format;
    const Problem &problem = study.problem();
    const auto targetLabel = [&](Index row) { return displayText(problem.target->labels()[row]); };
    Sheet sheet{{{"Source", "Expected", "Found", "Rank", "Result"}},
                {Format::Text, Format::Text, Format::Text, Format::Whole, Format::Text}};
    sheet.widest = {"", "", "", "00000", "broken"};
    sheet.foldable = {1, 2};
    if (other.run > 0) {
        sheet.table.header.push_back(concat("Run ", other.run, " found"));
        sheet.formats.push_back(Format::Text);
        sheet.foldable.insert(sheet.foldable.begin(), 5);
    }
    for (const TestRow &row : testRows(study.space(), test)) {
        const Index before = other.run > 0 ? other.answers.at(sheet.keys.size()).target : row.found;
        const bool changed = row.expects(before) != row.isRight();
        const char *result = row.isRight() ? (changed ? "fixed" : "right") : (changed ? "broken" : "wrong");
        const int tags = row.isRight() ? RightRow | (changed ? FixedRow : 0) : WrongRow | (changed ? BrokenRow : 0);
        std::vector<std::string> expected(row.expected.size());
        std::ranges::transform(row.expected, expected.begin(), targetLabel);
        const std::string source = displayText(problem.source->labels()[row.source]);
        sheet.table.rows.push_back(
            {source, join(expected, ", "), targetLabel(row.found), static_cast<double>(row.rank), result});
        if (other.run > 0)
            sheet.table.rows.back().emplace_back(targetLabel(before));
        sheet.keys.push_back({{row.source, row.found},
                              tags,
                              foldCase(concat(source, '\n', join(expected, "\n"), '\n', targetLabel(row.found))),
                              false,
                              row.isRight() ? -1 : 4});
    }
    sheet.addDataColumns(problem.source, Side::Source);
    sheet.addDataColumns(problem.target, Side::Target, "target.");
    return sheet;
}

QString testSummary(const Sheet &sheet, int otherRun, Verdict::Grain grain)
{
    std::vector<double> ranks;
    ranks.reserve(sheet.table.rows.size());
    for (const std::vector<Table::Cell> &cells : sheet.table.rows)
        ranks.push_back(std::get<double>(cells[3]));
    std::ranges::sort(ranks);
    const auto count = [&](int tag) {
        return std::ranges::count_if(sheet.keys, [tag](const Sheet::Key &key) { return (key.tags & tag) != 0; });
    };
    return plainText(concat(
        count(RightRow), " right and ", count(WrongRow), " wrong",
        otherRun > 0
            ? concat("; against run ", otherRun, ", ", count(FixedRow), " fixed and ", count(BrokenRow), " broken")
            : "",
        grain == Verdict::Grain::Groups && !ranks.empty()
            ? concat(". Only groups correspond, so judge by the expected answer's rank: its median is ",
                     ranks[ranks.size() / 2], '.')
            : ". Rank is that of the nearest expected answer."));
}

} // namespace

Table testRowsTable(const MapStudy &study, const Lexicon &test)
{
    Table table = testSheet(study, test, {}).table;
    table.header = {"source", "expected", "found", "rank", "result"};
    return table;
}

TestRowsView::TestRowsView(Session &session, QWidget *parent)
    : QWidget(parent), m_session(session), m_filter(makeFilterField("Filter the test rows")),
      m_kind(makeChoice("Test rows to list", {})), m_other(makeChoice("Run to compare with", {})),
      m_table(new SheetView("Test rows")), m_summary(makeLabel({}, "hint", true)),
      m_listing(session.pool(), *this, [this] { list(); })
{
    for (const auto &[caption, tags] : std::initializer_list<std::pair<const char *, int>>{{"All", 0},
                                                                                           {"Right", RightRow},
                                                                                           {"Wrong", WrongRow},
                                                                                           {"Fixed", FixedRow},
                                                                                           {"Broken", BrokenRow},
                                                                                           {"Selected", 0}})
        m_kind->addItem(caption, tags);
    m_filter->setPlaceholderText("Filter");
    m_other->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_summary->setObjectName("test summary");
    auto *layout = column({widgetWith(row({m_filter, m_kind, m_other}, 6)), m_table, m_summary}, 6);
    layout->setStretchFactor(m_table, 1);
    layout->setContentsMargins(spacing, 2, spacing, 4);
    setLayout(layout);

    connect(m_filter, &QLineEdit::textChanged, this, &TestRowsView::applyFilter);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &TestRowsView::applyFilter);
    connect(m_other, &QComboBox::currentIndexChanged, &m_listing, &ViewRefresher::invalidate);
    connect(m_table, &SheetView::picked, &session, &Session::select);
    connect(&m_listing.jobs(), &JobQueue::failed, m_table, &SheetView::setNote);
    connectSession();
    listOtherRuns();
}

void TestRowsView::connectSession()
{
    connect(&m_session, &Session::loaded, this, [this](Session::Origin origin) {
        if (origin != Session::Origin::SameVectors) {
            m_filter->clear();
            m_kind->setCurrentIndex(0);
            m_other->setCurrentIndex(0);
            m_table->sortByColumn(-1, Qt::AscendingOrder);
        }
    });
    connect(&m_session, &Session::currentChanged, this, [this] {
        m_listing.jobs().cancel();
        m_table->setNote("Searching…");
        m_summary->clear();
        listOtherRuns();
    });
    connect(&m_session, &Session::correctionsChanged, &m_listing, &ViewRefresher::invalidate);
    connect(&m_session.history(), &RunHistory::runsChanged, this, &TestRowsView::listOtherRuns);
    connect(&m_session.history(), &RunHistory::scoresChanged, this, [this] {
        if (m_other->currentIndex() > 0)
            m_listing.invalidate();
    });
    connect(&m_session, &Session::selectionChanged, this, [this] { m_table->showSelection(m_session.selection()); });
}

void TestRowsView::listOtherRuns()
{
    const int chosen = m_other->currentData().toInt();
    const QSignalBlocker quiet(m_other);
    m_other->clear();
    m_other->addItem("Against no run", 0);
    for (const RunPtr &run : m_session.history().runs()) {
        if (run != m_session.current())
            m_other->addItem(QString("Against run %1").arg(run->number), run->number);
    }
    m_other->setCurrentIndex(std::max(m_other->findData(chosen), 0));
    m_other->setVisible(m_other->count() > 1);
    m_listing.invalidate();
}

void TestRowsView::applyFilter()
{
    const int tags = m_kind->currentData().toInt();
    // Nothing is fixed or broken but against another run, and the latest is the likeliest to be meant.
    if ((tags & (FixedRow | BrokenRow)) != 0 && m_other->currentIndex() == 0)
        m_other->setCurrentIndex(m_other->count() - 1);
    m_table->rows().setFilter({m_filter->text().toStdString(), tags, m_kind->currentText() == "Selected"});
}

void TestRowsView::list()
{
    const DatasetPtr &dataset = m_session.data();
    const StudyPtr &study = m_session.currentStudy();
    if (!study || dataset->test.pairs.empty()) {
        m_listing.jobs().cancel();
        m_summary->clear();
        m_table->setNote(dataset && !dataset->test.pairs.empty()
                             ? "The test rows come when a run has finished."
                             : "With a test file, each of its rows is listed here with its answer.");
        return;
    }
    OtherAnswers other;
    if (const int run = m_other->currentData().toInt(); run > 0 && m_session.history().scoresOf(run) != nullptr)
        other = {run, m_session.history().scoresOf(run)->answers};
    m_listing.jobs().restart([=, this,
                              grain = m_session.current()->result.verdict.grain](const JobQueue::Reply &reply) {
        reply([this, grain, run = other.run,
               sheet = m_session.pool().makeDeletedInBackground<const Sheet>(testSheet(*study, dataset->test, other))] {
            m_table->setSheet(sheet);
            m_summary->setText(testSummary(*sheet, run, grain));
        });
    });
}

} // namespace alignscope

#include "app/gui/align/drift_card.h"

#include "core/analysis/drift.h"
#include "core/data/text.h"
#include "widgets/common/builders.h"
#include "widgets/tables/sheet_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>

#include <memory>

namespace alignscope {
namespace {

Sheet driftSheet(const DriftRanking &ranking, const Problem &problem)
{
    using Format = Sheet::Format;
    Sheet sheet{driftTable(ranking, *problem.source, *problem.target),
                {Format::Text, Format::Thousandths, Format::Thousandths, Format::Tenths, Format::Text, Format::Text}};
    sheet.table.header = {"Label", "Moved", "Noise", "Excess", "Was near", "Is near"};
    for (std::vector<Table::Cell> &cells : sheet.table.rows)
        std::rotate(cells.begin() + 2, cells.begin() + 4, cells.end());
    sheet.foldable = {5, 4};
    for (const Drift &drift : ranking.moved)
        sheet.keys.push_back({drift.rows, 0, foldCase(problem.source->labels()[drift.rows.source])});
    sheet.addDataColumns(problem.source, Side::Source);
    sheet.addDataColumns(problem.target, Side::Target, "target.");
    return sheet;
}

} // namespace

DriftCard::DriftCard(Session &session, QWidget *parent)
    : Card("Labels that moved beyond noise", new QWidget, parent), m_session(session), m_table(new SheetView("Drift")),
      m_detail(makeLabel({}, "", true)), m_listing(session.pool(), *content(), [this] { list(); })
{
    QLineEdit *filter = makeFilterField("Filter the drift");
    QPushButton *compare = makeButton("Test whether the two sets differ");
    compare->setToolTip(
        "A good alignment does not mean that nothing has changed. This compares the vectors as they are");
    compare->setEnabled(false);
    connect(compare, &QPushButton::clicked, this, &DriftCard::comparisonWanted);
    connect(&session, &Session::loaded, this, [this, compare] {
        const Problem &problem = m_session.data()->problem;
        compare->setEnabled(!m_session.inputs().generated
                            && problem.source->dimensions() == problem.target->dimensions());
    });
    auto *layout = column({filter, m_table, m_detail, compare}, 6);
    layout->setStretchFactor(m_table, 1);
    layout->setContentsMargins(spacing, 2, spacing, 4);
    content()->setLayout(layout);

    connect(filter, &QLineEdit::textChanged, this,
            [this](const QString &text) { m_table->rows().setFilter({text.toStdString()}); });
    connect(&session, &Session::loaded, this, [this, filter](Session::Origin origin) {
        if (origin != Session::Origin::SameVectors) {
            filter->clear();
            m_table->sortByColumn(-1, Qt::AscendingOrder);
        }
    });
    connect(&session, &Session::currentChanged, this, [this] {
        m_listing.jobs().cancel();
        m_table->setNote(m_session.current() ? "Comparing…" : "Drift comes when a run has finished.");
        m_detail->clear();
        m_listing.invalidate();
    });
    connect(&session, &Session::selectionChanged, this, [this] {
        m_table->showSelection(m_session.selection());
        const auto cell = [current = m_table->currentIndex()](int column) {
            return current.siblingAtColumn(column).data().toString();
        };
        m_detail->setText(cell(0).isEmpty() ? ""
                                            : QString("In the source, “%1” is near %2.\nIn the target, it is near %3.")
                                                  .arg(cell(0), cell(4), cell(5)));
    });
    connect(m_table, &SheetView::picked, this, [this](const SelectionPtr &picked) {
        const std::vector<Sheet::Key> keys = m_table->chosenKeys();
        Selection withArrow = *picked;
        withArrow.movedTo = SideRow{Side::Target, keys.front().rows.target};
        m_session.select(keys.size() == 1 ? std::make_shared<const Selection>(withArrow) : picked);
    });
    connect(&m_listing.jobs(), &JobQueue::failed, m_table, &SheetView::setNote);
    m_table->setNote("Drift comes when a run has finished.");
}

void DriftCard::list()
{
    const StudyPtr &study = m_session.currentStudy();
    if (!study)
        return;
    m_listing.jobs().restart([=, this](const JobQueue::Reply &reply) {
        const Problem &problem = study->problem();
        const DriftRanking ranking =
            rankDrift(*problem.source, *problem.target, study->space().first(studiedRows), 2000, 5, DriftOrder::Excess);
        reply([this, shared = ranking.shared, median = ranking.median, mapped = ranking.mapped,
               obstacle = ranking.obstacle, sheet = std::make_shared<const Sheet>(driftSheet(ranking, problem))] {
            if (shared == 0) {
                m_table->setNote(
                    QString::fromStdString("The two sides " + obstacle + ". They may still differ as sets."));
                return;
            }
            m_table->setSheet(sheet);
            m_detail->setText(QString::fromStdString(counted(shared, "shared label"))
                              + QString(" moved by a median of %1 (1 − cosine)%2. Noise is the median among labels as "
                                        "rare, and excess counts standard deviations above it.")
                                    .arg(median, 0, 'f', 3)
                                    .arg(mapped ? "" : ", without the map, as both sides are in one space"));
        });
    });
}

} // namespace alignscope

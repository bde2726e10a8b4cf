#include "app/gui/align/breakdown_controller.h"

#include "core/analysis/describing_column.h"
#include "widgets/common/builders.h"
#include "widgets/common/column_names.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/bin_plot.h"

#include <QComboBox>

namespace alignscope {
namespace {

QString shortCount(Index count)
{
    return count < 1000 ? QString::number(count)
                        : QString::number(static_cast<double>(count) / 1000, 'g', count < 10000 ? 2 : 4) + 'k';
}

/// `baseline` may be null.
std::vector<BinPlot::Bin> frequencyBins(const Evaluation &current, const Evaluation *baseline)
{
    std::vector<BinPlot::Bin> bins;
    for (const auto &[from, to, precision] : current.bins) {
        const bool hasBaseline = baseline != nullptr && baseline->bins.size() == current.bins.size();
        bins.push_back({shortCount(to),
                        {static_cast<double>(from), static_cast<double>(to)},
                        precision,
                        hasBaseline ? std::optional(baseline->bins[bins.size()].precision) : std::nullopt});
    }
    return bins;
}

/// A group without a test row has no precision, and is left out.
std::vector<BinPlot::Bin> groupBins(const Grouping &groups, const Evaluation &current, const Evaluation *baseline)
{
    const std::vector<Precision> ours = precisionByGroup(current, groups);
    const std::vector<Precision> theirs =
        baseline != nullptr ? precisionByGroup(*baseline, groups) : std::vector<Precision>();
    std::vector<BinPlot::Bin> bins;
    for (size_t group = 0; group < ours.size(); ++group) {
        if (ours[group].queries > 0)
            bins.push_back({cellText(groups.names[group]),
                            {displayText(groups.names[group])},
                            ours[group],
                            theirs.empty() ? std::nullopt : std::optional(theirs[group])});
    }
    return bins;
}

} // namespace

BreakdownController::BreakdownController(Session &session)
    : m_session(session), m_plot(new BinPlot), m_choice(makeChoice("Break precision down by", {})),
      m_jobs(session.pool(), Lane::Analysis)
{
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_choice->setMinimumContentsLength(10);
    connect(m_choice, &QComboBox::currentIndexChanged, this, &BreakdownController::regroup);
    connect(&session, &Session::aboutToReplaceData, this, [this] {
        m_jobs.cancel();
        m_groups.reset();
    });
    connect(&session, &Session::loaded, this, &BreakdownController::listChoices);
    connect(&session, &Session::describingColumnChanged, this, &BreakdownController::chooseDescribingColumn);
    connect(&session, &Session::currentChanged, this, [this] {
        m_evaluation.reset();
        followCurrentRun();
    });
    connect(&session.history(), &RunHistory::scoresChanged, this, &BreakdownController::followCurrentRun);
    connect(&session.trainer(), &Trainer::scored, this, [this](const Scores &scores) {
        m_evaluation = scores.precision;
        draw();
    });
    connect(&m_jobs, &JobQueue::failed, m_plot, &BinPlot::setPlaceholder);
    m_choice->addItem("Frequency", "frequency");
}

void BreakdownController::listChoices(Session::Origin origin)
{
    const EmbeddingSet &source = *m_session.data()->problem.source;
    const QString earlier = m_choice->currentData().toString();
    const QSignalBlocker quiet(m_choice);
    m_choice->clear();
    m_choice->addItem(source.holdsWords() ? "Frequency" : "Row order", "frequency");
    for (const QString &name : columnNames(source))
        m_choice->addItem(name, "column:" + name);
    if (origin == Session::Origin::SameVectors)
        chooseKey(*m_choice, earlier);
    else
        chooseDescribingColumn();
    regroup();
}

void BreakdownController::chooseDescribingColumn()
{
    const Problem &problem = m_session.data()->problem;
    chooseKey(*m_choice,
              "column:" + plainText(columnForGroups(m_session.describingColumn(), *problem.source, *problem.target)));
}

void BreakdownController::regroup()
{
    m_jobs.cancel();
    m_groups.reset();
    draw();
    if (m_choice->currentData() == "frequency")
        return;
    m_jobs.restart([this, dataset = m_session.data(), name = m_choice->currentText()](const JobQueue::Reply &reply) {
        reply([this,
               groups = std::make_shared<const Grouping>(columnShownAs(*dataset->problem.source, name)->grouped(12))] {
            m_groups = groups;
            draw();
        });
    });
}

void BreakdownController::followCurrentRun()
{
    if (const Scores *scores =
            m_session.current() ? m_session.history().scoresOf(m_session.current()->number) : nullptr)
        m_evaluation = scores->precision;
    draw();
}

void BreakdownController::draw()
{
    const DatasetPtr &dataset = m_session.data();
    const Scores *least = m_session.history().baseline();
    const Evaluation *baseline = least != nullptr && least->precision ? &*least->precision : nullptr;
    if (!dataset || dataset->test.pairs.empty())
        m_plot->setPlaceholder("With a test file, precision is broken down here.");
    else if (!m_evaluation)
        m_plot->setPlaceholder("Precision is broken down here as the map trains.");
    else if (m_choice->currentData() == "frequency")
        m_plot->setBins(dataset->problem.source->holdsWords() ? "Rank by frequency, up to" : "Row, up to",
                        {"from", "to"}, frequencyBins(*m_evaluation, baseline));
    else if (m_groups)
        m_plot->setBins(m_choice->currentText(), {"group"}, groupBins(*m_groups, *m_evaluation, baseline));
    else
        m_plot->setPlaceholder("Grouping the rows…");
}

void BreakdownController::save(ViewState &state) const
{
    state["breakdown"] = m_choice->currentData().toString().toStdString();
}

void BreakdownController::restore(const ViewState &state)
{
    if (state.contains("breakdown"))
        chooseKey(*m_choice, QString::fromStdString(state.at("breakdown")));
}

} // namespace alignscope

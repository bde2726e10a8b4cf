#include "widgets/common/verdict_notice.h"

#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"

namespace alignscope {

VerdictNotice::VerdictNotice(QWidget *parent)
    : Notice(false, parent), m_grain(makeLabel({}, "fact")), m_explained(makeLabel({}, "fact")),
      m_modes(makeButton("Modes of the verdict", {}, "link"))
{
    setObjectName("verdict");
    m_grain->setObjectName("grain");
    m_explained->setObjectName("explained");
    m_explained->setToolTip(
        plainTooltip("The share of the target's variance that the map predicts, for pairs that it was not fitted on."));
    m_modes->setToolTip(plainTooltip("How many clearly different maps fit about equally well. Click to see them."));
    addToHeading(m_grain);
    addToHeading(m_explained);
    addToHeading(m_modes);
    reserveLines(5);
    connect(m_modes, &QPushButton::clicked, this, &VerdictNotice::modesWanted);
}

void VerdictNotice::showVerdict(const Verdict *verdict)
{
    m_grain->setVisible(verdict != nullptr && verdict->grain != Verdict::Grain::Unknown);
    m_explained->setVisible(verdict != nullptr && verdict->explained);
    m_modes->setVisible(verdict != nullptr);
    if (verdict == nullptr) {
        showMessage(Kind::Plain, "No verdict yet",
                    "Every run ends with one, judged without test pairs. It says whether the map can be trusted, for "
                    "single rows or only for groups, and whether other maps fit as well.");
        return;
    }
    m_grain->setText(plainText("by " + verdict->grainName()));
    m_grain->setToolTip(
        plainTooltip(verdict->grain == Verdict::Grain::Rows
                         ? "The grain: single rows correspond."
                         : "The grain: only groups or regions correspond. A row's match is of its kind, "
                           "but seldom its very partner."));
    m_explained->setText(QString("explains %1%").arg(qRound(100 * std::max(verdict->explained.value_or(0), 0.0))));
    m_modes->setText(plainText(counted(verdict->modes, "mode")));
    const Kind kind = verdict->outcome == Verdict::Outcome::Aligned ? Kind::Good
        : verdict->outcome == Verdict::Outcome::Failed              ? Kind::Bad
                                                                    : Kind::Warning;
    showMessage(kind, plainText("Verdict: " + verdict->name()),
                (plainText(verdict->reason + ' ' + verdict->advice).trimmed() + '\n'
                 + QString::fromStdString(candidatesText(verdict->candidates)))
                    .trimmed());
}

void VerdictNotice::showCandidates(const std::vector<CandidateScore> &scores)
{
    showMessage(Kind::Plain, "Trying candidates", QString::fromStdString(candidatesText(scores, 1)));
}

} // namespace alignscope

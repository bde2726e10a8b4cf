#include "widgets/common/verdict_notice.h"

#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"

#include <QMetaMethod>
#include <QRegularExpression>

namespace alignscope {
namespace {

QString firstSentence(const QString &text)
{
    const qsizetype end = text.indexOf(". ");
    return end < 0 ? text : text.left(end + 1);
}

/// The reason without how the map was chosen, and without the variance, which the heading has.
QString findingOf(const Verdict &verdict)
{
    static const QRegularExpression ofVariance("[^.]*of the target's variance[^.]*\\.");
    return plainText(verdict.reason)
        .remove(plainText(choiceText(verdict.candidates)).trimmed())
        .remove(ofVariance)
        .simplified();
}

QString paragraphs(QStringList parts, const QString &gap)
{
    parts.removeAll(QString());
    return parts.join(gap);
}

} // namespace

VerdictNotice::VerdictNotice(QWidget *parent)
    : Notice(false, parent), m_grain(makeLabel({}, "fact")), m_explained(makeLabel({}, "fact")),
      m_modes(makeButton("Modes of the verdict", {}, "step")), m_pairs(makeButton("Give pairs", {}, "step")),
      m_export(makeButton("Export aligned data…", {}, "step")), m_compare(makeButton("Do they differ?", {}, "step")),
      m_details(makeButton("Details", {}, "step"))
{
    setObjectName("verdict");
    m_grain->setObjectName("grain");
    m_explained->setObjectName("explained");
    m_explained->setToolTip(
        plainTooltip("The share of the target's variance that the map predicts, for pairs that it was not fitted on."));
    m_compare->setToolTip(plainTooltip("That a map was found does not mean that nothing has changed. This compares the "
                                       "two sets as they are."));
    m_details->setCheckable(true);
    addToHeading(m_grain);
    addToHeading(m_explained);
    QWidget *links = widgetWith(row({m_modes, m_pairs, m_export, m_compare, nullptr, m_details}, 14));
    // Its own hint would lag behind links that are shown while the notice is hidden.
    links->setMinimumHeight(20);
    addFooter(links);
    connect(m_modes, &QPushButton::clicked, this, &VerdictNotice::modesWanted);
    connect(m_pairs, &QPushButton::clicked, this, &VerdictNotice::pairsWanted);
    connect(m_export, &QPushButton::clicked, this, &VerdictNotice::exportWanted);
    connect(m_compare, &QPushButton::clicked, this, &VerdictNotice::comparisonWanted);
    connect(m_details, &QPushButton::toggled, this, &VerdictNotice::showText);
}

void VerdictNotice::showFacts(const Verdict *verdict)
{
    const auto offer = [&](QPushButton *link, void (VerdictNotice::*signal)(), bool applies) {
        link->setVisible(applies && isSignalConnected(QMetaMethod::fromSignal(signal)));
    };
    const Verdict shown = verdict != nullptr ? *verdict : Verdict();
    const bool aligned = shown.outcome == Verdict::Outcome::Aligned;
    offer(m_modes, &VerdictNotice::modesWanted, shown.modes > 1);
    offer(m_pairs, &VerdictNotice::pairsWanted, verdict != nullptr && !aligned && shown.modes == 1);
    offer(m_export, &VerdictNotice::exportWanted, aligned);
    offer(m_compare, &VerdictNotice::comparisonWanted, aligned && shown.sameFeatures);
    m_modes->setText(plainText("Choose among " + counted(shown.modes, "mode")));

    m_grain->setVisible(shown.grain != Verdict::Grain::Unknown);
    m_grain->setText(plainText("by " + shown.grainName()));
    m_grain->setToolTip(plainTooltip(
        shown.grain == Verdict::Grain::Rows
            ? "Single rows correspond."
            : "Only groups or regions correspond. A row's match is of its kind, but seldom its very partner."));
    m_explained->setVisible(shown.explained.has_value());
    m_explained->setText(QString("explains %1%").arg(qRound(100 * std::max(shown.explained.value_or(0), 0.0))));
}

void VerdictNotice::showVerdict(const Verdict *verdict)
{
    if (verdict == nullptr) {
        showWork("No verdict yet", "Every run ends with one, which says whether the map can be trusted.");
        return;
    }
    showFacts(verdict);
    m_kind = verdict->outcome == Verdict::Outcome::Aligned ? Kind::Good
        : verdict->outcome == Verdict::Outcome::Failed     ? Kind::Bad
                                                           : Kind::Warning;
    m_title = plainText("Verdict: " + verdict->name());
    const QString reason = plainText(verdict->reason).trimmed();
    const QString advice = verdict->advice.empty() ? QString() : "Next: " + plainText(verdict->advice).trimmed();
    // Among modes, the rest of the advice names the rows that their view asks about.
    m_brief = paragraphs({findingOf(*verdict), verdict->modes > 1 ? firstSentence(advice) : advice}, "\n");
    m_whole = paragraphs({reason, advice, QString::fromStdString(candidatesText(verdict->candidates))}, "\n");
    showText();
}

void VerdictNotice::showCandidates(const std::vector<CandidateScore> &scores)
{
    showWork("Trying maps, the simplest first",
             scores.empty()
                 ? "None is scored yet."
                 : plainText(concat(scores.size(), " scored so far. The latest is ", scores.back().phrase(), '.')),
             QString::fromStdString(candidatesText(scores, 1)));
}

void VerdictNotice::showWork(const QString &title, const QString &text, const QString &details)
{
    showFacts(nullptr);
    m_kind = Kind::Plain;
    m_title = title;
    m_brief = text;
    m_whole = paragraphs({text, details}, "\n");
    showText();
}

void VerdictNotice::showText()
{
    constexpr int briefLines = 6;
    constexpr int wholeLines = 8;
    const bool unfolded = m_details->isChecked();
    m_details->setVisible(m_whole != m_brief);
    m_details->setText(unfolded ? "Less" : "Details");
    setMostLines(unfolded ? wholeLines : briefLines);
    showMessage(m_kind, m_title, unfolded ? m_whole : m_brief);
}

} // namespace alignscope

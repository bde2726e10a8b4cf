#pragma once

#include "core/judge/verdict.h"
#include "widgets/common/notice.h"

class QPushButton;

namespace alignscope {

/// A run's verdict: its finding, what to do next, and links that do it. How the map was chosen and the candidates'
/// scores unfold under Details. A link is there only if its signal is connected.
class VerdictNotice : public Notice
{
    Q_OBJECT

public:
    explicit VerdictNotice(QWidget *parent = nullptr);

    /// Null for none yet.
    void showVerdict(const Verdict *verdict);
    /// While a run tries them.
    void showCandidates(const std::vector<CandidateScore> &scores);
    /// While a run does anything else.
    void showWork(const QString &title, const QString &text, const QString &details = {});

Q_SIGNALS:
    void modesWanted();
    void pairsWanted();
    void exportWanted();
    void comparisonWanted();

private:
    void showFacts(const Verdict *verdict);
    void showText();

    QLabel *m_grain;
    QLabel *m_explained;
    QPushButton *m_modes;
    QPushButton *m_pairs;
    QPushButton *m_export;
    QPushButton *m_compare;
    QPushButton *m_details;
    Kind m_kind = Kind::Plain;
    QString m_title;
    QString m_brief;
    QString m_whole;
};

} // namespace alignscope

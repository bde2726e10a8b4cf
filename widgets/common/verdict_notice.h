#pragma once

#include "core/judge/verdict.h"
#include "widgets/common/notice.h"

class QPushButton;

namespace alignscope {

/// A run's verdict, with its grain, the variance explained and the number of modes. Its height never changes, so
/// nothing under it moves.
class VerdictNotice : public Notice
{
    Q_OBJECT

public:
    explicit VerdictNotice(QWidget *parent = nullptr);

    /// Null for none yet.
    void showVerdict(const Verdict *verdict);
    /// While a run tries them.
    void showCandidates(const std::vector<CandidateScore> &scores);

Q_SIGNALS:
    void modesWanted();

private:
    QLabel *m_grain;
    QLabel *m_explained;
    QPushButton *m_modes;
};

} // namespace alignscope

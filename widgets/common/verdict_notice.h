#pragma once

#include "core/align/judging/verdict.h"
#include "widgets/common/notice.h"

class QPushButton;

namespace alignscope {

/// A run's verdict, with its grain and its number of modes. Its height never changes, so nothing under it moves.
class VerdictNotice : public Notice
{
    Q_OBJECT

public:
    explicit VerdictNotice(QWidget *parent = nullptr);

    /// Null for none yet.
    void showVerdict(const Verdict *verdict);

Q_SIGNALS:
    void modesWanted();

private:
    QLabel *m_grain;
    QPushButton *m_modes;
};

} // namespace alignscope

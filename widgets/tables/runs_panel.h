#pragma once

#include "core/data/matrix.h"

#include <QWidget>

#include <functional>

class QLabel;

namespace alignscope {

class SheetView;

/// The finished runs, and the queue of more. In its sheet, a row's source is its run's number.
class RunsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit RunsPanel(QWidget *parent = nullptr);

    SheetView &table() { return *m_table; }
    /// Under the form. Empty hides it.
    void showProblem(const QString &text);

Q_SIGNALS:
    /// `pairCounts` is empty for all pairs.
    void queued(int seeds, const alignscope::Indices &pairCounts);
    void chosen(int number);
    void deleted(const std::vector<int> &numbers);
    void commandWanted(int number);

private:
    QWidget *makeQueueForm();
    void withChosen(const std::function<void(const std::vector<int> &)> &act);

    SheetView *m_table;
    QLabel *m_problem;
};

} // namespace alignscope

#pragma once

#include "core/data/matrix.h"
#include "widgets/plots/figure.h"

#include <QWidget>

#include <functional>

class QLabel;

namespace alignscope {

class ChartPlot;
class SheetView;

/// The finished runs as curves, which are its figure, beside their table and the queue of more. In its sheet, a row's
/// source is its run's number.
class RunsPanel : public QWidget, public Figure
{
    Q_OBJECT

public:
    explicit RunsPanel(QWidget *parent = nullptr);

    ChartPlot &chart() { return *m_chart; }
    SheetView &table() { return *m_table; }
    /// Under the form. Empty hides it.
    void showProblem(const QString &text);

    bool isEmpty() const override;
    void paintFigure(QCPPainter &painter, QSize size, double rasterScale) override;
    Table figureTable() const override;

Q_SIGNALS:
    /// `pairCounts` is empty for all pairs.
    void queued(int seeds, const alignscope::Indices &pairCounts);
    void chosen(int number);
    void deleted(const std::vector<int> &numbers);
    void commandWanted(int number);

protected:
    void restyle() override;

private:
    QWidget *makeQueueForm();
    void withChosen(const std::function<void(const std::vector<int> &)> &act);

    ChartPlot *m_chart;
    SheetView *m_table;
    QLabel *m_problem;
};

} // namespace alignscope

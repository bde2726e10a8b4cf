#pragma once

#include "core/analysis/transfer.h"
#include "widgets/plots/figure.h"
#include "widgets/tables/sheet_model.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace alignscope {

struct Chart;
class ChartPlot;
class SheetView;

/// The choice of a column to carry across the map, and the result: a chart, which is its figure, and each row's value.
class TransferView : public QWidget, public Figure
{
    Q_OBJECT

public:
    explicit TransferView(QWidget *parent = nullptr);

    /// These two emit nothing. A column that is not listed is not chosen.
    void setColumns(const QStringList &names);
    void choose(const QString &column, int neighbours);
    /// Empty if there is none to choose.
    QString chosenColumn() const;
    int neighbours() const;

    SheetView &table() { return *m_table; }
    void clearFilter();
    void showResult(const QString &summary, const Chart &chart, const SheetPtr &sheet);
    /// In place of a result.
    void showNote(const QString &text);

    bool isEmpty() const override;
    void paintFigure(QCPPainter &painter, QSize size, double rasterScale) override;
    Table figureTable() const override;

Q_SIGNALS:
    void edited();
    void saveWanted();

protected:
    void restyle() override;

private:
    QComboBox *m_column;
    QSpinBox *m_neighbours;
    QLabel *m_summary;
    QPushButton *m_save;
    ChartPlot *m_chart;
    QLineEdit *m_filter;
    SheetView *m_table;
    QWidget *m_controls;
    QWidget *m_result;
    QLabel *m_note;
};

} // namespace alignscope

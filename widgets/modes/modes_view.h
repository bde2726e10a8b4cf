#pragma once

#include "widgets/modes/mode_board.h"
#include "widgets/plots/figure.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace alignscope {

/// A fit's rival maps side by side, and one question at a time with each rival's answer as a button.
class ModesView : public QWidget, public Figure
{
    Q_OBJECT

public:
    explicit ModesView(QWidget *parent = nullptr);

    /// Begins at its first question. `heading` is for a board that has none.
    void showBoard(std::shared_ptr<const ModeBoard> board, const QString &heading, const QString &hint);
    /// In place of the board.
    void showNote(const QString &text);
    /// Keeps the board, but takes no answer until the next one is shown.
    void showWaiting(const QString &heading);
    /// Under the field for a partner. Empty hides it.
    void showProblem(const QString &text);

    const ModeBoard *board() const { return m_board.get(); }
    /// Null if nothing is asked.
    const Question *question() const;

    bool isEmpty() const override { return !m_board; }
    void paintFigure(QCPPainter &painter, QSize size, double rasterScale) override;
    Table figureTable() const override;

Q_SIGNALS:
    void answered(alignscope::RowPair pair);
    void partnerTyped(alignscope::Index source, const QString &label);
    /// Another question is shown.
    void asked(alignscope::Index source);

protected:
    void restyle() override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QWidget *makeFooter();
    QString questionText() const;
    void showQuestion();
    void placeAnswers();

    std::shared_ptr<const ModeBoard> m_board;
    size_t m_question = 0;
    QLabel *m_heading;
    QLabel *m_hint;
    QWidget *m_canvas;
    std::vector<QPushButton *> m_answers; ///< On the canvas. There may be more than modes.
    QLineEdit *m_partner;
    QLabel *m_count;
    QLabel *m_problem;
    QWidget *m_footer;
    QWidget *m_body;
    QLabel *m_note;
};

} // namespace alignscope
